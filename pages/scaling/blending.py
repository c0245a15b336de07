"""Descent on two features, at each position of a slider that goes from one scaling to the next."""

from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import Summary
from linreg_core.messages import DataError
from linreg_core.scaling import Scaler
from linreg_ui.plots.window import Window
from linreg_ui.stage import Live, constant, position
from linreg_ui.stage.live import Operand

BETWEEN = 20  # positions from one named scaling to the next
SHARES = np.geomspace(0.02, 0.9, 30)  # of the limit, from which α is chosen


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
        return cls(scaler, Descent.of(bowl, np.zeros(2), data.tolerance), Window.around(bowl))

    def suitable_alpha(self, steps: int) -> float:
        """The smallest that converges in time or, in a thin valley, nearly the limit."""
        alphas = np.array([float(f"{alpha:.2g}") for alpha in SHARES * self.descent.limit])
        return float(alphas[self.descent.steps_needed(alphas) <= steps].min(initial=alphas[-1]))


def stops_through(data: Summary, scalers: list[Scaler]) -> list[Stop]:
    shares = np.arange(BETWEEN) / BETWEEN
    between = [a.towards(b, share) for a, b in pairwise(scalers) for share in shares]
    return [Stop.of(data, scaler) for scaler in (*between, scalers[-1])]


def at_slider(values: Operand) -> Live:
    """The entry of `values` for the stop at which the slider stands."""
    return constant(values)[position("blend")]


def live_descent(stops: list[Stop]) -> Descent:
    def of_each(name: str) -> Live:
        values = [np.asarray(getattr(stop.descent, name)) for stop in stops]
        # A singular bowl has one axis. It gets a copy, along which there is no way to go.
        if name == "distances":
            values = [np.append(v, 0)[:2] for v in values]
        return at_slider(np.array([np.broadcast_to(v, (2,) * v.ndim) for v in values]))

    arrays = {f.name: of_each(f.name) for f in fields(Descent) if f.name != "tolerance"}
    return Descent(**arrays, tolerance=stops[0].descent.tolerance)
