"""Feature scaling: x′ = (x − μ) / s. x₀ = 1 is never scaled."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from linreg_core.exact.bowl import ROUNDING, Operand
from linreg_core.exact.summary import Summary
from linreg_core.messages import DataError
from linreg_core.support.inputs import Floats, as_count

SCALINGS = ("none", "max", "mean", "zscore")


@dataclass(frozen=True, eq=False)
class Scaler:
    shift: Floats  # μ
    scale: Floats  # s

    def apply(self, X: Floats) -> Floats:
        return (X - self.shift) / self.scale

    def to_original(self, theta: Operand) -> Operand:
        """The same hypothesis as scaled θ (or rows of them), in the data's own units."""
        slopes: Operand = theta / np.append(1, self.scale)
        return _shifted(slopes, -self.shift)

    def to_scaled(self, theta: Operand) -> Operand:
        return cast(Operand, _shifted(theta, self.shift) * np.append(1, self.scale))

    def towards(self, other: "Scaler", share: float) -> "Scaler":
        """Part of the way to another scaling: μ moves evenly, s by equal factors."""
        shift = self.shift * (1 - share) + other.shift * share
        return Scaler(shift, self.scale ** (1 - share) * other.scale**share)


def _shifted(theta: Operand, shift: Floats) -> Operand:
    """Measuring x from `shift` leaves the slopes alone, and adds Σ θⱼ shiftⱼ to θ₀."""
    moved = theta + (theta @ np.append(0, shift))[..., None]
    moved = np.where(abs(moved) < ROUNDING * abs(theta), 0.0, moved)
    return cast(Operand, np.where(np.arange(len(shift) + 1) == 0, moved, theta))


def fit_scaler(data: Summary, scaling: str, ddof: int = 0) -> Scaler:
    """μ and s from the training data. `ddof=1` takes σ over m − 1, as Octave's std does."""
    ddof = as_count(ddof, "ddof", 0, 1)
    shift: Floats | float
    scale: Floats | float
    match scaling:
        case "none":
            shift, scale = 0, 1
        case "max":
            shift, scale = 0, np.maximum(-data.low, data.high)
        case "mean":
            shift, scale = data.mean, data.high - data.low
        case "zscore":
            shift, scale = data.mean, data.deviation * np.sqrt(data.m / max(data.m - ddof, 1))
        case _:
            raise DataError(
                "Unknown scaling {scaling}. Choose one of: {choices}.",
                scaling=repr(scaling),
                choices=", ".join(SCALINGS),
            )
    varies = data.deviation > 0
    return Scaler(np.where(varies, shift, 0.0)[:-1], np.where(varies, scale, 1.0)[:-1])
