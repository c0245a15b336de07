"""Arrays that follow the controls: look-ups in tables, and sums and products of them.

Writing `table(costs)[position("alpha")]` computes nothing. It tells the browser what to look up.
"""

from dataclasses import dataclass
from typing import Union

import numpy as np
from numpy.typing import ArrayLike

Operand = Union["Live", ArrayLike]


@dataclass(frozen=True, eq=False)
class Live:
    operation: str
    operands: tuple[object, ...]

    __array_ufunc__ = None  # so that `array + live` comes here, not to NumPy
    __iter__ = None  # indexing never ends, so neither would a loop

    def __add__(self, other: Operand) -> "Live":
        return _apply("add", self, other)

    def __mul__(self, other: Operand) -> "Live":
        return _apply("multiply", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: "Live | np.ndarray | float") -> "Live":
        return self + other * -1.0

    def __rsub__(self, other: np.ndarray | float) -> "Live":
        return self * -1.0 + other

    def __matmul__(self, other: Operand) -> "Live":
        return _apply("product", self, other)

    def __getitem__(self, index: "Live | int") -> "Live":
        """Along the first axis."""
        return _apply("at", self, index)

    def part(self, index: int) -> "Live":
        """Along the last axis."""
        return _apply("part", self, index)

    def length(self) -> "Live":
        """The Euclidean length along the last axis."""
        return _apply("length", self)


def table(values: Operand) -> Live:
    """Numbers that Python computed. float32 stays float32: use it for what is only drawn."""
    if isinstance(values, Live):
        return values
    array = np.asarray(values)
    return Live("table", (array if array.dtype == np.float32 else array.astype(float, copy=False),))


def lift(value: Operand) -> Live | float:
    """A plain number where JSON has one, else a table."""
    if isinstance(value, int | float) and np.isfinite(value):
        return float(value)
    return table(value)


def _apply(operation: str, *operands: Operand) -> Live:
    return Live(operation, tuple(map(lift, operands)))


def setting(key: str) -> Live:
    """A control's value."""
    return Live("setting", (key,))


def position(key: str) -> Live:
    """The index of a slider's stop."""
    return Live("position", (key,))


def glide(key: str) -> Live:
    """The same, but between two stops during play. For marks; numbers use `position`."""
    return Live("glide", (key,))


def stack(*parts: Operand) -> Live:
    """Coordinates side by side, on a new last axis."""
    return _apply("stack", *parts)


def pick(index: Live, *options: Operand) -> Live:
    return _apply("pick", index, *options)


POINTER = setting("pointer")  # where a handle is being dragged, in its panel's units
