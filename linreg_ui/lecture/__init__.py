"""The guided lecture. beats.toml holds its words and views; facts.py computes its numbers."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from string import Formatter
from urllib.parse import parse_qs

from linreg_ui.i18n import _
from linreg_ui.lecture.facts import Facts
from linreg_ui.state import View, read_query, write_query


@dataclass(frozen=True)
class Beat:
    syllabus: int
    page: str
    view: str  # as in a URL
    question: str
    answer: str
    reveal: str = ""  # what changes in the view with the answer
    before: dict[str, object] = field(default_factory=dict)  # facts that the question takes as true
    after: dict[str, object] = field(default_factory=dict)  # and those that the answer does

    def state(self, answered: bool) -> View:
        query = parse_qs(self.view) | (parse_qs(self.reveal) if answered else {})
        return read_query(query)[0]


@cache
def beats() -> list[Beat]:
    text = (Path(__file__).parent / "beats.toml").read_text("utf-8")
    return [Beat(**beat) for beat in tomllib.loads(text)["beat"]]


def beat_of(view: View) -> Beat | None:
    return beats()[view.beat - 1] if view.beat and view.beat <= len(beats()) else None


def _in_the_same_room(view: View, other: View, beat: int | None, answer: bool) -> View:
    return replace(other, lang=view.lang, present=view.present, beat=beat, answer=answer)


def is_bare_link(view: View) -> bool:
    """A link that names only a beat stands for the beat's whole view."""
    return bool(beat_of(view)) and view == _in_the_same_room(view, View(), view.beat, view.answer)


def open_beat(view: View) -> View:
    beat = beat_of(view)
    return (
        _in_the_same_room(view, beat.state(view.answer), view.beat, view.answer) if beat else view
    )


def address(view: View, number: int, answer: bool = False) -> str:
    if not 1 <= number <= len(beats()):
        return ""
    return (
        f"{beats()[number - 1].page}?{write_query(_in_the_same_room(view, View(), number, answer))}"
    )


@cache
def _numbers(number: int, answered: bool) -> dict[str, str]:
    beat = beats()[number - 1]
    facts, text = Facts(beat.state(answered)), beat.answer if answered else beat.question
    return {name: facts.written(name) for _text, name, *_format in Formatter().parse(text) if name}


def banner(view: View) -> dict[str, str] | None:
    if not (beat := beat_of(view)) or not (number := view.beat):
        return None
    return {
        "count": f"{number} / {len(beats())}",
        "question": _(beat.question, **_numbers(number, False)),
        "answer": _(beat.answer, **_numbers(number, True)) if view.answer else "",
        "back": address(view, number) if view.answer else address(view, number - 1, True),
        "next": address(view, number + 1) if view.answer else address(view, number, True),
    }
