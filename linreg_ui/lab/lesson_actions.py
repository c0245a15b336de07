"""Actions on a visitor's draft. A change that would spoil it is refused, and changes nothing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from linreg_core.messages import DataError, Message
from linreg_ui.data.built_in import GENERATED, built_in
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.own import OWN
from linreg_ui.i18n import _, language
from linreg_ui.lab.beats import check_beat, lesson_at, open_lesson, place_of, view_of
from linreg_ui.lab.opening import open_page
from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.lab.slips import slips
from linreg_ui.lessons import Beat, Lesson, lecture
from linreg_ui.lessons.asking import sliders
from linreg_ui.lessons.draft import Draft
from linreg_ui.lessons.lesson import MOST_CELLS, MOST_CHARACTERS
from linreg_ui.lessons.reading import ASK_KEYS, read_beat
from linreg_ui.lessons.words import worded
from linreg_ui.lessons.writing import beat_keys
from linreg_ui.settings import Address, entries
from pages.topics import TOPICS

Values = Mapping[str, Any]


def _portable(table: Dataset) -> Dataset:
    """Its numbers, ordered so that x and y are the same by default."""
    ranked = [name for name in table.preferred if name in table.numeric]
    others = [name for name in table.numeric if name not in ranked]
    names = [*ranked[:-1], *others, ranked[-1]] if len(ranked) > 1 else table.numeric
    return Dataset(str(table.title), {name: table.columns[name] for name in names}, table.source)


def _same(a: Dataset, b: Dataset) -> bool:
    return list(a.columns) == list(b.columns) and all(
        np.array_equal(a.columns[name], b.columns[name], equal_nan=True) for name in a.columns
    )


def _unused_name(table: Dataset, lesson: Lesson) -> str:
    stem = "-".join(re.findall(r"\w+", table.title.rsplit(".", 1)[0].lower()))[:40] or "table"
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(n for n in names if n not in (*lesson.tables, *built_in(), GENERATED, OWN))


def _capture(room: Room, visitor: Visitor, address: Address) -> tuple[Address, Lesson]:
    """The view at `address`, and the draft with that view's table inside it."""
    draft = visitor.draft.lesson
    playing = lesson_at(room, visitor, address) if place_of(address).beat else None
    page = open_page(room, visitor, address, language.get(), playing)
    if address.page not in TOPICS or not page.table:
        raise DataError("This view cannot be a beat.")
    known = entries(page.topic.settings)
    view = view_of(page.address).changed({n: None for n in address.query if n not in known})
    name, table = page.view.data or "", _portable(page.table)
    if not page.topic.data:
        return view.changed(dict.fromkeys(["data", "x", "y"])), draft
    too_large = sum(map(len, table.columns.values())) > MOST_CELLS
    if name in ("", GENERATED, *built_in()) or (too_large and name in room.tables):
        return view, draft
    held = (key for key, other in draft.tables.items() if _same(table, other))
    name = next(held, None) or _unused_name(table, draft)
    return view.changed({"data": name}), replace(draft, tables={name: table, **draft.tables})


def _query(address: Address) -> str:
    return str(address).partition("?")[2]


def _with_reveal(beat: Beat, revealed: Address) -> Beat:
    """The reveal holds only what differs, so that what the class has moved is kept."""
    before, after = beat.opening.changed({"hide": None}).query, revealed.query
    differing = {
        n: after.get(n, [""]) for n in {**before, **after} if before.get(n) != after.get(n)
    }
    return replace(beat, reveal=_query(Address("", differing)))


def _asking(room: Room, visitor: Visitor, beat: Beat, kind: str) -> dict[str, object]:
    """The keys with which a question of this kind starts. Asking hides the answers."""
    keys: dict[str, object] = {name: None for names in ASK_KEYS.values() for name in names}
    if kind not in ASK_KEYS:
        return keys | {"ask": None}
    keys |= {"ask": kind, "view": _query(beat.opening.changed({"hide": "answers"}))}
    if kind == "choice":
        keys["choices"] = [_("Yes"), _("No")]
    elif kind == "slider":
        scene = open_page(room, visitor, beat.opening, language.get(), visitor.draft.lesson).scene
        if not (slider := next(iter(sliders(scene)), None)):
            raise DataError("This view has no slider to ask about.")
        keys["slider"] = slider
    return keys


def _number_or_name(text: str) -> float | str | None:
    try:
        return int(text) if text.isdecimal() else float(text.replace("−", "-"))
    except ValueError:
        return text.strip("{} ") or None


