"""Batch descent without the loop.

Along each axis of the bowl, one step multiplies the distance to the minimum by 1 − αλ.
So k steps cover the share 1 − (1 − αλ)ᵏ of it, and step 10⁹ costs what step 1 costs.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.exact.bowl import ROUNDING, Bowl
from linreg_core.inputs import Floats

TOLERANCE = 1e-6  # converged: at most this share of J₀ − Jmin is left
AT_LIMIT = 1e-12  # λ is rounded, so α = 2 after a z-score must still count as the limit


class Verdict(StrEnum):
    CONVERGED = "converged"
    SLOW = "slow"
    DIVERGED = "diverged"


def log_factor(pace: Floats) -> Floats:
    """log |1 − αλ| for pace = αλ, accurate even where 1 − αλ would round to 1."""
    with np.errstate(divide="ignore"):
        return np.maximum(np.log1p(np.where(pace < 1, -pace, pace - 2)), -700)


def steps_until(weights: Floats, pace: Floats, goal: ArrayLike) -> Floats:
    """The first k with Σ weights·(1 − pace)²ᵏ ≤ goal, summed over the last axis. Needs pace < 2."""
    rates = np.minimum(2 * log_factor(pace), -1e-300)
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(weights / np.expand_dims(goal, -1))
    logs = np.where(weights > 0, logs, -np.inf)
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
    """Every run from one start. Methods take any array of α, and of steps where asked."""

    bowl: Bowl
    start: Floats
    legs: Floats  # the whole move of θ along each axis, one row an axis
    gaps: Floats  # the part of J₀ − Jmin that lies along each axis

    @classmethod
    def of(cls, bowl: Bowl, start: Floats | None = None) -> "Descent":
        start = np.zeros(bowl.parameters) if start is None else start
        left, steepness, directions = bowl.axes
        heights = (bowl.target - bowl.root @ start) @ left
        heights[np.abs(heights) <= ROUNDING * np.linalg.norm(bowl.target)] = 0
        return cls(bowl, start, (heights / steepness)[:, None] * directions, heights**2 / 2)

    def _pace(self, alpha: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray(np.minimum(np.multiply.outer(alpha, self.bowl.curvatures), 1e300))

    def progress(self, alpha: ArrayLike, steps: ArrayLike) -> Floats:
        """1 − (1 − αλ)ᵏ, with shape α × steps × axes. Infinite once it overflows."""
        pace, k = self._pace(alpha)[..., None, :], np.atleast_1d(steps)[:, None]
        with np.errstate(over="ignore"):
            covered = -np.expm1(k * log_factor(pace))
        return np.asarray(np.where((pace > 1) & (k % 2 == 1), 2 - covered, covered))

    def thetas(self, alpha: ArrayLike, steps: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.start + self.progress(alpha, steps) @ self.legs

    def costs(self, alpha: ArrayLike, steps: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.bowl.floor + (1 - self.progress(alpha, steps)) ** 2 @ self.gaps

    def diverges(self, alpha: ArrayLike) -> np.ndarray:
        return np.asarray(alpha) >= self.bowl.alpha_limit * (1 - AT_LIMIT)

    def bounces(self, alpha: ArrayLike) -> np.ndarray:
        """Exactly at the limit, θ jumps between two sides of the bowl for ever."""
        return np.asarray(self.diverges(alpha) & ~self.diverges(np.divide(alpha, 1 + 2 * AT_LIMIT)))

    def zigzags(self, alpha: ArrayLike) -> np.ndarray:
        return np.asarray(alpha) > self.bowl.alpha_limit / 2 * (1 + AT_LIMIT)

    def _stable_pace(self, alpha: ArrayLike) -> Floats:
        return np.where(self.diverges(alpha)[..., None], 1, self._pace(alpha))

    def steps_needed(self, alpha: ArrayLike) -> Floats:
        """The first step at which descent has converged; infinite if it never does."""
        needed = steps_until(self.gaps, self._stable_pace(alpha), TOLERANCE * self.gaps.sum())
        return np.where(self.diverges(alpha), np.inf, needed)

    def verdict(self, alpha: float, steps: int) -> Verdict:
        if self.diverges(alpha):
            return Verdict.DIVERGED
        return Verdict.CONVERGED if self.steps_needed(alpha) <= steps else Verdict.SLOW

    def epsilon_test(self, alpha: Floats, epsilon: Floats) -> tuple[Floats, Floats]:
        """The first step that lowers J by no more than ε, and J − Jmin there. Each is α × ε."""
        pace = self._stable_pace(alpha)[:, None, :]
        stop = 1 + steps_until(self.gaps * pace * (2 - pace), pace, epsilon)
        left = np.exp(2 * log_factor(pace) * stop[..., None]) @ self.gaps
        never = self.diverges(alpha)[:, None]
        return np.where(never, np.inf, stop), np.where(never, np.inf, left)

    def last_finite_step(self, alpha: float, steps: int) -> int:
        """`steps`, or fewer if θ or J would pass 10³⁰⁰ by then."""
        growth = float(log_factor(self._pace(alpha)).max(initial=0))
        size = max(1, np.abs(self.legs).max(initial=0), np.sqrt(self.gaps.sum()))
        room = max(np.log(1e150 / size), 0)
        return steps if growth * steps <= room else int(room / growth)
