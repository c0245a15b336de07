"""A view as one HTML file that needs no server and no network."""

import base64
import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linreg_ui.export.ahead import with_every_stop
from linreg_ui.export.page import pack, packed_stage, page
from linreg_ui.i18n import _, language
from linreg_ui.lab.beats import Place, spot_at
from linreg_ui.lab.opening import Page, known_tables, open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address, as_texts, entries
from linreg_ui.stage import Choice, Field, Menu, Readout, Toggle, Widget, markup
from linreg_ui.stage.assets import PLOTLY, assets, compressed
from linreg_ui.stage.controls import Control
from linreg_ui.stage.encode import Show, encode


def _value(control: Control) -> str:
    texts = as_texts(control.value)
    if isinstance(control, Choice):
        texts = [dict(control.options).get(text, text) for text in texts]
    elif isinstance(control, Toggle):
        texts = ["✓"] if control.value else []
    elif isinstance(control, Field) and control.slot is not None:
        texts = texts[control.slot : control.slot + 1]
    return ", ".join(texts)


def _stated(items: Sequence[Any]) -> Any:
    """A control that needs Python will be left out, so words say what it was set to."""
    stated = []
    for item in items:
        stated.append(replace(item, items=_stated(item.items)) if hasattr(item, "items") else item)
        if isinstance(item, Control) and not item.local and (value := _value(item)):
            said = markup("{label}: <b>{value}</b>", label=item.label, value=value)
            stated.append(Readout(item.key, item.label, said))
    return stated


def _alone(show: Show) -> Show:
    """Without the menus, links and tasks that lead to other views."""

    def menu(key: str, label: str, *modules: str) -> Menu:
        return Menu(key, label, [Widget(name, name, local=True) for name in modules])

    menus = [
        menu("show", _("Show"), "present", "focus"),
        menu("settings", _("Settings"), "theme", "keys"),
    ]
    gone = dict.fromkeys(("topics", "banner", "next", "downloads"), ())
    chrome = {**show.chrome, **gone, "menus": menus, "join": None}
    scene = show.scene
    regions = {
        name: _stated(getattr(scene, name)) for name in ("panels", "side", "footer", "folds")
    }
    return replace(show, scene=replace(scene, tasks=(), **regions), chrome=chrome)


def _credits(opened: Page) -> str:
    shown = opened.table if opened.topic.data and opened.scene.uses_table else None
    sources = [*([shown.source] if shown and shown.source else []), *opened.scene.credits]
    said = _("This copy needs no server. Controls that need Python are left out.")
    lines = [said, *map(_, dict.fromkeys(sources)), "Linreg Lab (MIT) · plotly.js (MIT)"]
    return html.escape(" ".join(lines))


def offline_page(room: Room, visitor: Visitor, address: Address, locale: str = "") -> bytes:
    # A beat becomes the plain view that it stands for, and a class's answers stay in the class.
    spot = spot_at(room, visitor, address)
    room = Room(known_tables(room, spot.lesson if spot else None))
    address = (spot.address if spot else address).changed(dict.fromkeys(entries(Place)))
    opened = open_page(room, visitor, address, locale)
    shows = with_every_stop(room, visitor, show_at(room, visitor, opened.address, locale))
    files = {
        "stage": packed_stage(),
        "plotly": compressed(assets()[PLOTLY]),
        "scenes": pack(encode([_alone(show) for show in shows], offline=True), 1),
    }
    manifest = {
        "entry": "offline",
        "files": {
            name: f"data:application/gzip;base64,{base64.b64encode(content).decode()}"
            for name, content in files.items()
        },
        "failed": _("This view could not start. Try another browser."),
    }
    return page(manifest, f"{opened.scene.title} · Linreg Lab", language.get(), _credits(opened))
