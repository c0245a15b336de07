"""From a TOML file to a lesson. Whatever is wrong is refused, with the beat and the cause."""

import math
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from linreg_core.messages import DataError
from linreg_ui.data.built_in import GENERATED, built_in
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.own import OWN
from linreg_ui.lessons.lesson import (
    FORMAT,
    KINDS,
    MOST_BEATS,
    MOST_BYTES,
    MOST_CELLS,
    MOST_CHARACTERS,
    MOST_CHOICES,
    Ask,
    Beat,
    Lesson,
)
from linreg_ui.settings import HUGE, entries, read_query
from pages.topics import TOPICS

Keys = Mapping[str, Any]

BEAT_KEYS = ("title", "page", "view", "question", "reveal", "answer", "ask")
ASK_KEYS = {
    "choice": ("choices", "correct"),
    "number": ("correct", "tolerance"),
    "slider": ("slider", "correct", "tolerance"),
    "line": ("tolerance",),
}


@cache
def lecture() -> Lesson:
    return read_lesson((files(__package__) / "lecture.toml").read_bytes())


def read_lesson(text: str | bytes) -> Lesson:
    keys = _parse(text)
    if type(version := keys.get("format")) is not int or version < 1:
        raise DataError("This is not a lesson: the file must start with “format = 1”.")
    if version > FORMAT:
        raise DataError(
            "This lesson has format {found}, and this Linreg Lab reads format {known}. Open it in "
            "a newer Linreg Lab.",
            found=version,
            known=FORMAT,
        )
    _only(keys, ("format", "title", "beat", "table"))
    listed, tables = keys.get("beat", []), keys.get("table", {})
    if not isinstance(listed, list) or not all(isinstance(beat, dict) for beat in listed):
        raise DataError("Each beat must start with the line [[beat]].")
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise DataError("Each table must start with a line such as [table.marks].")
    beats = []
    for number, beat in enumerate(listed[: MOST_BEATS + 1], 1):
        with in_beat(number):
            beats.append(read_beat(beat))
    read = {name: _table(name, table) for name, table in tables.items()}
    return within_limits(Lesson(_text(keys, "title"), tuple(beats), read))


def within_limits(lesson: Lesson) -> Lesson:
    if len(lesson.beats) > MOST_BEATS:
        raise DataError("A lesson holds at most {most} beats.", most=MOST_BEATS)
    if sum(len(c) for table in lesson.tables.values() for c in table.columns.values()) > MOST_CELLS:
        raise DataError("A lesson's tables hold at most {most} cells.", most=f"{MOST_CELLS:,}")
    return lesson


@contextmanager
def in_beat(number: int) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError("Beat {number}: {cause}", number=number, cause=error.message) from None


