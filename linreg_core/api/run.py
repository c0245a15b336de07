"""`gradient_descent` and `alpha_limit`."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import summarise
from linreg_core.messages import DataError, Message
from linreg_core.model import design_matrix, hypothesis
from linreg_core.scaling import Scaler, fit_scaler
from linreg_core.support.inputs import (
    Floats,
    Numbers,
    as_alpha,
    as_count,
    as_features,
    as_floats,
    as_new_rows,
    as_vector,
    column_names,
)

if TYPE_CHECKING:
    import pandas as pd

MAX_STEPS = 10**15  # a float still tells odd from even
MAX_HISTORY = 10**8  # numbers in a history: 800 MB


class Verdict(StrEnum):
    CONVERGED = "converged"
    SLOW = "slow"
    DIVERGED = "diverged"


@dataclass(frozen=True, eq=False)
class Run:
    theta: Floats  # in the data's own units
    theta_scaled: Floats
    cost: float
    verdict: Verdict
    zigzag: bool
    alpha: float
    alpha_limit: float
    steps: int  # fewer than asked only if the next would overflow
    steps_needed: float
    notes: tuple[Message, ...]
    names: tuple[str, ...] = field(repr=False)
    scaler: Scaler = field(repr=False)
    descent: Descent = field(repr=False)

    def predict(self, X: Numbers) -> Floats:
        """h(x) for new rows, which pass through the training data's μ and s."""
        rows = self.scaler.apply(as_new_rows(X, len(self.theta) - 1, self.names))
        return hypothesis(design_matrix(rows), self.theta_scaled)

    def history(self, steps: Numbers | None = None) -> "pd.DataFrame":
        """Step, θ in the data's units, and J: at every step, or at those given."""
        import pandas as pd

        if steps is None and self.steps * (len(self.theta) + 2) > MAX_HISTORY:
            raise DataError(
                "{count} steps are too many to list. Name some: history([0, 10, 100]).",
                count=f"{self.steps:,}",
            )
        k = np.arange(self.steps + 1) if steps is None else as_floats(steps, "steps").ravel()
        if np.any((k < 0) | (k > MAX_STEPS) | (k % 1 != 0)):
            raise DataError("steps must be whole numbers from 0 to {most}.", most=f"{MAX_STEPS:,}")
        with np.errstate(over="ignore", invalid="ignore"):
            thetas = self.scaler.to_original(self.descent.thetas(self.alpha, k))
        columns = {f"theta{j}": column for j, column in enumerate(thetas.T)}
        costs = self.descent.costs(self.alpha, k)
        return pd.DataFrame({"step": k.astype(np.int64), **columns, "J": costs})


def gradient_descent(
    X: Numbers,
    y: Numbers,
    alpha: float = 0.01,
    steps: int = 1500,
    scaling: str = "none",
    start: Numbers | None = None,
    ddof: int = 0,
) -> Run:
    """Batch descent from `start` (zeros by default). X is m × n, with no column of ones."""
    alpha, steps = as_alpha(alpha), as_count(steps, "steps", 0, MAX_STEPS)
    data = summarise(X, y)
    scaler = fit_scaler(data, scaling, ddof)
    first = np.zeros(data.n + 1) if start is None else as_vector(start, "start", data.n + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        bowl = data.bowl(scaler.shift, scaler.scale)
        descent = Descent.of(bowl, scaler.to_scaled(first), data.tolerance)
    if not np.isfinite(descent.distances).all():
        raise DataError("start is too large: its predictions overflow.")
    taken, needed = descent.last_finite_step(alpha, steps), float(descent.steps_needed(alpha))
    theta, notes = descent.thetas(alpha, taken), data.notes
    if taken < steps:
        notes += (Message("Stopped after {steps} steps, before J overflows.", steps=taken),)
    settled = Verdict.CONVERGED if needed <= steps else Verdict.SLOW
    return Run(
        theta=scaler.to_original(theta),
        theta_scaled=theta,
        cost=float(descent.costs(alpha, taken)),
        verdict=Verdict.DIVERGED if descent.diverges(alpha) else settled,
        zigzag=bool(descent.zigzags(alpha)),
        alpha=alpha,
        alpha_limit=bowl.alpha_limit,
        steps=taken,
        steps_needed=needed,
        notes=notes,
        names=column_names(X),
        scaler=scaler,
        descent=descent,
    )


def alpha_limit(X: Numbers, scaling: str = "none", ddof: int = 0) -> float:
    """2 / λmax. Descent converges exactly when α is below it."""
    features = as_features(X)
    data = summarise(features, np.zeros(len(features)))
    scaler = fit_scaler(data, scaling, ddof)
    return data.bowl(scaler.shift, scaler.scale).alpha_limit
