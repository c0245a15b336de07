"""Batch descent without the loop.

Along each axis of the bowl, one step multiplies the distance to the minimum by 1 − αλ. So k steps
leave the share (1 − αλ)ᵏ of it, and step 10⁹ costs what step 1 costs.

α, the step and the fields of a `Descent` may be NumPy arrays, or live ones that the stage
evaluates as a slider moves. Only `steps_until`, and the methods after `zigzags`, need NumPy's.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.exact.bowl import ROUNDING, Bowl
from linreg_core.support.inputs import Floats

Array = Any  # NumPy's, or a live one

AT_LIMIT = 1e-12  # λ is rounded, so α = 2 after a z-score must still count as the limit


def _for_each_axis(values: Array) -> Array:
    return np.add(values, 0.0)[..., None]


def log_shrinking(alpha_lambda: Array) -> Array:
    """log |1 − αλ|, accurate even where 1 − αλ would round to 1."""
    with np.errstate(divide="ignore"):
        logs = np.log1p(np.where(alpha_lambda < 1, -alpha_lambda, alpha_lambda - 2))
    return np.maximum(logs, -800)  # e⁻⁸⁰⁰ is 0, yet step 0 does not give 0 × ∞


def steps_until(heights: Floats, alpha_lambda: Floats, goal: ArrayLike) -> Floats:
    """The first k with Σ ½ heights² (1 − αλ)²ᵏ ≤ goal, over the last axis. Needs αλ < 2."""
    rates = np.minimum(2 * log_shrinking(alpha_lambda), -1e-300)
    with np.errstate(divide="ignore"):
        logs = 2 * np.log(np.abs(heights)) - np.log(2 * _for_each_axis(goal))
    # Each term alone gives a lower bound. From there Newton's method on the logarithm of the
    # sum, which is convex, climbs to the answer without passing it.
    k = np.max(logs / -rates, axis=-1, initial=0)
    for _ in range(60):
        terms = np.exp(logs + rates * k[..., None])
        total = np.maximum(terms.sum(-1), 1)
        move = np.log(total) * total / np.maximum(-(terms * rates).sum(-1), 1e-300)
        k = k + move
        if np.all(move <= 1e-13 * k):
            break
    return np.asarray(np.ceil(k))


@dataclass(frozen=True, eq=False)
class Descent:
    """Every run from one start. α and steps broadcast against each other."""

    start: Array
    end: Array  # the minimum that descent heads for
    directions: Array  # the bowl's axes, one a row
    curvatures: Array  # λ along each
    distances: Array  # from the start to the end, along each
    floor: Array  # the minimum of J
    limit: Array  # of α
    noise: Array  # a height this small is rounding error
    tolerance: float  # converged: J is at most this far above its minimum

    @classmethod
    def of(cls, bowl: Bowl, start: Array, tolerance: float) -> "Descent":
        left, steepness, directions = bowl.axes
        distances = -(bowl.misses(start) @ left) / steepness
        end = bowl.minimum
        if bowl.singular:  # the part of the start that lies along a level valley stays
            level = np.linalg.qr(bowl.flat_directions.T)[0]
            end = end + start @ level @ level.T
        return cls(
            start,
            end,
            directions,
            bowl.curvatures,
            distances,
            bowl.floor,
            bowl.alpha_limit,
            ROUNDING * np.linalg.norm(bowl.target),
            tolerance,
        )

    @property
    def heights(self) -> Array:
        """J at the start is the floor plus half the sum of their squares."""
        return self.distances * np.sqrt(self.curvatures)

    def _alpha_lambda(self, alpha: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.minimum(_for_each_axis(alpha) * self.curvatures, 1e300)

    def _shares(self, alpha: Array, steps: Array) -> tuple[Array, Array]:
        """Of each distance: (1 − αλ)ᵏ, which is left, and the rest, which is covered."""
        alpha_lambda, k = self._alpha_lambda(alpha), _for_each_axis(steps)
        logs = k * log_shrinking(alpha_lambda)
        across = (alpha_lambda > 1) & (k % 2 > 0)
        left = np.exp(logs) * (1 - 2 * across)
        covered = np.where(across, 1 - left, -np.expm1(logs))
        return np.where(abs(left * self.heights) > self.noise, left, 0), covered

    def thetas(self, alpha: Array, steps: Array) -> Array:
        """Measured from the nearer of the start and the end, so that a far one costs no digits."""
        with np.errstate(over="ignore", invalid="ignore"):
            left, covered = (share * self.distances for share in self._shares(alpha, steps))
            arriving = (np.sum(abs(left), -1) < np.sum(abs(covered), -1))[..., None]
            move = np.where(arriving, -left, covered) @ self.directions
            return np.where(arriving, self.end, self.start) + move

    def excess(self, alpha: Array, steps: Array) -> Array:
        """J − Jmin."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.sum((self._shares(alpha, steps)[0] * self.heights) ** 2, -1) / 2

    def costs(self, alpha: Array, steps: Array) -> Array:
        return self.floor + self.excess(alpha, steps)

    def diverges(self, alpha: Array) -> Array:
        return np.greater_equal(alpha, self.limit * (1 - AT_LIMIT))

    def bounces(self, alpha: Array) -> Array:
        """Exactly at the limit, θ hops between two sides of the bowl for ever."""
        return self.diverges(alpha) & ~self.diverges(alpha / (1 + 2 * AT_LIMIT))

    def zigzags(self, alpha: Array) -> Array:
        return np.greater(alpha, self.limit / 2 * (1 + AT_LIMIT))

    def _stable(self, alpha: ArrayLike) -> Floats:
        return np.where(self.diverges(alpha)[..., None], 1, self._alpha_lambda(alpha))

    def steps_needed(self, alpha: ArrayLike) -> Floats:
        """The first step at which descent has converged; infinite if it never does."""
        needed = steps_until(self.heights, self._stable(alpha), self.tolerance)
        return np.where(self.diverges(alpha), np.inf, needed)

    def epsilon_stop(self, alpha: ArrayLike, epsilon: ArrayLike) -> Floats:
        """The first step that lowers J by no more than ε; infinite if J never settles."""
        stable = self._stable(alpha)
        falls = self.heights * np.sqrt(stable * (2 - stable))
        return np.where(self.diverges(alpha), np.inf, 1 + steps_until(falls, stable, epsilon))

    def last_finite_step(self, alpha: float, steps: int) -> int:
        """`steps`, or fewer if θ or J would pass 10³⁰⁰ by then."""
        growth = float(log_shrinking(self._alpha_lambda(alpha)).max(initial=0))
        size = np.abs([self.distances, self.heights]).max(initial=1)
        room = max(np.log(1e150 / size), 0)
        return steps if growth * steps <= room else int(room / growth)
