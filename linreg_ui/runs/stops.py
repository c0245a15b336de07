"""Which values of α and which steps are stops of their sliders."""

import numpy as np

from linreg_core.support.inputs import Floats

# Round values, about evenly spaced on a logarithmic slider.
DECADE = (*range(10, 20), *range(20, 34, 2), 35, 38, 40, 43, 46, *range(50, 100, 5))
LADDER = ("0.001", "0.003", "0.01", "0.03", "0.1", "0.3", "1")


def _shift(limit: float) -> int:
    """The power of ten that brings the lecture's ladder to this limit."""
    return round(float(np.log10(np.clip(limit, 1e-290, 1e98))))


def ladder(limit: float) -> Floats:
    return np.array([float(f"{rung}e{_shift(limit)}") for rung in LADDER])


def alpha_stops(*limits: float) -> Floats:
    """From the ladder's foot to ten times its top, which is always past every limit."""
    powers = range(_shift(min(limits)) - 4, _shift(max(limits)))
    stops = [float(f"{digits}e{power}") for power in powers for digits in DECADE]
    return np.array([*stops, float(f"1e{powers.stop + 1}")])


def nearest(stops: Floats, value: float) -> float:
    return float(stops[np.argmin(np.abs(np.log(stops) - np.log(value)))])


def step_stops(steps: int, most: int) -> np.ndarray:
    """Every early step, then ever fewer. Odd and even alternate, which keeps a zigzag visible."""
    stops = [0]
    while stops[-1] < steps:
        left = most - len(stops)
        growth = (steps / max(stops[-1], 1)) ** (1 / max(left, 1))
        gap = 1 if len(stops) < most // 4 else int(stops[-1] * (growth - 1)) | 1
        stops.append(steps if left <= 1 else min(stops[-1] + gap, steps))
    return np.array(stops)


def slider_span(low: float, high: float) -> tuple[float, float, float]:
    """Round ends and a round step, for some hundreds of positions."""
    power = int(np.floor(np.log10((high - low) / 200)))
    ends = (np.ceil(low / 10.0**power), np.floor(high / 10.0**power), 1)
    first, last, step = (float(f"{end:.0f}e{power}") for end in ends)
    return first, last, step
