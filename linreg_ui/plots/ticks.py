"""The numbers along an axis, for where the stage writes them and not Plotly: in 3D, and in a draft.

They follow Plotly's rules, so that nothing moves when it takes over. tests/browser compares them.
"""

import math
from collections.abc import Mapping
from typing import Any

from linreg_core.support.numerals import brief, sup

Span = tuple[float, float]
Ticks = list[tuple[float, str]]

MOST_GAPS = 6  # between the ticks of a flat axis
PLAIN_DECADES = 5  # either side of 1, within which a number is written out


def _multiples(span: Span, step: float) -> list[float]:
    first, last = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
    return [step * count for count in range(first, last + 1)]


def _written_out(value: float, step: float) -> str:
    decimals = max(0, -math.floor(math.log10(step) + 0.01))
    text = f"{value:,.{decimals}f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if decimals else text


def _every(step: float, span: Span) -> Ticks:
    power = math.floor(math.log10(max(map(abs, span))) + 0.01)
    unit, tail = (10.0**power, sup("×10", power)) if abs(power) > PLAIN_DECADES else (1, "")
    values = _multiples(span, step)
    return [(v, _written_out(v / unit, step / unit) + tail if v else "0") for v in values]


def _steps_near(size: float) -> list[float]:
    return [n * 10.0 ** math.floor(math.log10(size)) for n in (0.2, 0.5, 1, 2, 5, 10)]


def round_ticks(span: Span) -> Ticks:
    """Two to five multiples of 1, 2 or 5 times a power of ten, each with its text."""
    width = span[1] - span[0]
    return _every(max(step for step in _steps_near(width) if width / step >= 2), span)


def _logarithmic(axis: Mapping[str, Any]) -> Ticks:
    low, high = axis["range"]
    if axis["dtick"] == "D2":
        values = [n * 10**power for power in _multiples((low - 1, high), 1.0) for n in (1, 2, 5)]
        values = [value for value in values if low <= math.log10(value) <= high]
        return [(v, _written_out(v, v) if 1e-6 <= v < 1e6 else brief(v)) for v in values]
    powers = map(int, _multiples((low, high), axis["dtick"]))
    plain = "tickformat" in axis
    return [
        (10.0**p, _written_out(10.0**p, 10.0**p) if plain or p in (0, 1) else sup("10", p))
        for p in powers
        if p <= 308
    ]


def ticks_of(axis: Mapping[str, Any]) -> Ticks:
    """Of what `figures.axis` returns."""
    if not (axis.get("visible", True) and axis.get("showticklabels", True)):
        return []
    if "tickvals" in axis:
        return list(zip(axis["tickvals"], axis["ticktext"], strict=True))
    if axis["type"] == "log":
        return _logarithmic(axis)
    least = (axis["range"][1] - axis["range"][0]) / axis["nticks"]
    step = axis.get("dtick") or min(step for step in _steps_near(least) if step > least)
    return _every(step, axis["range"])
