"""All that it takes to repeat the run on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linreg_core.inputs import Floats


@dataclass(frozen=True)
class Recipe:
    rows: Callable[[], tuple[Floats, Floats]]  # X and y, fetched only for a download
    names: Sequence[str]  # the features, then y
    scaling: str
    ddof: int
    alpha: float
    steps: int
    step: int  # the one on screen
    start: Sequence[float] | None = None
