"""Numbers as a person would write them. The stage's web/text.js is tested against this."""

import math
import re

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def brief(value: float, digits: int = 5) -> str:
    """Significant digits, never fixed decimals. From five digits on, a whole part is kept."""
    size = abs(float(value))
    if size >= 1e15 and digits < 10:  # a run that has blown up
        digits = min(digits, 3)
    rounded = float(f"{size:.{digits}g}")
    if digits >= 5 and 10**digits <= size < 1e7:
        text = f"{size:.0f}"
    elif rounded == 0 or 1e-4 <= rounded < 10 ** max(5, digits):
        text = f"{rounded:.{max(5, digits)}g}"
    else:
        text = re.sub(r"\.?0*e\+?(-?)0*", r"e\1", f"{rounded:.{max(digits - 1, 1)}e}")
    return "−" * bool(value < 0) + text


def sub(symbol: str, j: int) -> str:
    return symbol + str(j).translate(SUBSCRIPTS)


def sup(symbol: str, power: int) -> str:
    return symbol + str(power).translate(SUPERSCRIPTS)


def typical(mean: float, spread: float) -> float:
    """The mean, rounded no more than its spread allows."""
    return round(float(mean), -math.floor(math.log10(spread))) if spread else float(mean)
