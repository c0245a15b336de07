"""A view as one HTML file that needs no server and no network."""

import base64
import html
from dataclasses import replace

from linreg_ui.export.ahead import with_every_stop
from linreg_ui.export.page import pack, packed_stage, page
from linreg_ui.i18n import _, language
from linreg_ui.lab.beats import Place, spot_at
from linreg_ui.lab.opening import Page, known_tables, open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address, entries
from linreg_ui.stage import Menu, Widget
from linreg_ui.stage.assets import PLOTLY, assets, compressed
from linreg_ui.stage.encode import Show, encode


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
    return replace(show, scene=replace(show.scene, tasks=()), chrome=chrome)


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
    plan = {
        "entry": "offline",
        "files": {
            name: f"data:application/gzip;base64,{base64.b64encode(content).decode()}"
            for name, content in files.items()
        },
        "early": [],
        "failed": _("This view could not start. Try another browser."),
    }
    return page(plan, f"{opened.scene.title} · Linreg Lab", language.get(), _credits(opened))
