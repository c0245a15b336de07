"""One run as the sliders now stand, whether it comes from the closed form or from the loop."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core.exact.closed_form import Descent
from linreg_core.support.inputs import Floats
from linreg_ui.stage import (
    Answer,
    Either,
    Live,
    Mark,
    Words,
    at_stop,
    constant,
    glide,
    position,
    setting,
    stack,
    where,
)

ALPHA, STEP = setting("alpha"), setting("step")
ALPHA_STOP, STEP_STOP, GLIDE = position("alpha"), position("step"), glide("step")
MOST_HOPS = 6
WIDEST = 6  # the hops that are numbered grow about this many times


@dataclass(frozen=True, eq=False)
class LiveRun:
    thetas: Live  # at each stop of the Step slider
    costs: Live
    theta: Live  # at the step on screen
    cost: Live
    moving: Live  # θ, but between two steps during play
    diverges: Live
    hops: Live  # how many first steps tell the story: those of a run that diverges, else 0
    own_color: str = "path"
    known: Live | None = None  # where tables do not hold, it is not drawn

    @classmethod
    def exact(
        cls, descent: Descent, ks: np.ndarray, alpha: Live = ALPHA, color: str = "path"
    ) -> "LiveRun":
        """For any α and step, at a stop or not."""
        thetas, theta = descent.thetas(alpha, constant(ks)), descent.thetas(alpha, STEP)
        diverges, growth = descent.diverges(alpha), 2 * alpha / descent.limit - 1
        fitting = constant(np.log(WIDEST)) / np.log(np.maximum(growth, 1.01))
        hops = where(diverges, np.floor(fitting).clip(2, MOST_HOPS), 0)
        costs, cost = descent.costs(alpha, constant(ks)), descent.costs(alpha, STEP)
        moving = where(at_stop("step"), thetas[GLIDE], theta)
        return cls(thetas, costs, theta, cost, moving, diverges, hops, color)

    @classmethod
    def from_loop(
        cls, thetas: Floats, costs: Floats, diverges: np.ndarray, known: Live | None = None
    ) -> "LiveRun":
        """From θ and J at each stop of both sliders."""
        with np.errstate(over="ignore"):
            path, heights = (constant(v.astype(np.float32))[ALPHA_STOP] for v in (thetas, costs))
        lost = constant(diverges)[ALPHA_STOP]
        now = path[STEP_STOP], heights[STEP_STOP], path[GLIDE]
        return cls(path, heights, *now, lost, lost * 2, known=known)

    @cached_property
    def color(self) -> Answer:
        return Answer(Either(self.diverges, [self.own_color, "divergence"]), self.own_color)

    @cached_property
    def in_space(self) -> Live:
        return stack(self.thetas.part(0), self.thetas.part(1), self.costs)

    def last_hops(self, points: Live) -> list[Live]:
        """The two of `points` that a frame must hold, to show the hops so far."""
        last = where(self.hops < STEP_STOP, self.hops, STEP_STOP)
        return [points[last], points[where(last > 0, last - 1, 0)]]

    def _head(self, points: Live) -> Mark:
        return Mark("points", points[GLIDE], self.color, when=self.known, symbol="dot", width=6)

    def _path(self, points: Live) -> Mark:
        return Mark("path", points, self.color, upto=GLIDE, when=self.known, width=3)

    def marks(self, points: Live, hops: Live | None = None) -> list[Mark]:
        """The path so far through `points`, one for each stop, and where it now is."""
        path = replace(self._path(points), symbol="dot", width=2.2, numbered=hops)
        return [path, replace(self._head(points), pointer=True)]

    def curve(self, points: Live, label: Words | None = None) -> list[Mark]:
        """The same as a plain curve. The steps of a run that diverges are marked on it."""
        path = self._path(points)
        dotted = replace(path, symbol="dot", when=self.hops)
        return [replace(path, label=label), dotted, self._head(points)]
