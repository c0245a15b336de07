"""The best line while one point is being dragged, without another pass over the rows."""

from typing import Any

import numpy as np

from linreg_core.exact.summary import Summary

NOISE = 1e-12  # of a sum of squares: what is left of it after taking a point out may be rounding


def line_after_move(data: Summary, old: Any, new: Any) -> tuple[Any, Any, Any]:
    """θ₀, θ₁ and J once the point `old` is at `new`. They may be NumPy arrays or live ones.

    The means move by (new − old)/m. Each covariance loses the old point and gains the new.
    """
    before, after = old - data.mean, new - data.mean
    shift = (new - old) / data.m
    covariances = data.triangle.T @ data.triangle

    def covariance(i: int, j: int) -> Any:
        swapped = after[..., i] * after[..., j] - before[..., i] * before[..., j]
        return swapped / data.m - shift[..., i] * shift[..., j] + covariances[i, j]

    xx, xy, yy = covariance(0, 0), covariance(0, 1), covariance(1, 1)
    spread = xx > NOISE * (covariances[0, 0] + shift[..., 0] ** 2)
    slope = np.where(spread, xy, 0.0) / np.where(spread, xx, 1.0)
    mean, unexplained = shift + data.mean, yy - slope * xy
    cost = np.where(unexplained > NOISE * (yy + covariances[1, 1]), unexplained / 2, 0.0)
    return mean[..., 1] - slope * mean[..., 0], slope, cost
