"""One pass over the rows. Nothing that follows depends on how many there were."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.exact.bowl import ROUNDING, Bowl
from linreg_core.messages import DataError, Message
from linreg_core.support.inputs import LARGEST, Floats, Numbers, as_examples, column_names

TOLERANCE = 1e-6  # of y's variance: predictions within 0.1% of its standard deviation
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

    @property
    def tolerance(self) -> float:
        """Descent has converged when J − Jmin is at most this. Rounding error is its floor."""
        squared = max(TOLERANCE * self.deviation[-1] ** 2, (ROUNDING * self.size[-1]) ** 2, 1e-300)
        return float(squared / 2)

    @cached_property
    def slopes(self) -> Bowl:
        """J over θ₁ … θₙ, with θ₀ at its best for each."""
        return Bowl.of(self.triangle, self.size)

    def bowl(self, shift: Floats | float = 0.0, scale: Floats | float = 1.0) -> Bowl:
        """J over θ₀ … θₙ for the features (x − shift) / scale."""
        factor = np.zeros((self.slopes.rank + 1, self.n + 1))
        factor[0, 0] = 1
        factor[0, 1:] = (self.mean[:-1] - shift) / scale
        factor[1:, 1:] = self.slopes.factor / scale
        return Bowl(factor, np.append(self.mean[-1], self.slopes.target), self.slopes.floor)

    def digits_to_predict(self, least: int) -> int:
        """Of the best θ, to predict within 1% of y's spread. With years as x, terms cancel."""
        terms = np.abs(self.bowl().minimum[1:]) * self.size[:-1]
        cancelling = terms.max() / (self.deviation[-1] or self.size[-1] or 1)
        return int(np.clip(3 + np.ceil(np.log10(max(cancelling, 1))), least, 15))

    def select(self, features: list[int]) -> "Summary":
        """The summary of some of the features, without another pass."""
        keep = [*features, self.n]
        names = tuple(self.names[j] for j in features)
        columns = self.mean[keep], self.low[keep], self.high[keep], self.triangle[:, keep]
        return Summary(self.m, names, *columns)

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


def summarise(X: Numbers, y: Numbers, names: Sequence[str] = ()) -> Summary:
    features, targets = as_examples(X, y)
    m, n = features.shape
    names = tuple(names or column_names(X) or (f"x{j}" for j in range(1, n + 1)))
    table = np.empty((m, n + 1), order="F")
    table[:, :n], table[:, n] = features, targets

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
