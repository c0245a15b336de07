"""A request from the stage, and its reply. web/courier.js is the other end."""

from collections.abc import Callable, Mapping
from typing import Any

from linreg_core.messages import DataError
from linreg_ui.i18n import _
from linreg_ui.lab import table_actions
from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address
from linreg_ui.stage.encode import encode

MOST_ADDRESSES = 6


# By the first part of an action's name, such as "table" in "table.undo". Each gets the rest of
# the name, the action's values, and the address at which it was taken.
Actor = Callable[[Room, Visitor, str, Mapping[str, Any], Address], Outcome]
ACTORS: dict[str, Actor] = {"table": table_actions.act}


def _act(room: Room, visitor: Visitor, actions: list[Any]) -> tuple[Outcome, list[str]]:
    """In order, and each once, however often it is sent."""
    whole, refusals = Outcome(), []
    for action in actions:
        if action["id"] in visitor.done:
            continue
        visitor.done.append(action["id"])
        owner, _dot, name = action["name"].partition(".")
        address = Address.read(action["address"]).changed(whole.changes)
        try:
            outcome = ACTORS[owner](room, visitor, name, action["values"], address)
        except DataError as error:
            refusals.append(error.message)
        else:
            whole = Outcome(
                whole.changes | outcome.changes, whole.new_columns | outcome.new_columns
            )
    return whole, list(refusals)


def answer(room: Room, visitor: Visitor, request: Mapping[str, Any]) -> bytes:
    with visitor.lock:
        copies, given = request["kept"], request["given"]
        lost = [
            name
            for name, (work, _lasts) in visitor.kept.items()
            if not work.version and copies.get(name)
        ]
        if needs := [name for name in lost if name not in given]:
            return encode([], ack=request["id"], needs=needs)
        for name in lost:
            visitor.kept[name][0].restore(given[name], copies[name])

        outcome, refusals = _act(room, visitor, request["actions"])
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
        notices=[_(refusal) for refusal in refusals],
        keep=keep,
        everywhere=outcome.changes,
        new_columns=outcome.new_columns,
    )
