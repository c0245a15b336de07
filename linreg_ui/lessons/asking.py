"""Taking an answer, and saying how it did. An answer is a tuple of numbers.

A choice is its number, from 1. A line is (θ₀, θ₁), in the table's own units.
"""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np

from linreg_core.messages import DataError
from linreg_core.support.numerals import brief
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.lessons.lesson import Ask
from linreg_ui.settings import HUGE
from linreg_ui.stage import Live, Scene, Slider, Widget, setting
from linreg_ui.stage.evaluate import Evaluator
from linreg_ui.stage.live import lift
from linreg_ui.stage.scene import parts

Given = tuple[float, ...]

LINE = ("theta0", "theta1")
ROUNDING = 1e-9


def sliders(scene: Scene) -> dict[str, Slider]:
    """Those whose value is a number."""
    found = (part for part in parts(scene) if isinstance(part, Slider))
    return {slider.key: slider for slider in found if not isinstance(slider.value, str)}


def has_line(scene: Scene) -> bool:
    """Whether it publishes the θ₀ and θ₁ of a line that its controls move."""
    named = (scene.numbers.get(name) for name in LINE)
    return all(one and isinstance(one.number.value, Live) for one in named)


def check_ask(ask: Ask, asked: Scene, revealed: Scene) -> None:
    """Raises unless the scenes have what `ask` needs."""
    if ask.kind == "line" and not has_line(asked):
        raise DataError("This view has no line to ask for.")
    if ask.kind == "slider" and ask.slider not in sliders(asked):
        raise DataError(
            "This view has no slider called “{name}”. It has: {known}.",
            name=ask.slider[:40],
            known=", ".join(sliders(asked)) or "–",
        )
    if isinstance(ask.correct, str) and ask.correct not in revealed.numbers:
        raise DataError(
            "This view has no number called “{name}”. It has: {known}.",
            name=ask.correct[:40],
            known=", ".join(revealed.numbers) or "–",
        )


def read_answer(ask: Ask, value: object) -> Given:
    """`value` comes from a browser, as a list of numbers."""
    size = len(LINE) if ask.kind == "line" else 1
    if isinstance(value, list | tuple) and len(value) == size:
        numbers = all(type(v) in (int, float) and abs(v) <= HUGE for v in value)
        if numbers and (ask.kind != "choice" or value[0] in range(1, len(ask.choices) + 1)):
            return tuple(map(float, value))
    raise DataError("That is not an answer to this question.")


@dataclass(frozen=True)
class Result:
    right: bool | None  # None where no answer is the correct one
    text: str


