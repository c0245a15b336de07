"""A request from the stage, and its reply. web/courier.js is the other end."""

from collections.abc import Callable, Mapping
from typing import Any

from linreg_core.messages import DataError
from linreg_ui.i18n import _, speak
from linreg_ui.lab import lesson_actions, table_actions
from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address
from linreg_ui.stage.encode import encode

MOST_ADDRESSES = 16


# By the first part of an action's name, such as "table" in "table.undo". Each gets the rest of
# the name, the action's values, and the address at which it was taken.
Actor = Callable[[Room, Visitor, str, Mapping[str, Any], Address], Outcome]
ACTORS: dict[str, Actor] = {"table": table_actions.act, "lesson": lesson_actions.act}


def _act(room: Room, visitor: Visitor, actions: list[Any], locale: str) -> Outcome:
    """In order, and each once, however often it is sent."""
    whole = Outcome()
    for action in actions:
        if action["id"] in visitor.done:
            continue
        visitor.done.append(action["id"])
        owner, _dot, name = action["name"].partition(".")
        address = Address.read(action["address"]).changed(whole.changes)
        speak(address.query.get("lang", [locale])[-1])
        try:
            outcome = ACTORS[owner](room, visitor, name, action["values"], address)
        except DataError as error:
            outcome = Outcome(notices=[error.message])
        whole.changes |= outcome.changes
        whole.new_columns |= outcome.new_columns
        whole.notices += outcome.notices
    return whole


def answer(room: Room, visitor: Visitor, request: Mapping[str, Any]) -> bytes:
    with visitor.lock:
        copies, given = request["kept"], request["given"]
        # A copy that outlasts the tab may also have been changed in another tab.
        lost = [
            name
            for name, (work, lasting) in visitor.kept.items()
            if copies.get(name, 0) > work.version and (lasting or not work.version)
        ]
        if needs := [name for name in lost if name not in given]:
            return encode([], ack=request["id"], needs=needs)
        for name in lost:
            visitor.kept[name][0].restore(given[name], copies[name])

        outcome = _act(room, visitor, request["actions"], request["locale"])
        shows = [
            show_at(room, visitor, Address.read(text).changed(outcome.changes), request["locale"])
            for text in request["addresses"][:MOST_ADDRESSES]
        ]
        keep = {
            name: {"version": work.version, "text": work.dump(), "lasting": lasting}
            for name, (work, lasting) in visitor.kept.items()
            if work.version != copies.get(name, 0)
        }
    return encode(
        shows,
        request["held"],
        ack=request["id"],
        needs=[],
        notices=[_(notice) for notice in outcome.notices],
        keep=keep,
        everywhere=outcome.changes,
        new_columns=outcome.new_columns,
    )
