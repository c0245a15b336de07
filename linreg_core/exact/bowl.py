"""The shape of the cost: J(θ) = floor + ½‖factor·θ − target‖², whatever the number of rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from linreg_core.support.inputs import Floats

# A NumPy array, or a live one that the stage evaluates: one formula serves both.
Operand = TypeVar("Operand", bound=Any)

ROUNDING = 16 * np.finfo(float).eps  # a share of a quantity this small is rounding error
MAGNIFICATION = 1000


@dataclass(frozen=True, eq=False)
class Bowl:
    factor: Floats  # rank × parameters, with factorᵀ·factor = XᵀX/m
    target: Floats
    floor: float  # the minimum of J

    @classmethod
    def of(cls, rows: Floats, sizes: Floats) -> "Bowl":
        """The bowl of ½‖rows·(θ, −1)‖². `sizes` tell how much rounding each column carries."""
        n = rows.shape[1] - 1
        padded = np.vstack([rows, np.zeros((n + 1, n + 1))])
        triangle = np.asarray(np.linalg.qr(padded, mode="r"))
        X, y = triangle[:, :n], triangle[:, n]
        # Each column is judged against its own size, so that its unit cannot change the rank.
        basis, strengths, _ = np.linalg.svd(X / np.where(sizes[:n] > 0, sizes[:n], 1))
        rank = int(np.sum(strengths > ROUNDING * np.sqrt(n)))
        if rank < n:
            X, y = basis.T @ X, basis.T @ y
        miss = float(np.linalg.norm(y[rank:]))
        return cls(X[:rank], y[:rank], miss**2 / 2 if miss > ROUNDING * sizes[n] else 0.0)

    @property
    def rank(self) -> int:
        return len(self.factor)

    @property
    def parameters(self) -> int:
        return int(self.factor.shape[1])

    @property
    def singular(self) -> bool:
        return self.rank < self.parameters

    def misses(self, theta: Operand) -> Operand:
        """factor·θ − target, with what is only rounding error as 0."""
        misses = theta @ self.factor.T - self.target
        noise = ROUNDING * (abs(theta) @ abs(self.factor.T) + np.linalg.norm(self.target))
        return cast(Operand, np.where(abs(misses) < noise, 0.0, misses))

    def cost(self, theta: Operand) -> Operand:
        return cast(Operand, self.floor + np.sum(self.misses(theta) ** 2, -1) / 2)

    def gradient(self, theta: Operand) -> Operand:
        return cast(Operand, self.misses(theta) @ self.factor)

    @cached_property
    def _largest_first(self) -> np.ndarray:
        """Factorising in this order of columns keeps the small ones accurate."""
        return np.argsort(-np.linalg.norm(self.factor, axis=0))

    @cached_property
    def axes(self) -> tuple[Floats, Floats, Floats]:
        """The SVD of the factor: (U, √λ, Vᵀ). Rows of Vᵀ are the bowl's axes, steepest first."""
        order = self._largest_first
        left, steepness, right = np.linalg.svd(self.factor[:, order], full_matrices=False)
        return left, np.maximum(steepness, 1e-150), right[:, np.argsort(order)]

    @cached_property
    def curvatures(self) -> Floats:
        """λ, the non-zero eigenvalues of XᵀX/m, largest first."""
        return self.axes[1] ** 2

    @property
    def alpha_limit(self) -> float:
        return 2 / float(self.curvatures[0]) if self.rank else np.inf

    @property
    def condition(self) -> float:
        """λmax / λmin. The contours' longest axis is its square root times their shortest."""
        return np.inf if self.singular else float(self.curvatures[0]) / float(self.curvatures[-1])

    @cached_property
    def minimum(self) -> Floats:
        """The best θ. If many are equally good, the shortest, as pinv gives."""
        if self.singular:
            order = self._largest_first
            basis, triangle = np.linalg.qr(self.factor.T[order])
            theta = (basis @ np.linalg.solve(triangle.T, self.target))[np.argsort(order)]
        else:
            theta = np.linalg.solve(self.factor, self.target)
        effect = np.abs(theta) * np.linalg.norm(self.factor, axis=0)
        noise = (effect > 0) & (effect < ROUNDING * np.linalg.norm(self.target))
        return np.where(noise & (np.abs(theta) < ROUNDING * np.abs(theta).max()), 0.0, theta)

    @cached_property
    def flat_directions(self) -> Floats:
        """One row for each way in which θ can move without changing J."""
        sizes = np.linalg.norm(self.factor, axis=0)
        sizes[sizes == 0] = 1
        rows = self.factor / sizes
        flat = np.linalg.svd(rows / np.linalg.norm(rows, axis=1, keepdims=True))[2][self.rank :]
        return np.asarray(np.where(np.abs(flat) > 1e-7, flat, 0) / sizes)

    def holding_theta0(self, theta0: float) -> "Bowl":
        """The slice of J through the other parameters, with θ₀ fixed."""
        rows = np.column_stack([self.factor[:, 1:], self.target - theta0 * self.factor[:, 0]])
        part = Bowl.of(rows, np.linalg.norm(rows, axis=0))
        return Bowl(part.factor, part.target, self.floor + part.floor)

    def profile(self, keep: list[int]) -> "Bowl":
        """J over some parameters, with the others at their best for each."""
        rows = np.column_stack([self.factor[:, keep], self.target])
        sizes = np.linalg.norm(rows, axis=0)
        others = np.delete(self.factor, keep, axis=1)
        basis, strengths, _ = np.linalg.svd(
            others / np.maximum(np.linalg.norm(others, axis=0), 1e-300)
        )
        # Projecting the others out magnifies rounding, which must not pass for a slope.
        part = Bowl.of(basis.T[np.sum(strengths > ROUNDING) :] @ rows, sizes * MAGNIFICATION)
        return Bowl(part.factor, part.target, self.floor + part.floor)
