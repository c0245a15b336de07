"""Numbers as a program printed them. Each is known only to its last digit."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from linreg_core.messages import DataError
from linreg_core.support.inputs import Floats, Numbers

ENOUGH_DIGITS = 4  # in all; fewer could fit a mistake by chance

_NUMBER = re.compile(
    r"(?<![a-zθ_\d.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|(?:nan|inf(?:inity)?)(?![a-z]))"
)
_NOT_VALUES = re.compile(
    r"columns? \d+(?: (?:through|and|to) \d+)?"  # Octave, above a long row
    r"|shape=\([\d, ]*\)"
    r"|(?:theta|θ|\bw) ?[\[(]?\d+[\])]? ?[=:]"  # labels, such as theta[0] =
    r"|\d[\d,]* (?:iterations?|steps?|epochs?)|(?:iteration|step|epoch) +\d+ ?:"
)
_COMMON_FACTOR = re.compile(r"1\.0+e([-+]\d{1,3}) *\*")  # Octave and MATLAB, above a column
_W_AND_B = re.compile(r"\bw ?, ?b\b")
_W_THEN_B = re.compile(r"(\bw\b.*?)(\bb ?[=:].*)", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Printed:
    values: Floats
    rounding: Floats  # half a unit in the last place of each
    digits: int  # significant ones, in all

    @property
    def overflowed(self) -> bool:
        return not np.isfinite(self.values).all()

    @property
    def whole(self) -> bool:
        return not self.overflowed and not np.any(self.values % 1)

    @property
    def vague(self) -> bool:
        return self.digits < ENOUGH_DIGITS and not self.overflowed


def read(given: str | Numbers, name: str, expected: int = 1) -> Printed:
    """From NumPy's or Octave's output, or from numbers, whose shortest form gives their digits."""
    numbers = _in_text(given, expected) if isinstance(given, str) else _in_array(given, name)
    if not numbers:
        raise DataError("There is no number in {name}. Paste it as it was printed.", name=name)
    rounding, digits = np.zeros(len(numbers)), 0
    for i, number in enumerate(numbers):
        if number.is_finite() and np.isfinite(float(number)):
            place = _last_place(number)
            rounding[i] = float(Decimal(5).scaleb(place - 1))
            digits += number.adjusted() - place + 1 if number else 0
    return Printed(np.array([float(number) for number in numbers]), rounding, digits)


def _last_place(number: Decimal) -> int:
    """The zeros that end 340400 may be rounding, but it has at least three digits."""
    place = int(number.as_tuple().exponent)
    if place != 0 or not number:
        return min(place, 300)
    return max(0, min(int(number.normalize().as_tuple().exponent), number.adjusted() - 2))


def _in_array(given: Numbers, name: str) -> list[Decimal]:
    try:
        array = np.asarray(given)
        if array.dtype.kind not in "fiuO":
            raise TypeError
        values = array.ravel() if array.dtype.kind == "f" else array.astype(float).ravel()
    except (TypeError, ValueError, OverflowError):
        raise DataError("{name} must hold only numbers, in equal rows.", name=name) from None
    return [Decimal(str(value).removesuffix(".0")) for value in values]


def _in_text(text: str, expected: int) -> list[Decimal]:
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-")
    b_is_last = _W_AND_B.search(text)
    text = _NOT_VALUES.sub(" ", text if b_is_last else _W_THEN_B.sub(r"\2 \1", text))
    factor = _COMMON_FACTOR.search(text)
    text = _COMMON_FACTOR.sub(" ", text)
    found = _NUMBER.findall(text)
    if len(found) != expected:
        decimal_commas = text if "." in text else re.sub(r"(?<=\d),(?=\d)", ".", text)
        thousands = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
        readings = map(_NUMBER.findall, (decimal_commas, thousands))
        found = next((other for other in readings if len(other) == expected), found)
    if b_is_last:
        found = found[-1:] + found[:-1]
    return [Decimal(number).scaleb(int(factor[1]) if factor else 0) for number in found]
