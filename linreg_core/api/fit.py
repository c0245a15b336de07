"""`cost` and `normal_equation`."""

from dataclasses import dataclass, field

import numpy as np

from linreg_core import model
from linreg_core.exact.bowl import ROUNDING, Bowl
from linreg_core.exact.summary import Summary, summarise
from linreg_core.messages import DataError, Message
from linreg_core.support.inputs import (
    Floats,
    Numbers,
    as_examples,
    as_floats,
    as_new_rows,
    as_vector,
    column_names,
)


@dataclass(frozen=True, eq=False)
class Fit:
    theta: Floats  # θ₀ first, unless the fit is through the origin
    cost: float
    rank: int
    notes: tuple[Message, ...]
    names: tuple[str, ...] = field(repr=False)  # of the features, if they had any
    intercept: bool = field(repr=False)

    def predict(self, X: Numbers) -> Floats:
        theta = self.theta if self.intercept else np.append(0.0, self.theta)
        rows = as_new_rows(X, len(theta) - 1, self.names)
        return model.hypothesis(model.design_matrix(rows), theta)


def cost(X: Numbers, y: Numbers, theta: Numbers) -> float:
    """J(θ) = (1/2m) Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)². X is m × n, with no column of ones."""
    features, targets = as_examples(X, y)
    n = features.shape[1]
    if as_floats(theta, "theta").size == n and np.all(features[:, 0] == 1):
        raise DataError("X starts with a column of ones. Leave it out: x₀ = 1 is added for you.")
    parameters = as_vector(theta, "theta", n + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        J = model.cost(features, targets - parameters[0], parameters[1:])  # spares a copy of X
        noise = (ROUNDING * np.abs(targets).max()) ** 2 / 2
    return np.inf if np.isnan(J) else 0.0 if noise > J else J


def normal_equation(X: Numbers, y: Numbers, intercept: bool = True) -> Fit:
    """θ = (XᵀX)⁻¹Xᵀy, solved by QR because forming XᵀX loses half the digits.

    Where XᵀX is singular, the shortest of the best θ, as pinv gives.
    """
    data = summarise(X, y)
    bowl = data.bowl() if intercept else Bowl.of(np.vstack([data.mean, data.triangle]), data.size)
    theta = bowl.minimum
    if intercept and not bowl.singular and _nearly_dependent(data):
        theta = _refined(data, *as_examples(X, y), theta)
    notes = data.notes if bowl.singular else ()
    return Fit(theta, bowl.floor, bowl.rank, notes, column_names(X), intercept)


def _nearly_dependent(data: Summary) -> bool:
    return bool(np.linalg.cond(data.slopes.factor / data.deviation[:-1]) > 100)


def _refined(data: Summary, X: Floats, y: Floats, theta: Floats) -> Floats:
    """One Newton step, with the gradient in long arithmetic, wins back digits lost to rounding."""
    wide = X.astype(np.longdouble)
    errors = theta[0] + wide @ theta[1:] - y
    gradient = ((errors - errors.mean()) @ wide / data.m).astype(float)
    move = np.linalg.solve(data.slopes.factor, np.linalg.solve(data.slopes.factor.T, gradient))
    return np.asarray(theta - np.append(float(errors.mean()) - move @ data.mean[:-1], move))
