"""The textbook loop. It takes any gradient, so it also serves where no jump exists."""

from collections.abc import Callable

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.inputs import Floats

Gradient = Callable[[Floats], Floats]

MAX_LOOP_STEPS = 2000


def descend(gradient: Gradient, theta: Floats, alpha: Floats | float, steps: int) -> Floats:
    """θ at steps 0 … steps. Give θ and α one row a run to make many runs at once."""
    path = [theta]
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            theta = theta - alpha * gradient(theta)
            path.append(theta)
    return np.stack(path, axis=-2)


def minibatch_gradient(X: Floats, y: Floats, size: int, seed: int) -> Gradient:
    """The gradient on `size` rows, drawn afresh at each call."""
    random = np.random.default_rng(seed)

    def gradient(theta: Floats) -> Floats:
        rows = random.choice(len(y), min(size, len(y)), replace=False)
        batch = np.column_stack([np.ones(len(rows)), X[rows]])
        return np.asarray((theta @ batch.T - y[rows]) @ batch / len(rows))

    return gradient


def sequential_gradient(bowl: Bowl, alpha: Floats) -> Gradient:
    """The classic mistake: θ₀ is overwritten first, so θ₁'s slope is taken at the new θ₀."""

    def gradient(theta: Floats) -> Floats:
        first = bowl.gradient(theta) * [1, 0]
        return np.asarray(first + bowl.gradient(theta - alpha * first) * [0, 1])

    return gradient
