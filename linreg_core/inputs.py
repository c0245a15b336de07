"""Check what callers pass, once, and turn it into float arrays."""

import math
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from linreg_core.messages import DataError

Floats = NDArray[np.float64]
Numbers = ArrayLike | pd.DataFrame

LARGEST = 1e125  # beyond it, squares and their ratios leave the range of a float


def as_floats(values: Numbers, name: str) -> Floats:
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":  # these would convert, to something else
            raise TypeError
        array = given.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise DataError("{name} must hold only numbers, in equal rows.", name=name) from None
    usable = np.atleast_1d(np.isfinite(array))
    if not usable.all():
        row = int(np.argwhere(~usable)[0][0]) + 1
        raise DataError("{name} has NaN or infinity in row {row}.", name=name, row=row)
    return array


def as_features(X: Numbers) -> Floats:
    """X as m rows of n features. A flat list is one feature."""
    array = as_floats(X, "X")
    if array.ndim not in (1, 2):
        raise DataError("X must be a list or a table, but has shape {shape}.", shape=array.shape)
    if array.size == 0:
        raise DataError("X has no rows or no columns.")
    return array.reshape(len(array), -1)


def as_vector(values: Numbers, name: str, length: int) -> Floats:
    array = as_floats(values, name)
    if array.shape not in ((length,), (length, 1)):
        raise DataError(
            "{name} must be a list of {length} numbers to match X, but has shape {shape}.",
            name=name,
            length=length,
            shape=array.shape,
        )
    return array.reshape(length)


def as_new_rows(X: Numbers, names: tuple[str, ...]) -> Floats:
    """Rows to predict from. With several features, a flat list is one row."""
    if isinstance(X, pd.DataFrame) and set(names) <= set(map(str, X.columns)):
        X = X.rename(columns=str).loc[:, list(dict.fromkeys(names))]
    array = as_floats(X, "X")
    if array.ndim < 2:
        array = array.reshape(-1, 1) if len(names) == 1 else array.reshape(1, -1)
    if array.shape[1:] != (len(names),):
        raise DataError(
            "The model has {n} features, but X has shape {shape}.", n=len(names), shape=array.shape
        )
    return array


def feature_names(X: Numbers, n: int) -> tuple[str, ...]:
    if isinstance(X, pd.DataFrame):
        return tuple(map(str, X.columns))
    return tuple(f"x{j}" for j in range(1, n + 1))


def as_alpha(alpha: object) -> float:
    if not isinstance(alpha, Real) or not 0 < float(alpha) < math.inf:
        raise DataError("alpha (α) must be a number above 0, not {alpha}.", alpha=repr(alpha))
    return float(alpha)


def as_count(value: object, name: str, least: int, most: int) -> int:
    if not isinstance(value, Real) or not least <= float(value) <= most or float(value) % 1:
        raise DataError(
            "{name} must be a whole number from {least} to {most}, not {value}.",
            name=name,
            least=least,
            most=f"{most:,}",
            value=repr(value),
        )
    return int(float(value))
