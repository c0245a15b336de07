"""Curves fitted to one feature: exactly for every degree, and by descent for one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.polynomial.polynomial import polyvander

from linreg_core.exact.bowl import Bowl
from linreg_core.descent import descent_on
from linreg_core.features import polynomial_features, root_features
from linreg_core.inputs import LARGEST, Floats
from linreg_core.model import hypothesis
from linreg_core.scaling import fit_scaler
from linreg_core.exact.summary import summarise
from linreg_ui.data.dataset import Training
from linreg_ui.downloads.recipe import Recipe
from linreg_ui.parts.data_panel import span
from linreg_ui.parts.sweep import Sweep, paired_alphas
from linreg_ui.parts.track import Track
from linreg_ui.state import MAX_DEGREE, View

DEGREES = list(range(1, MAX_DEGREE + 1))
POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SPLIT_SEED = 0
BEYOND = 0.75  # how far past the data a curve is drawn, as a share of its range


def drawn_x(training: Training) -> Floats:
    low, high = span(training, 0)
    return np.linspace(low, high + BEYOND * (high - low), 160)


@dataclass(frozen=True, eq=False)
class ExactCurves:
    """One row for each degree."""

    heights: Floats  # at drawn_x, fitted to every row
    costs: Floats
    training_costs: Floats  # fitted to two thirds of the rows
    held_out_costs: Floats  # of that fit, on the other third; empty for one row

    @classmethod
    def of(cls, training: Training) -> "ExactCurves":
        """x is first brought to −1 … 1. The curves are the same, and keep their digits."""
        (X, y), (low, high) = training.rows(), span(training, 0)

        def powers(x: Floats) -> Floats:
            # Within −1 … 1, products are exact enough, and quicker than polynomial_features.
            unit = (2 * x.ravel() - low - high) / (high - low)
            return np.asarray(polyvander(unit, MAX_DEGREE)[:, 1:], float)

        def bowls(rows: np.ndarray | slice) -> list[Bowl]:
            data = summarise(columns[rows], y[rows])
            return [data.select(list(range(degree))).bowl() for degree in DEGREES]

        columns, drawn = powers(X), powers(drawn_x(training))
        held = np.random.default_rng(SPLIT_SEED).permutation(len(y)) % 3 == 1
        whole, fitted = bowls(slice(None)), bowls(~held)
        tests = bowls(held) if held.any() else []
        return cls(
            np.array([hypothesis(drawn[:, :d], whole[d - 1].minimum) for d in DEGREES]),
            np.array([bowl.floor for bowl in whole]),
            np.array([bowl.floor for bowl in fitted]),
            np.array([test.cost(fit.minimum) for test, fit in zip(tests, fitted, strict=False)]),
        )


class CurveRuns:
    """Descent on the chosen powers (or on x and √x), scaled and raw."""

    def __init__(self, view: View, training: Training) -> None:
        self.x = drawn_x(training)
        features: Callable[[Floats], Floats]
        if view.model == "root":
            self.x, self.names = self.x[self.x >= 0], ["x", "√x"]
            self.data = training.summary_of("root", root_features)
            features = root_features
        else:
            self.names = ["x", *(f"x{d}".translate(POWERS) for d in DEGREES[1 : view.degree])]
            # One pass serves every degree whose powers fit in a float.
            digits = abs(np.log10(np.abs(span(training, 0)).max()))
            most = max(view.degree, int(min(MAX_DEGREE, np.log10(LARGEST) / (digits + 1))))
            every = training.summary_of(most, lambda X: polynomial_features(X, most))
            self.data = replace(every.select(list(range(view.degree))), names=tuple(self.names))
            features = partial(polynomial_features, degree=view.degree)
        self.drawn = features(self.x)
        self.scaling = view.scaling or "zscore"
        self.scaler = fit_scaler(self.data, self.scaling, view.ddof)
        self.raw_scaler = fit_scaler(self.data, "none")
        self.sweep = Sweep(view, descent_on(self.data, self.scaler), 1000, share=0.3, runs=2)
        raw, plan = descent_on(self.data, self.raw_scaler), self.sweep.plan
        self.raw_alphas = paired_alphas(
            plan.alphas, raw.bowl.alpha_limit / self.sweep.descent.bowl.alpha_limit
        )
        self.raw_needed = raw.steps_needed(self.raw_alphas)
        self.raw_track = Track.of(raw, self.raw_alphas, plan.ks, "residual")

        def rows() -> tuple[Floats, Floats]:
            X, y = training.rows()
            return features(X), y

        names = [*self.names, training.name(-1)]
        self.recipe = Recipe(
            rows, names, self.scaling, view.ddof, plan.alpha, plan.steps, plan.step
        )
