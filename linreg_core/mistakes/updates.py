"""One step of descent, as it should be and as students get it wrong. θ may be rows of θ."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.support.inputs import Floats


@dataclass(frozen=True, eq=False)
class Problem:
    """All that a loop knows. The rows enter only through two sums."""

    xx: Floats  # XᵀX/m; since x₀ = 1, its first row is the mean of each x
    xy: Floats  # Xᵀy/m; its first entry is the mean of y
    m: int
    alpha: float
    start: Floats

    @classmethod
    def of(cls, bowl: Bowl, m: int, alpha: float, start: Floats) -> "Problem":
        return cls(bowl.factor.T @ bowl.factor, bowl.target @ bowl.factor, m, alpha, start)

    def gradient(self, theta: Floats) -> Floats:
        return theta @ self.xx - self.xy


Update = Callable[[Problem, Floats], Floats]


def right(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta)


def sequential(p: Problem, theta: Floats) -> Floats:
    theta = theta.copy()
    for j in range(len(p.xy)):
        theta[..., j] -= p.alpha * p.gradient(theta)[..., j]
    return theta


def intercept_first(p: Problem, theta: Floats) -> Floats:
    theta = theta.copy()
    theta[..., 0] = right(p, theta)[..., 0]
    theta[..., 1:] = right(p, theta)[..., 1:]
    return theta


def intercept_last(p: Problem, theta: Floats) -> Floats:
    theta = theta.copy()
    theta[..., 1:] = right(p, theta)[..., 1:]
    theta[..., 0] = right(p, theta)[..., 0]
    return theta


def no_mean(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta) * p.m


def doubled(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta) * 2


def halved(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta) / 2


def mean_twice(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta) / p.m


def whole_division(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(theta) * p.m * (1 // p.m)


def wrong_sign(p: Problem, theta: Floats) -> Floats:
    return theta + p.alpha * p.gradient(theta)


def missing_x(p: Problem, theta: Floats) -> Floats:
    """Every θⱼ gets θ₀'s slope, the mean error."""
    return theta - p.alpha * p.gradient(theta)[..., :1]


def stale_errors(p: Problem, theta: Floats) -> Floats:
    return theta - p.alpha * p.gradient(p.start)


def no_intercept(p: Problem, theta: Floats) -> Floats:
    is_slope = np.arange(len(p.xy)) > 0
    return right(p, theta * is_slope) * is_slope


def integer_theta(p: Problem, theta: Floats) -> Floats:
    """NumPy stores whatever does not fit in 64 bits as the lowest integer."""
    moved = right(p, theta)
    return np.where(abs(moved) < 2.0**63, np.trunc(moved), -(2.0**63))


# These two carry the gradient's sum along, after θ.


def sum_not_reset(p: Problem, state: Floats) -> Floats:
    theta, total = np.split(state, 2, axis=-1)
    total = total + p.gradient(theta) * p.m
    return np.hstack([theta - p.alpha * total / p.m, total])


def mean_not_reset(p: Problem, state: Floats) -> Floats:
    theta, total = np.split(state, 2, axis=-1)
    total = (total + p.gradient(theta) * p.m) / p.m
    return np.hstack([theta - p.alpha * total, total])


# Shape (m, 1) minus shape (m,) is the m × m table of every h minus every y. Whether x then
# multiplies along h's axis or y's depends on its own shape; the table is summed or averaged.


def broadcast_mean(p: Problem, theta: Floats) -> Floats:
    """Each h is compared with the mean of y."""
    gradient: Floats = theta @ p.xx - p.xy[0] * p.xx[0]
    return theta - p.alpha * gradient


def broadcast_mean_across(p: Problem, theta: Floats) -> Floats:
    """The mean of h is compared with each y."""
    gradient: Floats = (theta @ p.xx)[..., :1] * p.xx[0] - p.xy
    return theta - p.alpha * gradient


def broadcast_sum(p: Problem, theta: Floats) -> Floats:
    return theta + (broadcast_mean(p, theta) - theta) * p.m


def broadcast_sum_across(p: Problem, theta: Floats) -> Floats:
    return theta + (broadcast_mean_across(p, theta) - theta) * p.m
