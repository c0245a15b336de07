"""Gradient descent: θⱼ := θⱼ − α ∂J/∂θⱼ, for every j at once."""

from collections.abc import Callable

import numpy as np

from linreg_core.model import gradient
from linreg_core.support.inputs import Floats

Gradient = Callable[[Floats], Floats]

MAX_LOOP_STEPS = 2000  # for a page, which runs the loop for every α on its slider


def batch_descent(X: Floats, y: Floats, alpha: float, steps: int) -> Floats:
    """The textbook loop. exact/closed_form.py is tested against it."""
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - alpha * gradient(X, y, theta)
    return theta


def descend(slopes: Gradient, theta: Floats, alpha: Floats | float, steps: int) -> Floats:
    """θ at steps 0 … steps, on any J. Give θ and α one row a run to make many runs at once."""
    path = [theta]
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            theta = theta - alpha * slopes(theta)
            path.append(theta)
    return np.stack(path, axis=-2)


def descend_at_each(slopes: Gradient, start: Floats, alphas: Floats, steps: int) -> Floats:
    """One path for each α, all from one start."""
    return descend(slopes, np.tile(start, (len(alphas), 1)), alphas[:, None], steps)
