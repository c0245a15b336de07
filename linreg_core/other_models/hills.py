"""A cost that is not a bowl: three hollows and a hill on a shallow dish."""

from functools import cache

import numpy as np

from linreg_core.descent import descend
from linreg_core.support.inputs import Floats

EDGE = 3.0  # the map runs from −EDGE to EDGE
BUMPS = np.array([[1.4, -1.1], [-1.6, -0.9], [0.3, 1.8], [-0.1, 0.1]])
HEIGHTS = np.array([-2.4, -1.6, -1.1, 1.0])
WIDTH = 0.8
DISH = 0.08
NEAR = 0.01  # this close to a minimum, descent has settled
TYPICAL_LIMIT = 2 * WIDTH**2 / -HEIGHTS.min()  # about where α overshoots the deepest hollow

GLOBAL, LOCAL, MOVING, BOUNCING, LOST = range(5)


def _bumps(theta: Floats) -> tuple[Floats, Floats]:
    offsets = theta[..., None, :] - BUMPS
    return offsets, HEIGHTS * np.exp(np.einsum("...i,...i", offsets, offsets) / (-2 * WIDTH**2))


def cost(theta: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(2.5 + DISH * np.sum(theta**2, -1) + _bumps(theta)[1].sum(-1))


def gradient(theta: Floats) -> Floats:
    offsets, heights = _bumps(theta)
    return np.asarray(2 * DISH * theta - np.einsum("...b,...bi", heights, offsets) / WIDTH**2)


@cache
def minima() -> Floats:
    """The deepest first."""
    return descend(gradient, BUMPS[HEIGHTS < 0], 0.2, 500)[:, -1]


def endings(paths: Floats) -> tuple[np.ndarray, np.ndarray]:
    """How each path ends, and the step from which it stays at its minimum."""
    with np.errstate(over="ignore", invalid="ignore"):
        nearest = np.argmin(np.linalg.norm(paths[:, -1, None] - minima(), axis=-1), axis=-1)
        away = ~(np.linalg.norm(paths - minima()[nearest, None], axis=-1) <= NEAR)
        rises = np.diff(cost(paths[:, -8:])).max(axis=-1) > 1e-9
    lost = ~(np.abs(paths[:, -1]).max(axis=-1) <= 2 * EDGE)
    kinds = np.select(
        [lost, ~away[:, -1], rises], [LOST, np.where(nearest == 0, GLOBAL, LOCAL), BOUNCING], MOVING
    )
    return kinds, np.max(away * np.arange(1, paths.shape[1] + 1), axis=-1)
