"""Gradient descent: θⱼ := θⱼ − α ∂J/∂θⱼ, for every j at once."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from linreg_core.inputs import (
    Floats,
    Numbers,
    as_alpha,
    as_count,
    as_features,
    as_new_rows,
    as_vector,
)
from linreg_core.exact.closed_form import Descent, Verdict
from linreg_core.messages import Message
from linreg_core.model import hypothesis
from linreg_core.scaling import Scaler, fit_scaler
from linreg_core.exact.summary import Summary, summarise

MAX_STEPS = 10**15  # a float still tells odd from even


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
        return hypothesis(self.scaler.apply(as_new_rows(X, self.names)), self.theta_scaled)

    def history(self, steps: Numbers | None = None) -> pd.DataFrame:
        """Step, θ in the data's units, and J: at every step, or at those given."""
        k = np.arange(self.steps + 1) if steps is None else np.atleast_1d(np.asarray(steps))
        thetas = self.scaler.to_original(self.descent.thetas(self.alpha, k))
        columns = {f"theta{j}": column for j, column in enumerate(thetas.T)}
        return pd.DataFrame({"step": k, **columns, "J": self.descent.costs(self.alpha, k)})


def descent_on(data: Summary, scaler: Scaler, start: Numbers | None = None) -> Descent:
    """Descent on the scaled features. `start` is in the data's own units."""
    theta = None if start is None else scaler.to_scaled(as_vector(start, "start", data.n + 1))
    return Descent.of(data.bowl(scaler.shift, scaler.scale), theta)


def run_descent(
    data: Summary, scaler: Scaler, alpha: float, steps: int, start: Numbers | None = None
) -> Run:
    descent = descent_on(data, scaler, start)
    taken = descent.last_finite_step(alpha, steps)
    theta = descent.thetas(alpha, taken)[0]
    notes = data.notes
    if taken < steps:
        notes += (Message("Stopped after {steps} steps, before J overflows.", steps=taken),)
    return Run(
        theta=scaler.to_original(theta),
        theta_scaled=theta,
        cost=float(descent.costs(alpha, taken)[0]),
        verdict=descent.verdict(alpha, steps),
        zigzag=bool(descent.zigzags(alpha)),
        alpha=alpha,
        alpha_limit=descent.bowl.alpha_limit,
        steps=taken,
        steps_needed=float(descent.steps_needed(alpha)),
        notes=notes,
        names=data.names,
        scaler=scaler,
        descent=descent,
    )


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
    return run_descent(data, fit_scaler(data, scaling, ddof), alpha, steps, start)


def alpha_limit(X: Numbers, scaling: str = "none", ddof: int = 0) -> float:
    """2 / λmax. Descent converges exactly when α is below it."""
    features = as_features(X)
    data = summarise(features, np.zeros(len(features)))
    return descent_on(data, fit_scaler(data, scaling, ddof)).bowl.alpha_limit
