"""The settings of a run, for each topic that has one."""

from dataclasses import dataclass

from linreg_core.scaling import SCALINGS
from linreg_ui.settings import ANY, POSITIVE, SHARED, View, count, entry, flag, one_of

MAX_STEPS = 10**9


@dataclass(frozen=True)
class StepSettings(View):
    alpha: float | None = entry(POSITIVE, owner=SHARED, tied=True)
    steps: int | None = entry(count(1, MAX_STEPS), owner=SHARED)
    step: int | None = entry(count(0, MAX_STEPS))


@dataclass(frozen=True)
class RunSettings(StepSettings):
    scaling: str | None = entry(one_of(*SCALINGS), owner=SHARED)
    ddof: bool = entry(flag, False, owner=SHARED)


@dataclass(frozen=True)
class LineRunSettings(RunSettings):
    """With one feature, the start is a point that can be dragged."""

    start: tuple[float, ...] = entry(ANY, (0.0, 0.0), most=2, owner=SHARED, tied=True)
