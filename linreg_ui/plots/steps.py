"""J against the step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import sup
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import STEP, LiveRun
from linreg_ui.stage import Live, Mark, Num, Panel, say, stack

LINEAR_STEPS = 60  # a longer run would press its first steps against the axis


@dataclass(frozen=True)
class StepAxis:
    """Logarithmic in 1 + step, so that step 0 has a place."""

    ks: np.ndarray
    log: bool

    @classmethod
    def of(cls, ks: np.ndarray) -> "StepAxis":
        return cls(ks, ks[-1] > LINEAR_STEPS)

    def place(self, steps: ArrayLike) -> Floats:
        return np.log10(np.add(steps, 1.0)) if self.log else np.asarray(steps, float)

    def against(self, values: Live | Floats) -> Live:
        return stack(self.place(self.ks), values)

    @property
    def spec(self) -> figures.Spec:
        last = int(self.ks[-1])
        span = figures.padded(0, float(self.place(last)), 0.025)
        if not self.log:
            return figures.axis(_("step"), span) | ({"dtick": 1} if last < 8 else {})
        powers = range(last >= 10**4, len(str(last)))
        names = ["0", *(f"{10**p:,}" if last < 10**4 else sup("10", p) for p in powers)]
        places = self.place([0, *(10**p for p in powers)]).tolist()
        return figures.axis(_("step (log scale)"), span, tickvals=places, ticktext=names)


def cost_curve_panel(
    axis: StepAxis,
    run: LiveRun,
    floor: float,
    top: float,
    marks: Sequence[Mark] = (),
    log: bool = False,
    lowest: float | None = None,
) -> Panel:
    """On axes that go from the minimum of J to `top`, and ease out for a run that goes higher.

    `lowest` holds a logarithmic axis still among scenes whose minima differ.
    """
    top, log = top or 1.0, log and top > 0
    level = [[0, floor], [1, floor]]
    minimum = Mark(
        "line", level, "minimum", width=1.5, dashed=True, label=_("minimum"), answer=True
    )
    lowest = floor if lowest is None else lowest
    span = (max(lowest, top / 1e9) / 1.6, top * 4) if log else figures.padded(0, top * 1.2, 0.04)
    points = axis.against(run.costs)
    return Panel(
        "cost",
        _("J at each step"),
        figures.plane(axis.spec, figures.axis("J", span, log)),
        say("J = {cost} at step {step}.", cost=run.cost, step=Num(STEP, style="count")),
        [minimum, *marks, *run.curve(points)],
        include=run.last_hops(points),
    )


def batch_cost_panel(batch: Batch, log_from: float | None = None) -> Panel:
    """With `log_from`, J is on a logarithmic axis that goes down to there."""
    axis, top, log = StepAxis.of(batch.sliders.ks), batch.cost_at_zero, log_from is not None
    return cost_curve_panel(axis, batch.run, batch.bowl.floor, top, log=log, lowest=log_from)
