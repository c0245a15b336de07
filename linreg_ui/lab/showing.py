"""From an address to its scene, with all that surrounds it."""

from collections.abc import Sequence
from dataclasses import replace

from linreg_ui.i18n import _
from linreg_ui.lab import banner
from linreg_ui.lab.beats import Spot, marker, spot_at
from linreg_ui.lab.chrome import chrome
from linreg_ui.lab.editor import EDITOR, editor_page
from linreg_ui.lab.opening import Page, open_page
from linreg_ui.lab.recap import recap_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.settings import Address, Number, entries
from linreg_ui.stage import Item
from linreg_ui.stage.encode import Show
from pages.topics import TOPICS

PAGES = TOPICS | {EDITOR.path: EDITOR}  # all that a host serves


def _show(room: Room, visitor: Visitor, page: Page, above: Sequence[Item] = ()) -> Show:
    around = chrome(room, visitor, page.topic, page.view, page.table, page.scene)
    readers = {name: known.metadata["read"] for name, known in entries(page.topic.settings).items()}
    rules = {name: read for name, read in readers.items() if isinstance(read, Number)}
    around |= {"refusals": [_(refusal) for refusal in page.refusals], "banner": list(above)}
    return Show(str(page.address), page.scene, around, rules)


def show_beat(room: Room, visitor: Visitor, spot: Spot, locale: str = "") -> Show:
    """Its banner's items have the keys turner, question, answer and ask."""
    given = spot.given if spot.revealed else None
    marking = marker(room, visitor, spot, locale) if given else None
    opening = None
    if spot.revealed and spot.beat.changes.keys() - {"show"}:
        opening = spot.page(room, visitor, locale, revealed=False).scene
    page = open_page(room, visitor, spot.address, locale, spot.lesson)
    if page.scene.panels:  # notes on the table are for whoever set up the view, not for a class
        page = replace(page, scene=replace(page.scene, notices=()))
    result = marking.mark(given) if marking and given else None
    return _show(room, visitor, page, banner.items(spot, page.scene, opening, result))


def show_at(room: Room, visitor: Visitor, address: Address, locale: str = "") -> Show:
    if address.page == EDITOR.path:
        show = _show(room, visitor, editor_page(room, visitor, address, locale))
    elif spot := spot_at(room, visitor, address):
        show = show_beat(room, visitor, spot, locale)
    elif "beat" in address.query:
        show = _show(room, visitor, *recap_page(room, visitor, address, locale))
    else:
        show = _show(room, visitor, open_page(room, visitor, address, locale))
    return room.dress(visitor, show)
