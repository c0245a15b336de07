"""Other runs to compare with: the ladder of rates, pinned runs, and steps needed for every α."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.messages import Message
from linreg_core.scaling import SCALINGS
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.plots.bowl import minimum_mark
from linreg_ui.plots.steps import StepAxis
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import ALPHA, ALPHA_STOP
from linreg_ui.runs.settings import LineRunSettings
from linreg_ui.runs.sliders import scaling_names
from linreg_ui.runs.stops import ladder
from linreg_ui.settings import ANY, POSITIVE
from linreg_ui.stage import (
    Answer,
    Append,
    Button,
    Either,
    Live,
    Mark,
    Num,
    Panel,
    Row,
    constant,
    say,
    setting,
    stack,
    unchanged,
)

MOST_PINS = 6


@dataclass(frozen=True)
class Pin:
    """A whole run, written as `0.3 zscore 0 0`. A bare α has the page's scaling and start."""

    alpha: float
    scaling: str | None = None
    start: tuple[float, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Pin":
        match text.split():
            case [alpha]:
                return cls(POSITIVE(alpha))
            case [alpha, scaling, theta0, theta1] if scaling in SCALINGS:
                return cls(POSITIVE(alpha), scaling, (ANY(theta0), ANY(theta1)))
        raise ValueError(Message("α, or α with a scaling and a start"))


def pin_buttons(batch: Batch, pins: Sequence[Pin]) -> Row:
    this_run = Append([ALPHA, batch.scaling, setting("start")], MOST_PINS)
    clear = [Button("unpin", _("Clear pins"), {"pins": None})] * bool(pins)
    return Row([Button("pin", _("Pin this run"), {"pins": this_run}), *clear])


def _label_index(costs: Floats, height: float) -> int:
    return int(np.argmax(~(costs > costs[0] * height + costs[-1] * (1 - height))))


def other_runs(batch: Batch, axis: StepAxis, pins: Sequence[Pin]) -> list[Mark]:
    """Each J curve is labelled at its own height, which keeps the labels apart."""

    def curve(run: Batch, alpha: float, live: bool, height: float) -> Mark:
        costs = run.descent.costs(alpha, axis.ks)
        points: Live = axis.against(run.live.costs(alpha, axis.ks) if live else costs)
        at = points[_label_index(costs, height)]
        return Mark("path", points, "muted", width=1.2, label=brief(alpha), label_at=at)

    rates = ladder(batch.bowl.alpha_limit)
    # A run that diverges presses the ladder flat, and its labels would name nothing.
    names = [Either(batch.run.hops > 0, [brief(alpha), ""]) for alpha in rates]
    marks = [
        replace(curve(batch, alpha, True, 0.5), label=name, when=setting("ladder"), answer=True)
        for alpha, name in zip(rates, names, strict=True)
    ]
    for pin, height in zip(pins, np.linspace(0.7, 0.1, len(pins)), strict=True):
        own = LineRunSettings(scaling=pin.scaling, start=pin.start, ddof=batch.view.ddof)
        run = Batch(own, batch.data) if pin.scaling else batch
        label = f"α = {brief(pin.alpha)}"
        if run.scaling != batch.scaling:
            label += f" ({scaling_names()[SCALINGS.index(run.scaling)]})"
        mark = curve(run, pin.alpha, run is batch, height)
        marks.append(replace(mark, color="residual", width=2.2, dashed=True, label=label))
    return marks


def needed_panel(batch: Batch) -> Panel:
    alphas, limit = batch.sliders.alphas, batch.bowl.alpha_limit
    span = (limit / 100, limit * 6)
    along = np.append(
        np.geomspace(span[0], limit / 2, 40), limit * (1 - np.geomspace(0.5, 1e-6, 50))
    )
    needed = np.maximum(batch.descent.steps_needed(along), 1)
    low, high = needed.min() / 3, max(needed[0], 10) * 3
    figure = figures.plane(
        figures.axis(_("learning rate α"), span, log=True),
        figures.axis(_("steps to converge"), (low, high), log=True),
    )

    def zone(left: float, right: float, color: str, label: str) -> Mark:
        corners = [[left, low], [left, high], [right, high], [right, low]]
        return Mark("area", corners, color, opacity=0.12, label=label, answer=True)

    heights, known = np.clip(batch.needed, 1, high / 1.2), unchanged("start")
    fastest = minimum_mark(np.append(batch.fastest, heights[alphas == batch.fastest]), _("fastest"))
    here = stack(ALPHA, constant(heights)[ALPHA_STOP])
    middle = constant(np.sqrt([span[0] * span[1], low * high]))
    marks = [
        Mark("points", middle, "muted", label=Answer("", _("answers hidden")), minor=True),
        zone(limit / 2, limit, "path", _("zigzag")),
        zone(limit, span[1], "divergence", _("diverges")),
        Mark("path", np.column_stack([along, needed]), "contour", when=known, width=3, answer=True),
        replace(fastest, when=known),
        Mark(
            "points",
            here,
            batch.run.color,
            when=known,
            symbol="dot",
            width=6,
            pointer=True,
            answer=True,
        ),
    ]
    summary = say(
        "α = {best} is fastest; α above {limit} diverges.", best=batch.fastest, limit=Num(limit, 4)
    )
    return Panel("needed", _("Steps needed against α"), figure, Answer(summary), marks)
