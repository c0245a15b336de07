"""One run as the α and Iteration sliders now stand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.inputs import Floats
from linreg_core.exact.closed_form import Descent
from linreg_ui.parts.bowl_panels import live_cost
from linreg_ui.stage import Either, Live, Mark, Words, glide, position, stack, table
from linreg_ui.stage.scene import Symbol

ALPHA, STEP, GLIDE = position("alpha"), position("step"), glide("step")


@dataclass(frozen=True, eq=False)
class Track:
    """θ and J at each stop of the Iteration slider."""

    thetas: Live
    costs: Live
    color: str | Either = "path"

    @classmethod
    def of(cls, descent: Descent, alphas: Floats, ks: np.ndarray, color: str = "path") -> "Track":
        """At whichever of `alphas` has the α slider's index."""
        # Progress is the same from every start, so a new start resends little.
        progress = table(descent.progress(alphas, ks))[ALPHA]
        left = 1 - progress
        return cls(
            progress @ descent.legs + descent.start,
            (left * left) @ descent.gaps + descent.bowl.floor,
            run_color(table(descent.diverges(alphas))[ALPHA], color),
        )

    @classmethod
    def from_loop(cls, bowl: Bowl, thetas: Floats, color: str | Either = "path") -> "Track":
        """From θ for every α and step."""
        return cls(run := table(thetas)[ALPHA], live_cost(bowl, run), color)

    @cached_property
    def theta(self) -> Live:
        return self.thetas[STEP]

    @cached_property
    def cost(self) -> Live:
        return self.costs[STEP]

    @cached_property
    def in_space(self) -> Live:
        return stack(self.thetas.part(0), self.thetas.part(1), self.costs)

    def marks(self, points: Live, label: Words | None = None, dots: bool = True) -> list[Mark]:
        """The path so far through `points`, one for each stop, and where it now is."""
        symbol: Symbol = "dot" if dots else ""
        return [
            Mark(
                "path",
                points,
                self.color,
                upto=GLIDE,
                symbol=symbol,
                width=2.2 if dots else 3,
                label=label,
            ),
            Mark("points", points[GLIDE], self.color, symbol="dot", width=6),
        ]


def run_color(diverges: Live, color: str = "path") -> Either:
    return Either(diverges, [color, "divergence"])
