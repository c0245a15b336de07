"""A reply for a request that could not be answered, so that the stage is never left waiting."""

from collections.abc import Callable
from typing import Any

from linreg_core.messages import Message
from linreg_ui.i18n import _, speak
from linreg_ui.lab.answer import MOST_ADDRESSES
from linreg_ui.lab.chrome import chrome
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import PAGES, show_at
from linreg_ui.settings import Address, View, read_query
from linreg_ui.stage import Link, Row, Scene
from linreg_ui.stage.encode import Show, encode
from pages.topics import START


def _way_out(_room: Room, _visitor: Visitor, address: Address, locale: str) -> Show:
    """In place of a scene that cannot be built. It uses nothing that might be the cause."""
    topic, view = PAGES.get(address.page, START), read_query(View, address.query)[0]
    speak(view.lang or locale)
    links = [Link(_("Start again with built-in data"), f"{topic.path}?"), Link(_(START.title), "?")]
    scene = Scene("", footer=[Row(links)], title=_(topic.title), uses_table=False)
    around = chrome(Room(), Visitor(), topic, view, None, scene) | {"refusals": []}
    return Show(str(address), scene, around)


def apology(room: Room, visitor: Visitor, request: dict[str, Any], why: Message) -> bytes:
    """The scenes that were asked for, or failing that a way out, with a notice."""
    texts = request.get("addresses")
    texts = texts[:MOST_ADDRESSES] if isinstance(texts, list) and texts else [""]
    locale = str(request.get("locale"))

    def reply_with(build: Callable[[Room, Visitor, Address, str], Show]) -> bytes:
        shows = [build(room, visitor, Address.read(str(text)), locale) for text in texts]
        nothing: dict[str, Any] = {"needs": [], "keep": {}, "everywhere": {}, "new_columns": False}
        return encode(shows, ack=request["id"], notices=[_(why)], **nothing)

    try:
        with visitor.lock:
            return reply_with(show_at)
    except Exception:
        return reply_with(_way_out)
