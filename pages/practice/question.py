"""What a question is made of, and the dice that choose its numbers."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from linreg_core.support.numerals import brief
from linreg_ui.notation import symbols
from linreg_ui.stage import Panel, Text, Words, grid, wrap

Thing = TypeVar("Thing")


class Dice:
    """The same on every machine: only `random()` is promised to stay so in every Python."""

    def __init__(self, seed: str, turn: int) -> None:
        self._random, self._turn = random.Random(seed).random, turn

    def whole(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[self.whole(0, len(things) - 1)]

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        return sorted(things, key=lambda _thing: self._random())

    def in_turn(self, things: Sequence[Thing]) -> Thing:
        """For a short list of stories, none of which should come twice running."""
        return things[self._turn % len(things)]


@dataclass(frozen=True)
class Typed:
    """An answer that is a number. Each slip is a wrong number, and what leads to it."""

    value: float
    slips: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class Chosen:
    """An answer that is one of the options. Each comes with what is wrong with choosing it."""

    right: int
    options: Sequence[tuple[str, str]]

    @classmethod
    def shuffled(cls, dice: Dice, right: str, *wrong: tuple[str, str]) -> "Chosen":
        options = [(right, ""), *wrong]
        order = dice.shuffled(range(len(options)))
        return cls(order.index(0), [options[i] for i in order])


@dataclass(frozen=True)
class Question:
    ask: Sequence[Words]
    key: Typed | Chosen
    solution: Sequence[Words]
    live: str  # the address of a view that shows the idea
    figure: Panel | None = None  # part of the question
    picture: Panel | None = None  # part of the solution


def plain(value: float) -> str:
    return brief(round(value, 9) + 0.0, 5)


def factor(value: float) -> str:
    return f"({plain(value)})" if value < 0 else plain(value)


def added(terms: Iterable[float]) -> str:
    return " + ".join(map(factor, terms))


def working(line: str) -> Text:
    """One line of arithmetic, which needs no translation."""
    return wrap("working", symbols(line))


def examples(header: Sequence[str], rows: Iterable[Sequence[float]]) -> Text:
    return grid(header, [[plain(cell) for cell in row] for row in rows], "examples")
