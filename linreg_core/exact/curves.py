"""The best polynomial of each degree, and how it does on rows that it has not seen."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyvander

from linreg_core.exact.bowl import Bowl
from linreg_core.exact.summary import summarise
from linreg_core.support.inputs import Floats

SPLIT_SEED = 0


@dataclass(frozen=True, eq=False)
class BestCurves:
    """One row for each degree, from 1."""

    heights: Floats  # at the x asked for, fitted to every row
    costs: Floats
    held: np.ndarray  # for each row, whether it is in the third that is held out
    training_heights: Floats  # fitted to the other two thirds
    training_costs: Floats
    held_out_costs: Floats  # of that fit, on the rows held out; empty for one row


def best_curves(x: Floats, y: Floats, most: int, at: Floats) -> BestCurves:
    """x is first brought to −1 … 1. The curves are the same, and keep their digits."""
    middle, half = (x.max() + x.min()) / 2, np.ptp(x) / 2 or 1
    columns, drawn = (polyvander((values - middle) / half, most) for values in (x, at))

    def bowls(rows: np.ndarray | slice) -> list[Bowl]:
        data = summarise(columns[rows, 1:], y[rows])
        return [data.select(list(range(degree))).bowl() for degree in range(1, most + 1)]

    def heights(fits: list[Bowl]) -> Floats:
        return np.array([drawn[:, : bowl.parameters] @ bowl.minimum for bowl in fits])

    held = np.random.default_rng(SPLIT_SEED).permutation(len(y)) % 3 == 1
    whole, fitted = bowls(slice(None)), bowls(~held)
    tests = bowls(held) if held.any() else []
    return BestCurves(
        heights(whole),
        np.array([bowl.floor for bowl in whole]),
        held,
        heights(fitted),
        np.array([bowl.floor for bowl in fitted]),
        np.array([test.cost(fit.minimum) for test, fit in zip(tests, fitted, strict=False)]),
    )
