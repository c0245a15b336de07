"""Check what callers pass, once, and turn it into float arrays."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg_core.messages import DataError

Floats = NDArray[np.float64]
Numbers = ArrayLike  # a DataFrame is one, too

LARGEST = 1e125  # beyond it, squares and their ratios leave the range of a float


def _with_gaps_as_nan(values: Any) -> NDArray[Any]:
    given = np.asarray(values)
    if np.ma.is_masked(values):
        return np.where(values.mask, np.nan, given)
    if given.dtype == object and hasattr(values, "isna"):
        return np.where(values.isna(), np.nan, given)
    return given


def as_floats(values: Numbers, name: str) -> Floats:
    try:
        given = _with_gaps_as_nan(values)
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


def column_names(X: object) -> tuple[str, ...]:
    """A DataFrame's, or a named Series'. Columns that are only numbered have none."""
    names = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else ()


def as_new_rows(X: Any, n: int, names: tuple[str, ...]) -> Floats:
    """Rows of n features, matched by name where both sides have names. A flat list is one row."""
    given = column_names(X)
    if hasattr(X, "to_frame"):  # a Series is one row if its labels name features, else a column
        labels = column_names(row := X.to_frame().T)
        if n > 1 or set(labels) & set(names):
            X, given = row, labels
    if names and given and given != names:
        if unmatched := [name for name in names if given.count(name) != 1]:
            raise DataError(
                "The model needs one column called “{name}”, but X has: {given}.",
                name=unmatched[0],
                given=", ".join(given),
            )
        X = X.iloc[:, [given.index(name) for name in names]]
    array = as_floats(X, "X")
    if array.ndim < 2:
        array = array.reshape(-1, 1) if n == 1 else array.reshape(1, -1)
    if array.shape[1:] != (n,):
        raise DataError(
            "The model has {n} features, but X has shape {shape}.", n=n, shape=array.shape
        )
    return array


def as_examples(X: Numbers, y: Numbers) -> tuple[Floats, Floats]:
    features, targets = as_features(X), as_floats(y, "y")
    if len(features) != targets.size == features.shape[1]:
        raise DataError(
            "X has shape {shape}, but needs one row for each of the {m} values of y. Transpose it.",
            shape=features.shape,
            m=targets.size,
        )
    return features, as_vector(targets, "y", len(features))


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
