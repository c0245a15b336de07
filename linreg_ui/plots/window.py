"""What to show of a bowl in two parameters. Ranges and levels come from its curvature."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.support.inputs import Floats

TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])
CLOSED = np.array([0.1, 0.24, 0.42, 0.64, 0.9])  # contours that close inside the window


@dataclass(frozen=True, eq=False)
class Window:
    """A radius r means the contour J = Jmin + r²/2, which is centre + r·CIRCLE·spread."""

    bowl: Bowl
    centre: Floats
    spread: Floats
    radius: float  # of the largest contour that fits

    @classmethod
    def around(cls, bowl: Bowl, *points: Floats) -> "Window":
        """Holds θ = 0 and `points`. It does not depend on what is dragged, so axes stay still."""
        _, steepness, directions = bowl.axes
        spread = np.vstack([directions / steepness[:, None], bowl.flat_directions])
        places = np.array([np.zeros(bowl.parameters), *points]) - bowl.minimum
        needs = np.max(np.abs(places) / np.linalg.norm(spread, axis=0), axis=1)
        radius = max(1.3 * needs[0], np.sqrt(bowl.floor)) or 1.0
        if needs.max() > 1.01 * radius:
            radius *= 2 ** np.ceil(np.log2(needs.max() / radius))
        return cls(bowl, bowl.minimum, spread, float(radius))

    @property
    def half(self) -> Floats:
        return np.asarray(self.radius * np.linalg.norm(self.spread, axis=0))

    def span(self, j: int) -> tuple[float, float]:
        return float(self.centre[j] - self.half[j]), float(self.centre[j] + self.half[j])

    def radius_at(self, offsets: Floats | Sequence[Floats]) -> Floats:
        """The contour through the centre plus each offset."""
        return np.asarray(np.linalg.norm(np.asarray(offsets) @ self.bowl.factor.T, axis=-1))

    def radii(self, half: Floats) -> Floats:
        """The closed contours, then enough for a frame of these half-widths when eased out."""
        corner = max(self.radius_at([half, half * [1, -1]]).max(), self.radius)
        outer = corner * np.append(0.72 ** np.arange(8, 0, -1), 1.7 ** np.arange(8))
        return np.append(CLOSED * self.radius, outer[outer > 1.15 * self.radius])

    @property
    def semi_axes(self) -> Floats:
        """Of the contour of radius 1. A singular bowl's contours are lines: very long ellipses."""
        return self.spread * np.where(np.arange(2) < self.bowl.rank, 1, 1e4)[:, None]

    @property
    def digits(self) -> int:
        """Significant digits that still place a dragged point inside the valley."""
        thinness = self.radius_at(np.diag(self.half)).max() / self.radius
        return int(min(4 + np.ceil(np.log10(max(thinness, 1))), 15))
