"""Two features under a scaling that changes continuously, beside the same two unscaled.

Two sweeping sliders make a cross: α is tabulated at the committed scaling, and the scaling at
the committed α.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg_core.features import polynomial_features
from linreg_core.inputs import Floats
from linreg_core.exact.closed_form import Descent
from linreg_core.messages import DataError
from linreg_core.scaling import SCALINGS, Scaler, fit_scaler
from linreg_core.exact.summary import Summary
from linreg_ui.data.dataset import Dataset, Training, spoken
from linreg_ui.i18n import _
from linreg_ui.parts.sweep import Sweep, paired_alphas
from linreg_ui.parts.switches import scaling_names, scaling_slider, scaling_ticks
from linreg_ui.parts.track import ALPHA, Track, run_color
from linreg_ui.parts.verdict import outcomes, sweep_outcome
from linreg_ui.parts.window import Window
from linreg_ui.stage import Either, Live, Slider, Tick, pick, position, table
from linreg_ui.stage.live import Operand
from linreg_ui.state import View

BETWEEN = 20  # positions from one named stop to the next
BLEND = position("blend")


@dataclass(frozen=True, eq=False)
class Stop:
    """J(θ₁, θ₂) under one scaling, with θ₀ held at its best value."""

    scaler: Scaler
    descent: Descent
    window: Window

    @classmethod
    def of(cls, data: Summary, scaler: Scaler) -> "Stop":
        whole = data.bowl(scaler.shift, scaler.scale)
        bowl = whole.holding_theta0(whole.minimum[0])
        if not bowl.rank:
            raise DataError("Both features are 0 in every row, so there is nothing to scale.")
        return cls(scaler, Descent.of(bowl), Window.around(bowl))

    @property
    def zoom(self) -> float:
        """Brings the closed contours to −1 … 1, on equal axes."""
        return 1 / float(self.window.half.max())


def two_features(view: View, dataset: Dataset) -> tuple[Training, Summary, list[str]]:
    """x and a second feature. A table with only one gives x and x²."""
    first, *others = dataset.candidates(view)
    names = [first, view.second] if view.second in others else [first, *others[:1]]
    training = dataset.training(view, names)
    names = [spoken(dataset.units, name) for name in names]
    if len(names) == 2:
        return training, training.summary, names
    squared = training.summary_of("squared", lambda X: polynomial_features(X, 2))
    return training, squared, [names[0], f"{names[0]}²"]


def _stops(data: Summary, view: View) -> list[Stop]:
    named = [fit_scaler(data, scaling, view.ddof) for scaling in SCALINGS]
    if view.mu and view.s:
        named.append(Scaler(np.array(view.mu), np.array(view.s)))
    shares = np.arange(BETWEEN) / BETWEEN
    scalers = [a.towards(b, share) for a, b in pairwise(named) for share in shares]
    return [Stop.of(data, scaler) for scaler in (*scalers, named[-1])]


class Blend:
    def __init__(self, view: View, training: Training, data: Summary) -> None:
        stops = training.memo(("blend", view.ddof, view.mu, view.s), lambda: _stops(data, view))
        blend = SCALINGS.index(view.scaling or "zscore") if view.blend is None else view.blend
        self.view, self.raw = view, stops[0]
        self.here = min(round(blend * BETWEEN), len(stops) - 1)
        self.stops = stops
        if view.exported:  # a cross needs Python, so a file holds one scene for each named stop
            self.scaling = SCALINGS[min(round(blend), len(SCALINGS) - 1)]
            self.here, self.stops = 0, [stops[SCALINGS.index(self.scaling) * BETWEEN]]

        self.sweep = sweep = Sweep(
            view, self.stops[self.here].descent, 50, share=0.7, runs=2, on_ladder=False
        )
        plan, limit = sweep.plan, sweep.descent.bowl.alpha_limit
        self.limits = np.array([stop.descent.bowl.alpha_limit for stop in self.stops])
        self.raw_alphas = self._paired(plan.alphas, self.raw.descent.bowl.alpha_limit / limit)
        self.raw_track = Track.of(self.raw.descent, self.raw_alphas, plan.ks, "residual")

        self._alphas = self._paired(np.full(len(self.stops), plan.alpha), self.limits / limit)
        runs = list(zip((stop.descent for stop in self.stops), self._alphas, strict=True))
        needed = [descent.steps_needed(alpha) for descent, alpha in runs]
        ends = [outcomes(*run, k, plan.steps) for run, k in zip(runs, needed, strict=True)]
        thetas = np.array([descent.thetas(alpha, plan.ks) for descent, alpha in runs])
        costs = np.array([descent.costs(alpha, plan.ks) for descent, alpha in runs])

        self.alpha = self._cross(table(plan.alphas)[ALPHA], self._alphas)
        self.needed = self._cross(table(sweep.needed)[ALPHA], needed)
        self.outcome = self._cross(sweep_outcome(sweep), ends)
        self.diverges = self._cross(table(np.isinf(sweep.needed))[ALPHA], np.isinf(needed))
        self.track = Track(
            self._cross(sweep.track.thetas, thetas),
            self._cross(sweep.track.costs, costs),
            run_color(self.diverges),
        )

    def _paired(self, alphas: Floats, factor: Floats | float) -> Floats:
        return paired_alphas(alphas, factor) if self.view.follow else alphas

    def _cross(self, by_alpha: Live, by_blend: Operand) -> Live:
        moved = self.each(np.arange(len(self.stops)) != self.here)
        return pick(moved, by_alpha, self.each(by_blend))

    @staticmethod
    def each(values: Operand) -> Live:
        """The entry of `values` for the stop at which the slider stands."""
        return table(values)[BLEND]

    def slider(self) -> Slider:
        if self.view.exported:
            return scaling_slider(self.view, self.scaling)
        names = [*scaling_names(self.view), _("typed")]
        ticks = [*scaling_ticks(BETWEEN), Tick(len(SCALINGS) * BETWEEN, names[-1])]
        shown = [
            names[i // BETWEEN]
            if i % BETWEEN == 0
            else _(
                "{share}% of the way to {name}",
                share=i % BETWEEN * 100 // BETWEEN,
                name=ticks[i // BETWEEN + 1].label,
            )
            for i in range(len(self.stops))
        ]
        values = [i / BETWEEN for i in range(len(self.stops))]
        return Slider(
            "blend",
            _("Scaling"),
            values[self.here],
            values,
            ticks=[tick for tick in ticks if tick.at < len(values)],
            shown=Either(BLEND, shown),
            sets={"alpha": self.alpha},
        )