def _choices(beat: Beat, text: str) -> dict[str, object]:
    """The correct one stays correct if it has only moved, or only been reworded."""
    choices = [line.strip() for line in text.splitlines() if line.strip()]
    if not (beat.ask and isinstance(correct := beat.ask.correct, int)):
        return {"choices": choices}
    was = beat.ask.choices[correct - 1]
    same_place = correct if len(choices) == len(beat.ask.choices) else None
    return {"choices": choices, "correct": choices.index(was) + 1 if was in choices else same_place}


def _showing_its_slider(beat: Beat) -> Beat:
    shown = beat.opening.query.get("show")
    if not (shown and beat.ask and beat.ask.kind == "slider") or beat.ask.slider in shown:
        return beat
    return replace(beat, view=_query(beat.opening.changed({"show": [*shown, beat.ask.slider]})))


def _set(room: Room, visitor: Visitor, beat: Beat, key: str, value: Any) -> Beat:
    if key in ("title", "question", "answer", "choices"):
        beat = worded(beat)  # as the teacher saw it
    changes = {key: value}
    if key in ("show", "hide"):
        value = ("answers" if value else None) if key == "hide" else value
        changes = {"view": _query(beat.opening.changed({key: value}))}
    elif key == "ask":
        changes = _asking(room, visitor, beat, value)
    elif key == "choices":
        changes = _choices(beat, str(value))
    elif key == "correct":
        changes = {key: _number_or_name(str(value))}
    elif key == "tolerance":
        changes = {key: round(value / 100, 12)}
    beat = read_beat({name: v for name, v in (beat_keys(beat) | changes).items() if v is not None})
    return _showing_its_slider(beat)


def _edit(room: Room, visitor: Visitor, name: str, values: Values, address: Address) -> Outcome:
    lesson, at = visitor.draft.lesson, values.get("at")
    if type(at) is not int or not 1 <= at <= len(lesson.beats):
        raise DataError("That beat is no longer in the lesson.")
    beats = list(lesson.beats)
    beat = beats.pop(at - 1)
    if name == "move":
        to = min(max(at + int(values["by"]), 1), len(lesson.beats))
        beats.insert(to - 1, beat)
    elif name == "copy":
        beats[at - 1 : at - 1] = [beat, beat]
    elif name == "view":
        view, lesson = _capture(room, visitor, address)
        if place_of(address).answer != "0":
            beat = _with_reveal(beat, view)
        else:
            beat = replace(beat, view=_query(view))
    elif name == "set":
        beat = _set(room, visitor, beat, values["key"], values["value"])
    if name in ("view", "set"):
        check_beat(room, visitor, lesson, beat := read_beat(beat_keys(beat)))
        beats.insert(at - 1, beat)
    visitor.draft.change(replace(lesson, beats=tuple(beats)))
    return Outcome()


def _open(room: Room, draft: Draft, text: str) -> Outcome:
    before = draft.lesson
    try:
        draft.change(open_lesson(room, text))
    except DataError as error:
        raise DataError("The file was not opened. {cause}", cause=error.message) from None
    draft.play_in_place_of(room.taught)
    replaced = [Message("Opened. Undo brings back the lesson that you had.")]
    lost = before.beats and before is not draft.lesson
    return Outcome(notices=[*(replaced if lost else []), *slips(room, draft.lesson)])


def act(room: Room, visitor: Visitor, name: str, values: Values, address: Address) -> Outcome:
    draft = visitor.draft
    if draft.unreadable and name not in ("open", "start"):
        raise DataError(draft.unreadable)
    if name == "add":
        view, lesson = _capture(room, visitor, address)
        beat = Beat(view.page, _("What do you notice?"), _query(view))
        draft.change(replace(lesson, beats=(*lesson.beats, read_beat(beat_keys(beat)))))
    elif name == "title":
        draft.change(replace(draft.lesson, title=str(values["value"]).strip()[:MOST_CHARACTERS]))
    elif name == "open":
        return _open(room, draft, str(values["text"]))
    elif name == "start":
        source = {"lecture": lecture(), "taught": room.taught}.get(values["from"], Lesson())
        if source is room.taught and not room.trusts(visitor):
            raise DataError("A class is on, and its presenter leads the lesson.")
        draft.change(source)
    elif name == "play":
        draft.play_in_place_of(room.taught if values["value"] else None)
    elif name == "undo":
        draft.undo()
    else:
        return _edit(room, visitor, name, values, address)
    return Outcome()
