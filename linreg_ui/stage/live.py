"""Arrays that follow the controls.

`np.exp(setting("alpha") * rates)` computes nothing: it records an expression, which the browser
evaluates on every frame. A `Live` takes the place of a NumPy array in the operations below, so
one formula in the core serves both.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike

Operand = Union["Live", ArrayLike]
Index = Union["Live", int, tuple[EllipsisType | int | slice | None, ...]]

UFUNCS = frozenset(
    """add subtract multiply divide remainder power matmul negative minimum maximum absolute floor
    sqrt exp expm1 log log1p log10 arcsinh equal less less_equal greater greater_equal
    logical_and logical_or logical_not""".split()  # noqa: SIM905
)


def _operator(name: str, swapped: bool = False) -> Callable[["Live", Operand], "Live"]:
    return lambda a, b: _apply(name, b, a) if swapped else _apply(name, a, b)


@dataclass(frozen=True, eq=False)
class Live:
    operation: str
    operands: tuple[Any, ...]

    __iter__ = None  # indexing never ends, so neither would a loop

    __add__, __radd__ = _operator("add"), _operator("add", True)
    __sub__, __rsub__ = _operator("subtract"), _operator("subtract", True)
    __mul__, __rmul__ = _operator("multiply"), _operator("multiply", True)
    __truediv__, __rtruediv__ = _operator("divide"), _operator("divide", True)
    __matmul__, __rmatmul__ = _operator("matmul"), _operator("matmul", True)
    __pow__, __rpow__ = _operator("power"), _operator("power", True)
    __and__, __rand__ = _operator("logical_and"), _operator("logical_and", True)
    __or__, __ror__ = _operator("logical_or"), _operator("logical_or", True)
    __mod__ = _operator("remainder")
    __lt__, __le__ = _operator("less"), _operator("less_equal")
    __gt__, __ge__ = _operator("greater"), _operator("greater_equal")

    def __neg__(self) -> "Live":
        return _apply("negative", self)

    def __abs__(self) -> "Live":
        return _apply("absolute", self)

    def __invert__(self) -> "Live":
        return _apply("logical_not", self)

    def __array_ufunc__(self, ufunc: np.ufunc, _method: str, *operands: Operand) -> "Live":
        name = ufunc.__name__.replace("bitwise", "logical")
        if name not in UFUNCS:
            raise TypeError(f"the stage has no {name}")
        return _apply(name, *operands)

    def __array_function__(
        self, function: object, _types: object, operands: tuple[Any, ...], named: dict[str, Any]
    ) -> "Live":
        if function is np.where:
            return _apply("where", *operands)
        if function is np.sum and [*operands[1:], *named.values()] == [-1]:
            return _apply("sum", self)
        raise TypeError(f"the stage has no {function}, with these arguments")

    def __getitem__(self, index: Index) -> "Live":
        """Along the first axis; or, after `...`, one of j, a:b, None and (None, :)."""
        match index:
            case (EllipsisType(), None, *whole):
                return _apply("expand", self, len(whole))
            case (EllipsisType(), slice(start=start, stop=stop)):
                return _apply("slice", self, start or 0, 2**31 if stop is None else stop)
            case (EllipsisType(), int(j)):
                return self.part(j)
            case tuple():
                raise TypeError(f"the stage cannot index by {index}")
        return _apply("at", self, index)

    def part(self, index: int) -> "Live":
        """Along the last axis."""
        return _apply("part", self, index)

    def clip(self, low: Operand, high: Operand) -> "Live":
        return _apply("minimum", _apply("maximum", self, low), high)

    def equals(self, other: Operand) -> "Live":
        return _apply("equal", self, other)

    def length(self) -> "Live":
        """The Euclidean length along the last axis."""
        return _apply("length", self)


def constant(values: Operand) -> Live:
    """Numbers that Python computed. float32 stays float32: use it for what is only drawn."""
    if isinstance(values, Live):
        return values
    array = np.asarray(values)
    return Live(
        "constant", (array if array.dtype == np.float32 else array.astype(float, copy=False),)
    )


def lift(value: Operand) -> Live | float:
    """A plain number where JSON has one, else an array."""
    if isinstance(value, int | float | np.number) and np.isfinite(value):
        return float(value)
    return constant(value)


def _apply(operation: str, *operands: Operand) -> Live:
    return Live(operation, tuple(map(lift, operands)))


def where(condition: Operand, yes: Operand, no: Operand) -> Live:
    return _apply("where", condition, yes, no)


def stack(*parts: Operand) -> Live:
    """Coordinates side by side, on a new last axis."""
    return _apply("stack", *parts)


def pick(index: Live, *options: Operand) -> Live:
    """Only the chosen option is evaluated, so their shapes may differ."""
    return _apply("pick", index, *options)


def setting(key: str) -> Live:
    """A control's value."""
    return Live("setting", (key,))


def position(key: str) -> Live:
    """The index of a slider's stop, or of the nearest one."""
    return Live("position", (key,))


def glide(key: str) -> Live:
    """The same, but between two stops during play. For marks; numbers use `position`."""
    return Live("glide", (key,))


def at_stop(key: str) -> Live:
    """Whether tables looked up by `position(key)` hold.

    A scene that asks this is drawn for any value of the slider, and Python is then asked again.
    """
    return Live("at_stop", (key,))


def unchanged(key: str) -> Live:
    """Whether a local setting is as Python built the scene. If not, Python is asked again."""
    return Live("unchanged", (key,))


def ticked(prefix: str) -> Live:
    """How many tasks whose key starts so are done, in this browser."""
    return Live("ticked", (prefix,))


POINTER = setting("pointer")  # where a handle is being dragged, in its panel's units
