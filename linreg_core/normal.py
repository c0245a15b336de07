"""The normal equation: the θ at which every slope of J is 0."""

from dataclasses import dataclass, field

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.inputs import Floats, Numbers, as_features, as_new_rows, as_vector
from linreg_core.messages import Message
from linreg_core.model import hypothesis
from linreg_core.exact.summary import Summary, summarise


@dataclass(frozen=True, eq=False)
class Fit:
    theta: Floats  # θ₀ first, unless the fit is through the origin
    cost: float
    rank: int
    notes: tuple[Message, ...]
    names: tuple[str, ...] = field(repr=False)

    def predict(self, X: Numbers) -> Floats:
        theta = self.theta if len(self.theta) > len(self.names) else np.append(0.0, self.theta)
        return hypothesis(as_new_rows(X, self.names), theta)


def normal_equation(X: Numbers, y: Numbers, intercept: bool = True) -> Fit:
    """θ = (XᵀX)⁻¹Xᵀy, solved by QR because forming XᵀX loses half the digits.

    Where XᵀX is singular, the shortest of the best θ, as pinv gives.
    """
    data = summarise(X, y)
    bowl = data.bowl() if intercept else Bowl.of(np.vstack([data.mean, data.triangle]), data.size)
    theta = bowl.minimum
    if intercept and not bowl.singular and _nearly_dependent(data):
        theta = _refined(data, as_features(X), as_vector(y, "y", data.m), theta)
    return Fit(theta, bowl.floor, bowl.rank, data.notes if bowl.singular else (), data.names)


def _nearly_dependent(data: Summary) -> bool:
    return bool(np.linalg.cond(data.slopes.root / data.deviation[:-1]) > 100)


def _refined(data: Summary, X: Floats, y: Floats, theta: Floats) -> Floats:
    """One Newton step, with the gradient in long arithmetic, wins back digits lost to rounding."""
    wide = X.astype(np.longdouble)
    errors = theta[0] + wide @ theta[1:] - y
    gradient = ((errors - errors.mean()) @ wide / data.m).astype(float)
    move = np.linalg.solve(data.slopes.root, np.linalg.solve(data.slopes.root.T, gradient))
    return np.asarray(theta - np.append(float(errors.mean()) - move @ data.mean[:-1], move))


def ridge(data: Summary, penalties: Floats) -> Floats:
    """For each λ > 0, the θ that minimises J + (λ/2m)(θ₁² + … + θₙ²). θ₀ is left alone."""
    left, steepness, directions = data.slopes.axes
    shrunk = steepness / (steepness**2 + penalties[:, None] / data.m)
    slopes = (shrunk * (data.slopes.target @ left)) @ directions
    return np.column_stack([data.mean[-1] - slopes @ data.mean[:-1], slopes])


def normal_matrices(X: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The design matrix, XᵀX and Xᵀy, as the lecture writes them."""
    design = np.column_stack([np.ones(len(X)), X])
    return design, design.T @ design, design.T @ y


def operations(m: Floats, n: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """Additions and multiplications: to form and solve XᵀX, and for `steps` of descent."""
    return m * n**2 + 2 / 3 * n**3, 4 * m * n * steps


def break_even(m: Floats, steps: Floats) -> Floats:
    """The n at which the two counts are equal."""
    return np.asarray(8 * steps / (1 + np.sqrt(1 + 32 * steps / (3 * m))))
