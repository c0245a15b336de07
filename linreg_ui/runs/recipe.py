"""All that it takes to repeat the fit on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linreg_core.support.inputs import Floats

Rows = Callable[[], tuple[Floats, Floats]]  # X and y, fetched only for a download


@dataclass(frozen=True)
class Recipe:
    """Of batch descent."""

    rows: Rows
    names: Sequence[str]  # the features, then y
    scaling: str
    ddof: int
    alpha: float
    steps: int
    step: int  # the one on screen
    start: Sequence[float]


@dataclass(frozen=True)
class SolveRecipe:
    """Of the normal equation."""

    rows: Rows
    names: Sequence[str]
