"""The forms of the data page: upload, paste, edit in a grid, and correct how a file was read."""

import io
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st
from streamlit.runtime.scriptrunner_utils.script_run_context import get_script_run_ctx

from linreg_core.messages import DataError
from linreg_tables import MAX_BYTES, MAX_ROWS, SEPARATORS, read_table
from linreg_ui.data.dataset import Dataset, Origin
from linreg_ui.data.editing import keep_edited
from linreg_ui.data.store import store
from linreg_ui.i18n import _
from linreg_ui.topics import Topic
from linreg_ui.visit import Visit

PREVIEW_ROWS = 50
GRID_CELLS = 100_000


@dataclass(frozen=True)
class Source:
    content: bytes | str

    @property
    def nbytes(self) -> int:
        return len(self.content) * (1 if isinstance(self.content, bytes) else 4)


def _read(visit: Visit, origin: Origin) -> None:
    """Use the file as the table. If it cannot be read, the table in use stays."""
    source, bar = store.get(visit.visitor, origin.key), st.empty()

    def show(done: float) -> None:
        bar.progress(done, _("Reading…"))

    try:
        if not isinstance(source, Source):
            raise DataError("The file has been let go. Load it again.")
        content = (
            source.content if isinstance(source.content, bytes) else io.StringIO(source.content)
        )
        table = read_table(content, progress=show, **origin.options)
        origin = replace(origin, reading=table.reading, notes=table.notes)
        dataset = Dataset.of(origin.name, table, origin)
        visit.use(dataset)
        visit.unread = None
    except DataError as error:
        visit.unread = replace(origin, notes=(error.message,))  # it stays beside the file's name
        visit.notices.append(error.message)
    st.rerun()


def _load(visit: Visit, name: str, content: bytes | str) -> None:
    st.session_state.loads = st.session_state.get("loads", 0) + 1  # new keys empty the widgets
    _read(visit, Origin(name, store.put(visit.visitor, Source(content))))


def _upload(visit: Visit) -> None:
    label = _(
        "CSV, TSV, text or a workbook, up to {size} MB and {rows} rows",
        size=MAX_BYTES // 2**20,
        rows=f"{MAX_ROWS:,}",
    )
    file = st.file_uploader(label, key=f"file {st.session_state.get('loads')}")
    if file and (context := get_script_run_ctx()):
        # Streamlit would keep every upload, without limit, while the tab is open.
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        _load(visit, file.name, file.getvalue())


def _paste(visit: Visit) -> None:
    with st.form(f"paste {st.session_state.get('loads')}", border=False):
        text = st.text_area(_("Cells copied from a spreadsheet, or typed rows"), height=140)
        pressed = st.form_submit_button(_("Use this table"), type="primary")
    if pressed:
        _load(visit, _("Pasted text"), text)


def _grid(visit: Visit, table: Dataset) -> None:
    if table.frame.size > GRID_CELLS:
        raise DataError(
            "The grid takes up to {cells} cells. Edit a larger table in a spreadsheet.",
            cells=f"{GRID_CELLS:,}",
        )
    with st.form(f"grid {visit.view.data}", border=False):
        frame = st.data_editor(table.frame, num_rows="dynamic", height=400)
        pressed = st.form_submit_button(_("Use this table"), type="primary")
    if pressed:
        frame = frame.astype(dict.fromkeys(table.numeric, float))
        keep_edited(visit, table, frame.replace([np.inf, -np.inf], np.nan))
        st.rerun()


def _corrections(visit: Visit, origin: Origin) -> None:
    """Each widget shows how the file was read. Changing one reads it again."""
    found = vars(origin.reading) if origin.reading else {}
    shown = found | dict(origin.options)
    names = [_("comma"), _("semicolon"), _("tab"), "|", _("spaces")]
    menus: dict[str, tuple[str, dict[Any, str]]] = {
        "sheet": (_("Sheet"), {sheet: sheet for sheet in found.get("sheets", ())}),
        "separator": (
            _("Separator"),
            {} if found.get("sheets") else dict(zip(SEPARATORS, names, strict=True)),
        ),
        "decimal": (_("Decimal mark"), {".": _("point: 1.5"), ",": _("comma: 1,5")}),
        "header": (_("First row"), {True: _("column names"), False: _("data")}),
    }
    key = f"{origin.key} {sorted(origin.options.items())}"
    chosen: dict[str, object] = {}
    with st.container(horizontal=True):
        for name, (label, options) in menus.items():
            if options:
                index = list(options).index(shown[name]) if shown.get(name) in options else None
                chosen[name] = st.selectbox(
                    label, options, index, options.__getitem__, f"{name} {key}", width=145
                )
        chosen["skip"] = st.number_input(
            _("Lines skipped"), 0, MAX_ROWS, shown.get("skip"), key=f"skip {key}", width=145
        )
    if found.get("totals") or shown.get("keep_totals"):
        kept = shown.setdefault("keep_totals", False)
        chosen["keep_totals"] = st.checkbox(_("Keep total rows as data"), kept, f"totals {key}")
    if changed := {name: value for name, value in chosen.items() if value != shown.get(name)}:
        earlier = {} if "sheet" in changed else origin.options
        _read(visit, replace(origin, options={**earlier, **changed}))


def _preview(visit: Visit, table: Dataset | None) -> None:
    if origin := visit.unread or (table and table.origin):
        st.text("\n".join([origin.name, *(f"• {_(note)}" for note in origin.notes)]))
        _corrections(visit, origin)
    if table:
        rows, columns = table.frame.shape
        st.caption(_("In use: {rows} rows, {columns} columns", rows=f"{rows:,}", columns=columns))
        st.dataframe(table.frame.head(PREVIEW_ROWS).rename(index=lambda i: i + 1), height=220)


def forms(visit: Visit, topic: Topic) -> None:
    try:
        table = visit.table(topic)
    except DataError:
        table = None  # the stage says why
    ways = {"upload": _("Upload"), "paste": _("Paste"), "grid": _("Edit in a grid")}
    way = st.radio(
        _("Bring a table"), ways, format_func=ways.__getitem__, horizontal=True, key="way"
    )
    try:
        if way == "grid" and table:
            _grid(visit, table)
        else:
            (_paste if way == "paste" else _upload)(visit)
            _preview(visit, table)
    except DataError as error:
        visit.notices.append(error.message)
