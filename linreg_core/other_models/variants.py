"""Two kinds of descent that have no closed form: mini-batches, and the sequential mistake."""

import numpy as np

from linreg_core.descent import Gradient
from linreg_core.exact.bowl import Bowl
from linreg_core.model import design_matrix, gradient
from linreg_core.support.inputs import Floats

BLOWN_UP = 100  # times J at the start; no run that wanders near the minimum gets that high


def minibatch_gradient(features: Floats, y: Floats, size: int, seed: int) -> Gradient:
    """The gradient on `size` rows, drawn afresh at each call. θ has one row a run."""
    random = np.random.default_rng(seed)

    def slopes(theta: Floats) -> Floats:
        rows = random.choice(len(y), min(size, len(y)), replace=False)
        runs = np.atleast_2d(theta).T
        return gradient(design_matrix(features[rows]), y[rows, None], runs).T.reshape(theta.shape)

    return slopes


def blown_up(bowl: Bowl, paths: Floats) -> np.ndarray:
    with np.errstate(over="ignore", invalid="ignore"):
        return ~(bowl.cost(paths[:, -1]) <= BLOWN_UP * bowl.cost(paths[:, 0]))


def sequential_gradient(bowl: Bowl, alpha: Floats) -> Gradient:
    """θ₀ is overwritten first, so θ₁'s slope is taken at the new θ₀."""

    def slopes(theta: Floats) -> Floats:
        first = bowl.gradient(theta) * [1, 0]
        return np.asarray(first + bowl.gradient(theta - alpha * first) * [0, 1])

    return slopes