def _parse(text: str | bytes) -> Keys:
    if len(text) > MOST_BYTES:
        raise DataError("A lesson's file holds at most {most} MB.", most=MOST_BYTES // 10**6)
    try:
        text = text.decode() if isinstance(text, bytes) else text
    except UnicodeDecodeError:
        raise DataError("This is not a lesson: the file must be text, saved as UTF-8.") from None
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
    line = cause.rpartition("(at line ")[2].partition(",")[0]
    before = text.split("\n")[: int(line) if line.isdecimal() else None]
    headings = [row.strip() for row in before if row.lstrip().startswith(("[[beat", "[table"))]
    problem = DataError("The file is not valid TOML: {cause}.", cause=cause)
    if not headings or headings[-1].startswith("[table"):
        raise problem
    with in_beat(sum(row.startswith("[[") for row in headings)):
        raise problem


def _only(keys: Keys, known: Collection[str]) -> None:
    for name in keys:
        if name not in known:
            raise DataError(
                "“{name}” has no meaning here. The keys are: {known}.",
                name=name[:40],
                known=", ".join(known),
            )


def _text(keys: Keys, name: str, most: int = MOST_CHARACTERS) -> str:
    text = keys.get(name, "")
    if not isinstance(text, str):
        raise DataError("“{name}” must be text in quotation marks.", name=name)
    if len(text) > most:
        raise DataError("“{name}” holds at most {most} characters.", name=name, most=f"{most:,}")
    return text.strip()


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= HUGE


def read_beat(keys: Keys) -> Beat:
    kind = _text(keys, "ask")
    if kind and kind not in KINDS:
        raise DataError("“ask” must be one of: {kinds}.", kinds=", ".join(KINDS))
    _only(keys, BEAT_KEYS + ASK_KEYS.get(kind, ()))
    page, question = _text(keys, "page").strip("/"), _text(keys, "question")
    if "page" not in keys or page not in TOPICS:
        raise DataError("“page” must be one of: {pages}.", pages=", ".join(filter(None, TOPICS)))
    if not question:
        raise DataError("It needs a question.")
    view, reveal = (_text(keys, n, 10 * MOST_CHARACTERS).lstrip("?") for n in ("view", "reveal"))
    words = _text(keys, "answer"), _text(keys, "title")
    beat = Beat(page, question, view, reveal, *words, _ask(kind, keys) if kind else None)
    for address in (beat.opening, beat.revealed()):
        for refusal in read_query(TOPICS[page].settings, address.query)[1].values():
            raise DataError("In {name} = {value}, the value must be {rule}.", **refusal.values)
        for name in address.query.keys() - entries(TOPICS[page].settings).keys():
            # As in a link, another page's setting is let be. A slip of the pen is not.
            if not any(name in entries(topic.settings) for topic in TOPICS.values()):
                raise DataError("No page has a setting called “{name}”.", name=name[:40])
    return beat


def _ask(kind: str, keys: Keys) -> Ask:
    choices, correct = keys.get("choices", []), keys.get("correct")
    if kind == "choice":
        if not isinstance(choices, list) or not 2 <= len(choices) <= MOST_CHOICES:
            raise DataError("A choice needs from 2 to {most} choices.", most=MOST_CHOICES)
        choices = [_text({"choices": str(c) if _is_number(c) else c}, "choices") for c in choices]
        if not all(choices):
            raise DataError("One of the choices is empty.")
        if correct is not None and not (type(correct) is int and 1 <= correct <= len(choices)):
            raise DataError(
                "“correct” must be a choice's number, from 1 to {last}.", last=len(choices)
            )
    elif not (correct is None or isinstance(correct, str) or _is_number(correct)):
        raise DataError("“correct” must be a number, or the name of one of the page's numbers.")
    tolerance = keys.get("tolerance", Ask.tolerance)
    if not _is_number(tolerance) or tolerance < 0:
        raise DataError("“tolerance” must be a share from 0 up, such as 0.1 for 10%.")
    return Ask(kind, tuple(choices), _text(keys, "slider") or Ask.slider, correct, tolerance)


def _table(name: str, keys: Keys) -> Dataset:
    try:
        if not name or name in (*built_in(), GENERATED, OWN):
            raise DataError("The app uses this name itself. Choose another.")
        _only(keys, ("title", "source", "columns", "rows"))
        columns = _columns(keys.get("columns"), keys.get("rows"))
        return Dataset(_text(keys, "title") or name, columns, _text(keys, "source"))
    except DataError as error:
        raise DataError("Table “{name}”: {cause}", name=name[:40], cause=error.message) from None


def _columns(names: object, rows: object) -> dict[str, np.ndarray]:
    named = isinstance(names, list) and all(isinstance(name, str) and name for name in names)
    if not isinstance(names, list) or not named or not 0 < len(set(names)) == len(names):
        raise DataError("“columns” must list a different name for each column.")
    if not isinstance(rows, list) or not rows:
        raise DataError("“rows” must list the rows, such as [[1, 52], [2, 61]].")
    for number, row in enumerate(rows, 1):
        whole = isinstance(row, list) and len(row) == len(names)
        if not whole or not all(_is_number(v) or (type(v) is float and math.isnan(v)) for v in row):
            raise DataError(
                "Row {number} must hold {count} numbers, with nan for a gap.",
                number=number,
                count=len(names),
            )
    return dict(zip(names, np.array(rows, float).T.copy(), strict=True))
