"""The sidebar that every page shares: the data, its columns, downloads and the language."""

import secrets
from collections.abc import Mapping
from typing import Any

import streamlit as st

from linreg_core.messages import DataError
from linreg_ui.data.built_in import GENERATED, GENERATED_TITLE, built_in
from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import LANGUAGES, _, language
from linreg_ui.room import room
from linreg_ui.state import TIED_TO_COLUMNS, TIED_TO_TABLE, as_texts
from linreg_ui.topics import Topic
from linreg_ui.visit import Visit


def _bound(visit: Visit, name: str, value: object, clears: str = "") -> dict[str, Any]:
    """Arguments that tie a widget to one entry of the view. Give it `value` as its default."""
    slot, state = f"key of {name} {language.get()}", st.session_state
    if slot not in state or state[slot] not in state or state[state[slot]] != value:
        # A new widget. The old one's value may still be on its way, and would pass for a choice.
        state[slot] = f"{name} {secrets.token_hex(4)}"
    key = state[slot]

    def changed() -> None:
        cleared: dict[str, list[str]] = {other: [] for other in clears.split()}
        # After an interrupted run, Streamlit also calls this for a widget that nobody touched.
        if state.get(key, value) != value:
            visit.changes.append(cleared | {name: as_texts(state[key])})

    return {"key": key, "on_change": changed}


def _menu(
    visit: Visit, name: str, label: str, options: Mapping[str, str], value: str, clears: str = ""
) -> None:
    # Streamlit tells options apart by their text, and shows it as plain text.
    shown = value if value in options else None
    st.selectbox(
        label,
        options,
        None if shown is None else list(options).index(value),
        options.__getitem__,
        **_bound(visit, name, shown, clears),
    )


def _generator(visit: Visit) -> None:
    fields: list[tuple[str, str, float, float]] = [
        ("slope", _("Slope"), -1e6, 1e6),
        ("noise", _("Noise σ"), 0.0, 1e6),
        ("m", _("Rows m"), 1, 1_000_000),
        ("outliers", _("Outliers"), 0, 1000),
        ("seed", _("Seed"), 0, 10**9),
    ]
    for name, label, low, high in fields:
        whole = isinstance(low, int)
        value = getattr(visit.view, name)
        widget = _bound(visit, name, value, "theta0 theta1 row")
        st.number_input(
            label,
            low,
            high,
            value,
            step=1 if whole else 0.5,
            format="%d" if whole else "%g",
            **widget,
        )


def _columns(visit: Visit, table: Dataset) -> None:
    visit.check_columns(table)
    names = {name: spoken(table.units, name) for name in table.numeric}
    _menu(visit, "x", _("Feature x"), names, table.candidates(visit.view)[0], TIED_TO_COLUMNS)
    _menu(visit, "y", _("Target y"), names, table.y_name(visit.view), TIED_TO_COLUMNS)


def _titles(visit: Visit) -> dict[str, str]:
    titles = {key: _(table.title) for key, table in (built_in() | room.tables).items()}
    titles[GENERATED] = _(GENERATED_TITLE)
    return titles | ({visit.own: _("Your own table")} if visit.own else {})


def sidebar(visit: Visit, topic: Topic) -> None:
    key = visit.view.data or topic.data
    try:
        table = visit.table(topic)
    except DataError:
        table = None  # the stage says why
    _menu(visit, "data", _("Data"), _titles(visit), key, TIED_TO_TABLE)
    if table:
        if table.source:
            st.caption(_(table.source))
        if key == GENERATED:
            _generator(visit)
        else:
            _columns(visit, table)
    _menu(visit, "lang", "Language · 语言", LANGUAGES, language.get())
