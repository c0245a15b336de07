"""Where a class's numbers go in a picture. It computes, and never draws."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief
from linreg_ui.plots import figures

COLUMNS = 31  # of a dot plot
FENCE = 3  # times the middle 80% of the answers; one further out does not stretch the axis


@dataclass(frozen=True)
class NumberLine:
    """An axis that holds most of the answers. It is logarithmic if they span over two decades."""

    low: float
    high: float
    log: bool = False

    @classmethod
    def around(cls, answers: Floats, truth: Sequence[float] = ()) -> "NumberLine":
        if not len(answers):
            answers = np.array(truth or [0.0, 1.0])
        low, high = (
            np.quantile(answers, 0.1, method="higher"),
            np.quantile(answers, 0.9, method="lower"),
        )
        low, high = min(low, high), max(low, high)
        log = bool(min([low, *truth]) > 0 and high > 100 * low)
        if log:
            answers, truth = np.log10(answers[answers > 0]), np.log10(truth).tolist()
            low, high = np.log10([low, high])
        reach = FENCE * ((high - low) or abs(high) or 1)
        near = [*answers[(answers >= low - reach) & (answers <= high + reach)], *truth]
        return cls(*figures.padded(min(near), max(near), 0.06), log)

    def share(self, values: Floats | float) -> Floats:
        """Of the way along it. Those beyond an end are below 0 or above 1."""
        with np.errstate(all="ignore"):
            places = np.log10(np.maximum(values, 0)) if self.log else np.asarray(values)
            return np.asarray((places - self.low) / (self.high - self.low))

    def piles(self, answers: Floats) -> list[int]:
        """How many lie below the axis, in each of its columns, and above it."""
        columns = np.clip(np.floor(self.share(answers) * COLUMNS), -1, COLUMNS).astype(int)
        return [int(count) for count in np.bincount(columns + 1, minlength=COLUMNS + 2)]

    @property
    def ticks(self) -> list[tuple[float, str]]:
        if self.log:
            step = int((self.high - self.low) / 5) + 1
            powers = np.arange(np.ceil(max(self.low, -300)), self.high, step)
            ticks = [(value, brief(value)) for value in 10.0**powers]
        else:
            ticks = figures.round_ticks((self.low, self.high))
        return [(float(self.share(value)), text) for value, text in ticks]


def piled(alphas: Floats, needed: Floats, low: float, high: float) -> Floats:
    """Heights on a log axis. The first of equal answers is on the curve, and the rest pile up from
    it, towards the middle. A run that never arrives is at the top."""
    height = np.log(high / low)
    start = np.clip(np.log(np.fmin(np.maximum(needed, 1), high) / low) / height, 0, 0.9)
    order = np.argsort(alphas, kind="stable")
    rank = np.empty(len(alphas))
    rank[order] = np.arange(len(alphas)) - np.searchsorted(alphas[order], alphas[order])
    gap = min(0.028, 0.4 / rank.max(initial=1))
    return np.asarray(low * np.exp(height * (start + np.where(start > 0.55, -gap, gap) * rank)))
