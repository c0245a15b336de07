"""New features made from old ones."""

import numpy as np

from linreg_core.messages import DataError
from linreg_core.support.inputs import Floats, Numbers, as_count, as_features

MAX_FEATURES = 100


def _one_feature(x: Numbers) -> Floats:
    column = as_features(x)
    if column.shape[1] != 1:
        raise DataError("x must be one column, but has shape {shape}.", shape=column.shape)
    return column


def polynomial_features(x: Numbers, degree: int) -> Floats:
    """x, x², … up to `degree`, as columns."""
    powers = np.arange(1, as_count(degree, "degree", 1, MAX_FEATURES) + 1)
    with np.errstate(over="ignore"):
        columns = _one_feature(x) ** powers
    if not np.isfinite(columns).all():
        raise DataError("x to the power {degree} is too large. Change its unit.", degree=degree)
    return columns


def root_features(x: Numbers) -> Floats:
    """x and √x, as columns."""
    column = _one_feature(x)
    if column.min() < 0:
        raise DataError("√x needs x ≥ 0, but x goes down to {low}.", low=f"{column.min():g}")
    return np.hstack([column, np.sqrt(column)])