@dataclass(frozen=True, eq=False)
class Marker:
    """Marks any number of answers to one question, in the language of the moment."""

    ask: Ask
    scene: Scene  # after the reveal
    training: Training | None = None  # for a line

    def _number(self, name: str, **settings: float) -> float:
        evaluate = copy(self._evaluate)
        evaluate.values = evaluate.values | settings
        return float(evaluate(self.scene.numbers[name].number.value))

    @cached_property
    def _evaluate(self) -> Evaluator:
        return Evaluator(self.scene)

    @cached_property
    def truth(self) -> Given | None:
        correct = self.ask.correct
        if self.ask.kind == "line":
            if all(f"best_{name}" in self.scene.numbers for name in LINE):
                return tuple(self._number(f"best_{name}") for name in LINE)
            return tuple(self.training.summary.bowl().minimum.tolist()) if self.training else None
        if isinstance(correct, str):
            correct = self._number(correct) if correct in self.scene.numbers else None
        return (float(correct),) if correct is not None and math.isfinite(correct) else None

    def mark(self, given: Given) -> Result:
        if self.ask.kind == "choice":
            return self._choice(int(given[0]))
        if self.ask.kind == "line":
            return self._line(given)
        yours = _("You said {given}.", given=brief(given[0]))
        if self._diverges(given[0]):
            return Result(
                False if self.truth else None, yours + " " + _("With that α, descent diverges.")
            )
        if needed := self._needed(given[0]):
            yours += " " + _("Steps needed with that α: {count}.", count=f"{needed:,.0f}")
        if not self.truth:
            return Result(None, yours)
        truth, gap = self.truth[0], abs(given[0] - self.truth[0])
        right = gap <= (self.ask.tolerance + ROUNDING) * (abs(truth) or 1)
        if brief(given[0], 4) == brief(truth, 4):
            return Result(True, yours + " " + _("That is right."))
        if right:
            verdict = _("Close enough: the answer is {truth}.", truth=brief(truth))
        elif given[0] < truth:
            verdict = _("Too low: the answer is {truth}.", truth=brief(truth))
        else:
            verdict = _("Too high: the answer is {truth}.", truth=brief(truth))
        return Result(right, f"{yours} {verdict}")

    @cached_property
    def _alpha(self) -> Slider | None:
        asked = self.ask.kind == "slider" and self.ask.slider == "alpha"
        return sliders(self.scene).get("alpha") if asked else None

    def _diverges(self, alpha: float) -> bool:
        """Unless that is what was asked for."""
        if not self._alpha or "limit" not in self.scene.numbers:
            return False
        return alpha > self._number("limit") >= (self.truth or (0,))[0]

    def _needed(self, alpha: float) -> float:
        """0 where the scene does not know it."""
        if not (
            self._alpha and alpha in (self._alpha.stops or ()) and "needed" in self.scene.numbers
        ):
            return 0
        return needed if math.isfinite(needed := self._number("needed", alpha=alpha)) else 0

    def _choice(self, given: int) -> Result:
        yours = _("You chose “{given}”.", given=self.ask.choices[given - 1])
        if not self.truth:
            return Result(None, yours)
        if given == self.truth[0]:
            return Result(True, yours + " " + _("That is right."))
        truth = self.ask.choices[int(self.truth[0]) - 1]
        return Result(False, yours + " " + _("The answer is “{truth}”.", truth=truth))

    def _line(self, given: Given) -> Result:
        if not (self.training and self.truth):
            return Result(None, "")
        bowl = self.training.summary.bowl()
        with np.errstate(all="ignore"):
            yours, best = (float(bowl.cost(np.array(theta))) for theta in (given, self.truth))
        # On tidy data the best J is so small that no hand could come within a share of it.
        level = (
            float(self.training.summary.deviation[-1]) ** 2 / 2
        )  # J of the level line at the mean
        right = yours - best <= self.ask.tolerance * max(best, level / 10)
        cost = brief(yours) if math.isfinite(yours) else _("too large")
        costs = _("Your line has J = {yours}; the best has {best}.", yours=cost, best=brief(best))
        return Result(right, costs + " " + _("Well fitted.") if right else costs)


def ask_widget(
    key: str, ask: Ask, scene: Scene, closed: bool = False, result: Result | None = None
) -> Widget:
    """web/asking.js. `key` names the question in the browser. Until closed, it has no truth."""
    reads: Sequence[object] = ()
    send = _("Answer")
    if ask.kind == "line" and has_line(scene):
        reads = [lift(scene.numbers[name].number.value) for name in LINE]
        send = _("This is my line")
    elif ask.kind == "slider" and ask.slider in sliders(scene):
        reads = [setting(ask.slider)]
        send = _("This is my α") if ask.slider == "alpha" else _("This is my value")
    words = {"send": send, "yours": _("Your answer:"), "line": _("Your answer: h(x) =")}
    words["number"] = _("Your number")
    values: dict[str, object] = {
        "id": key,
        "kind": ask.kind,
        "choices": ask.choices,
        "reads": reads,
        "words": words,
    }
    values |= {"closed": closed, "result": result and asdict(result)}
    return Widget("ask", "asking", values | ({"correct": ask.correct} if closed else {}))
