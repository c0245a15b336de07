"""The static site's host: what web/worker.js calls, in Pyodide."""

import json
import traceback
from dataclasses import replace

from linreg_core.messages import DataError, Message
from linreg_ui.data.as_text import table_from_text, table_to_text
from linreg_ui.export import downloads
from linreg_ui.i18n import _
from linreg_ui.lab.answer import answer
from linreg_ui.lab.apology import apology
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons import read_lesson, write_lesson
from linreg_ui.settings import Address
from linreg_ui.stage import Menu, wrap
from linreg_ui.stage.encode import Show

FAULT = Message(
    "Linreg Lab could not do that in this browser, which may be short of memory. Its console has "
    "the details."
)


def room_to_text(room: Room) -> str:
    tables = {name: table_to_text(table) for name, table in room.tables.items()}
    return json.dumps({"tables": tables, "lesson": room.lesson and write_lesson(room.lesson)})


def room_from_text(text: str) -> Room:
    given = json.loads(text)
    tables = {name: table_from_text(table) for name, table in given["tables"].items()}
    lesson = read_lesson(given["lesson"]) if given["lesson"] else None
    return Room(tables, lesson, embeddable=True, downloads=downloads.offers, dress=_with_no_class)


def _with_no_class(_visitor: Visitor, show: Show) -> Show:
    """Says so where a class would join."""
    note = wrap("muted", _("A live class, with voting, needs the installed app."))
    menus = show.chrome["menus"]
    assert isinstance(menus, list)
    noted = [
        replace(menu, items=[*menu.items, note])
        if isinstance(menu, Menu) and menu.key == "share"
        else menu
        for menu in menus
    ]
    return replace(show, chrome={**show.chrome, "menus": noted})


class Lab:
    def __init__(self, room_text: str) -> None:
        self.room, self.visitor = room_from_text(room_text), Visitor()

    def answer(self, request_text: str) -> bytes:
        request = json.loads(request_text)
        try:
            return answer(self.room, self.visitor, request)
        except Exception:
            traceback.print_exc()
            return apology(self.room, self.visitor, request, FAULT)

    def download(self, link: str) -> tuple[str, bytes | None]:
        """The name and content of the file that a link in Share names; or why there is none."""
        asked = Address.read(link.rpartition(f"{downloads.FOLDER}/")[2])
        address = Address(asked.query.get("page", [""])[0], asked.query).changed({"page": None})
        try:
            file = downloads.download(self.room, self.visitor, asked.page, address, "")
            return file.name, b"".join(file.write())
        except DataError as error:
            return _(error.message), None
