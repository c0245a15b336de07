"""Actions on a visitor's own table. Undo reverses each one that changes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.messages import DataError, Message
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.edits import Edit, carried_over, place_of, same_columns
from linreg_ui.data.files import Origin, read_files
from linreg_ui.data.history import Choice, Start
from linreg_ui.data.own import OWN, OwnTable
from linreg_ui.data.typed import pointed_at, typed_cells
from linreg_ui.lab.opening import find_table
from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.settings import Address, read_query
from pages.data.grid import top_showing
from pages.data.reading import option_value
from pages.data.settings import Settings
from pages.topics import TOPICS

Values = Mapping[str, Any]

FIRST_VIEW: Choice = {"data": OWN, "x": None, "y": None}
NO_PLACE = dict.fromkeys(["point", "top", "drag"])


@dataclass
class Desk:
    """What an action finds: the visitor's own table, and the one on screen."""

    room: Room
    visitor: Visitor
    view: Settings

    @property
    def own(self) -> OwnTable:
        return self.visitor.own

    @cached_property
    def shown(self) -> Dataset:
        return find_table(self.room, self.visitor, self.view, TOPICS["data"])

    @property
    def shows_own(self) -> bool:
        return self.view.data == OWN

    def replace_with(self, start: Start) -> Outcome:
        before, view = self.own.table, self.view
        here = {"data": view.data, "x": view.x, "y": view.y}
        if before:
            back = here if self.shows_own else FIRST_VIEW
        else:
            back = dict.fromkeys(here) if self.shows_own else here
        opens = {**FIRST_VIEW, **start.opens}
        self.own.become(self.own.history.after(replace(start, opens=opens, back=back)))
        return Outcome({**opens, **NO_PLACE}, new_columns=True)

    def edit(self, edit: Edit) -> Outcome:
        """An edit to any other table makes a copy of it the visitor's own."""
        if self.shows_own and self.shown:
            self.own.become(self.own.history.after(edit))
            return Outcome({"drag": None})
        before, title = self.own.table, Message("{title}, edited", title=self.shown.title)
        base = replace(self.shown, title=title, columns=dict(self.shown.columns))
        self.replace_with(Start(base, [edit], opens={"x": self.view.x, "y": self.view.y}))
        notice = Message(
            "Your own table is now an edited copy of “{new}”. Undo brings back “{old}”.",
            new=self.shown.title,
            old=before and before.title,
        )
        return Outcome({"data": OWN, "drag": None}, notices=[notice] if before else [])

    def edit_point(self, row: int, at: Any) -> Outcome:
        """The point stays chosen."""
        outcome = self.edit(pointed_at(self.shown.training(self.view), row, at))
        if table := self.own.table:
            drawn = table.row_ids.of(table.training(self.view).drawn_rows)
            outcome.changes["point"] = int(np.argmax(drawn == row))
        return outcome


def _add(desk: Desk, values: Values) -> Outcome:
    return desk.edit_point(desk.shown.row_ids.unused, values["at"])


def _move(desk: Desk, values: Values) -> Outcome:
    if place_of(desk.shown, row := int(values["row"])) is None:
        return Outcome({"drag": None})
    return desk.edit_point(row, values["at"])


def _delete(desk: Desk, values: Values) -> Outcome:
    if place_of(desk.shown, row := int(values["row"])) is None:
        return Outcome()
    return desk.edit(Edit(deleted=(row,)))


def _type(desk: Desk, values: Values) -> Outcome:
    start, row = desk.own.history.start, int(values["row"])
    reading = start.origin.reading if desk.shows_own and start and start.origin else None
    decimal = reading.decimal if reading else "."
    outcome = desk.edit(typed_cells(desk.shown, row, values["column"], values["text"], decimal))
    if (table := desk.own.table) and table.length > desk.shown.length:
        outcome.changes["top"] = top_showing(table, desk.view.top, place_of(table, row) or 0)
    return outcome


def _empty(desk: Desk, _values: Values) -> Outcome:
    blank = Dataset(Message("Typed table"), dict.fromkeys("xy", np.array([np.nan])))
    return desk.replace_with(Start(blank))


def _take(desk: Desk, _values: Values) -> Outcome:
    """Use the file that host/uploads.py has read."""
    start, desk.own.arrived = desk.own.arrived, None
    if not start:
        raise DataError("The file did not arrive. Load it again.")
    return desk.replace_with(start)


def _read_again(origin: Origin | None, values: Values) -> tuple[Origin, Dataset | None]:
    if not origin:
        raise DataError("The file has been let go to free memory. Load it again.")
    name = values["option"]
    # What was said of one sheet does not hold for another, nor a line's number once turned.
    kept = {} if name in ("sheet", "transpose") else dict(origin.options)
    kept |= {"sheet": origin.options.get("sheet"), name: option_value(name, values["value"])}
    return read_files(replace(origin, options=kept))


def _retry(desk: Desk, values: Values) -> Outcome:
    """Read another way the file that gave no table."""
    desk.own.receive(*_read_again(desk.own.unread, values))
    return _take(desk, values) if desk.own.arrived else Outcome()


def _reread(desk: Desk, values: Values) -> Outcome:
    """Read the table's file another way, and keep the edits and the chosen columns."""
    history = desk.own.history
    origin, table = _read_again(history.start.origin if history.start else None, values)
    if not table or not history.start:
        raise DataError("{reason} The table is as it was.", reason=origin.refusal)
    old, same_cells = history.start.base, values["option"] not in ("sheet", "transpose")
    edits = carried_over(history.edits, old, table) if same_cells else None
    names = same_columns(old, table) if same_cells else {name: name for name in table.numeric}
    chosen = {"x": names.get(desk.view.x or ""), "y": names.get(desk.view.y or "")}
    outcome = desk.replace_with(Start(table, edits or (), origin, chosen))
    if history.edits and edits is None:
        outcome.notices.append(
            Message("Your edits do not fit this reading's rows and columns. Undo brings them back.")
        )
    return outcome


def _dismiss(desk: Desk, _values: Values) -> Outcome:
    desk.own.unread = None
    return Outcome()


def _undo(desk: Desk, _values: Values) -> Outcome:
    history = desk.own.history
    if not history.can_undo:
        raise DataError("There is nothing earlier to go back to.")
    step = history.steps[history.done - 1]
    desk.own.become(history.moved(-1))
    return _showing(desk, step.back if isinstance(step, Start) else None)


def _redo(desk: Desk, _values: Values) -> Outcome:
    history = desk.own.history
    if not history.can_redo:
        return Outcome()
    step = history.steps[history.done]
    desk.own.become(history.moved(1))
    return _showing(desk, step.opens if isinstance(step, Start) else None)


def _showing(desk: Desk, choice: Choice | None) -> Outcome:
    if choice is None and desk.shows_own:
        return Outcome()
    return Outcome({**(choice or FIRST_VIEW), **NO_PLACE}, new_columns=True)


ACTIONS: dict[str, Callable[[Desk, Values], Outcome]] = {
    "add": _add,
    "move": _move,
    "delete": _delete,
    "type": _type,
    "empty": _empty,
    "take": _take,
    "retry": _retry,
    "reread": _reread,
    "dismiss": _dismiss,
    "undo": _undo,
    "redo": _redo,
}


def act(room: Room, visitor: Visitor, name: str, values: Values, address: Address) -> Outcome:
    return ACTIONS[name](Desk(room, visitor, read_query(Settings, address.query)[0]), values)
