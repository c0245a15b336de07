"""A lesson is a list of beats. A beat is a view, words, and perhaps something to ask."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from linreg_ui.data.dataset import Dataset
from linreg_ui.settings import Address, entries
from pages.topics import TOPICS

FORMAT = 1
KINDS = ("choice", "number", "slider", "line")

MOST_BYTES = 4_000_000  # a browser keeps the draft, and has room for about 5 MB
MOST_BEATS = 200
MOST_CHARACTERS = 2000  # of one text
MOST_CHOICES = 8
MOST_CELLS = 150_000  # in all of a lesson's tables


@dataclass(frozen=True)
class Ask:
    kind: str  # one of KINDS
    choices: tuple[str, ...] = ()
    slider: str = "alpha"
    # A choice's number, from 1; or a number, or the name of one in the revealed scene.
    correct: float | str | None = None
    tolerance: float = 0.1  # a share of the correct number, or of the best line's J


@dataclass(frozen=True)
class Beat:
    page: str
    question: str
    view: str = ""  # as in a URL
    reveal: str = ""  # what changes in the view with the answer; `name=` goes back to its default
    answer: str = ""
    title: str = ""  # for the list of beats
    ask: Ask | None = None

    @property
    def opening(self) -> Address:
        return Address.read(f"{self.page}?{self.view}")

    @property
    def changes(self) -> dict[str, list[str]]:
        named = parse_qs(self.reveal, keep_blank_values=True)
        return {name: [text for text in texts if text] for name, texts in named.items()}

    def revealed(self, address: Address | None = None) -> Address:
        """`address`, by default the opening one, after the reveal. All else in it is kept."""
        fitted = self.ask and self.ask.kind == "line"
        best = {"reveal": 1} if fitted and "reveal" in entries(TOPICS[self.page].settings) else {}
        return (address or self.opening).changed({"hide": None, **best, **self.changes})

    @property
    def tables(self) -> set[str]:
        return {*self.opening.query.get("data", ()), *self.changes.get("data", ())}

    @property
    def has_reveal(self) -> bool:
        return bool(self.answer or self.reveal or self.ask or "hide" in self.opening.query)

    @property
    def id(self) -> str:
        """It changes with what is asked, so that no answer is taken for another question's."""
        asked = (self.page, self.view, self.question, self.ask and self.ask.kind)
        return fingerprint((asked, self.ask and (self.ask.choices, self.ask.slider)))


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str = ""
    beats: tuple[Beat, ...] = ()
    tables: Mapping[str, Dataset] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return fingerprint((self.title, self.beats))


def fingerprint(thing: object) -> str:
    return hashlib.sha256(ascii(thing).encode()).hexdigest()[:12]
