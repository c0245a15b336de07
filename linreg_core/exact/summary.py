"""One pass over the rows. Nothing that follows depends on how many there were."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.exact.bowl import ROUNDING, Bowl
from linreg_core.inputs import LARGEST, Floats, Numbers, as_features, as_vector, feature_names
from linreg_core.messages import DataError, Message

BLOCK = 8192  # rows factorised at a time; a block stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Summary:
    """Each array has one entry (or column) for each feature, then one for y."""

    m: int
    names: tuple[str, ...]
    mean: Floats
    low: Floats
    high: Floats
    triangle: Floats  # R of the centred [X y], over √m: RᵀR is the covariance

    @property
    def n(self) -> int:
        return len(self.names)

    @cached_property
    def deviation(self) -> Floats:
        """σ over m."""
        return np.asarray(np.linalg.norm(self.triangle, axis=0))

    @cached_property
    def size(self) -> Floats:
        """The root mean square."""
        return np.hypot(self.mean, self.deviation)

    @cached_property
    def slopes(self) -> Bowl:
        """J over θ₁ … θₙ, with θ₀ at its best for each."""
        return Bowl.of(self.triangle, self.size)

    def bowl(self, shift: Floats | float = 0.0, scale: Floats | float = 1.0) -> Bowl:
        """J over θ₀ … θₙ for the features (x − shift) / scale."""
        root = np.zeros((self.slopes.rank + 1, self.n + 1))
        root[0, 0] = 1
        root[0, 1:] = (self.mean[:-1] - shift) / scale
        root[1:, 1:] = self.slopes.root / scale
        return Bowl(root, np.append(self.mean[-1], self.slopes.target), self.slopes.floor)

    def select(self, features: list[int]) -> "Summary":
        """The summary of some of the features, without another pass."""
        keep = [*features, self.n]
        names = tuple(self.names[j] for j in features)
        columns = self.mean[keep], self.low[keep], self.high[keep], self.triangle[:, keep]
        return Summary(self.m, names, *columns)

    def with_row(self, row: Floats) -> "Summary":
        """The summary with one more example (its features, then y), without another pass."""
        m, offset = self.m + 1, row - self.mean
        rows = np.vstack([self.triangle, offset / np.sqrt(m)]) * np.sqrt(self.m / m)
        ends = np.minimum(self.low, row), np.maximum(self.high, row)
        return Summary(m, self.names, self.mean + offset / m, *ends, rows)

    @property
    def dependent(self) -> list[int]:
        """The features that the others and x₀ can stand in for."""
        return [j for j in range(self.n) if self.slopes.flat_directions[:, j].any()]

    @cached_property
    def independent(self) -> list[int]:
        """The features left after deleting each one that adds nothing to those before it."""
        kept: list[int] = []
        for j in range(self.n):
            if len(kept) < self.slopes.rank and not self.select([*kept, j]).slopes.singular:
                kept.append(j)
        return kept

    @property
    def notes(self) -> tuple[Message, ...]:
        """Why the best θ is not unique, if it is not."""
        if not self.slopes.singular:
            return ()
        if self.m <= self.n:
            return (
                Message(
                    "m = {m} is too few rows to fix {parameters} parameters: many θ are "
                    "equally good.",
                    m=self.m,
                    parameters=self.n + 1,
                ),
            )
        constant = [self.names[j] for j in range(self.n) if self.deviation[j] == 0]
        twins = [self.names[j] for j in self.dependent if self.deviation[j] > 0]
        notes = []
        if constant:
            notes.append(
                Message(
                    "Constant, so left unscaled: {names}. It only repeats x₀ = 1, and many θ are "
                    "equally good.",
                    names=", ".join(constant),
                )
            )
        if twins:
            notes.append(
                Message(
                    "These columns depend on each other, so many θ are equally good: {names}.",
                    names=", ".join(twins),
                )
            )
        return tuple(notes)


def summarise(X: Numbers, y: Numbers) -> Summary:
    features = as_features(X)
    m, n = features.shape
    names = feature_names(X, n)
    table = np.empty((m, n + 1), order="F")
    table[:, :n], table[:, n] = features, as_vector(y, "y", m)

    low, high = table.min(axis=0), table.max(axis=0)
    largest = np.maximum(-low, high)
    for name, size in zip((*names, "y"), largest, strict=True):
        if size > LARGEST or 0 < size < 1 / LARGEST:
            raise DataError(
                "The values of {name} are too large or too small to square. Change their unit.",
                name=name,
            )

    mean = table.mean(axis=0)
    table -= mean
    table -= table.mean(axis=0)  # what rounding left of the mean
    constant = high - low <= ROUNDING * largest
    table[:, constant], mean[constant] = 0, low[constant]
    blocks = [np.linalg.qr(table[i : i + BLOCK], mode="r") for i in range(0, m, BLOCK)]
    triangle = np.linalg.qr(np.vstack(blocks), mode="r") / np.sqrt(m)
    return Summary(m, names, mean, low, high, triangle)
