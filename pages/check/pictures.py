"""The student's point on the mistake's path, beside the path of right code."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.mistakes.diagnosis import Diagnosis
from linreg_core.mistakes.suspects import Suspect, right_run
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import sub
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures
from linreg_ui.plots.bowl import contour_panel
from linreg_ui.plots.steps import StepAxis
from linreg_ui.plots.window import Window
from linreg_ui.stage import Mark, Panel, constant

FARTHEST = 8  # the frame grows this many times for a path, and then points to where it went
CLOSE = 0.08  # of the frame; two ends nearer than this get a close-up
HIGHEST = 1e300  # J that is drawn


@dataclass(frozen=True)
class DrawnRun:
    suspect: Suspect
    label: str
    color: str

    def line(self, points: Floats) -> list[Mark]:
        points = points[np.logical_and.accumulate(np.all(abs(points) < HIGHEST, axis=1))]
        if not len(points):
            return []
        wrong = self.suspect.name != "correct"
        return [
            Mark("path", points, self.color, dashed=wrong, width=2.5 if wrong else 3),
            Mark(
                "points",
                points[-1],
                self.color,
                symbol="dot",
                width=4.5,
                label=self.label,
                pointer=True,
            ),
        ]

    def costs(self, steps: np.ndarray) -> Floats:
        thetas = replace(self.suspect, order=(), converted=False).path(steps)
        with np.errstate(over="ignore", invalid="ignore"):
            return self.suspect.exercise.bowl.cost(thetas)


def _steps(last: int) -> np.ndarray:
    """Every early and late step, and pairs between them, so that a zigzag stays one."""
    between = np.geomspace(1, last + 1, 80).astype(np.int64) // 2 * 2
    steps = np.concatenate([np.arange(40), between, between + 1, last - np.arange(20)])
    return np.unique(steps.clip(0, last))


def _until_lost(points: Floats, window: Window) -> Floats:
    """A diverging path would paint the frame over, so it ends just after leaving for good."""
    inside = np.flatnonzero(np.all(abs(points - window.centre) <= window.half, axis=1))
    last = inside.max(initial=0)
    if last + 1 == len(points):
        return points
    with np.errstate(over="ignore", invalid="ignore"):
        hop = points[last + 1] - points[last]
        shortened = hop / max(1, np.max(abs(hop) / window.half) / 2)
    return np.vstack([points[: last + 1], points[last] + shortened])


def _yours(point: Floats) -> Mark:
    label = _("your θ")
    return Mark("points", point, "hypothesis", symbol="ring", width=9, label=label, pointer=True)


def _cost_panel(runs: list[DrawnRun], steps: np.ndarray) -> Panel:
    axis, costs = StepAxis.of(steps), [drawn_run.costs(steps) for drawn_run in runs]
    drawn = np.concatenate(costs)
    drawn = drawn[(drawn > 0) & (drawn < HIGHEST)]
    top = drawn.max() if len(drawn) else 1.0
    low = max(drawn.min(initial=top), min(top, costs[0][0]) / 1e9)
    margin = max((top / low) ** 0.08, 1.5) if top < 1e200 else 1e6
    marks = [
        mark
        for drawn_run, J in zip(runs, costs, strict=True)
        for mark in drawn_run.line(np.column_stack([axis.place(steps), np.maximum(J, low)]))
    ]
    figure = figures.plane(axis.spec, figures.axis("J", (low / margin, top * margin), log=True))
    return Panel("cost", _("J at each step"), figure, _("J at each step"), marks)


def _close_up(marks: list[Mark], centre: Floats, reach: Floats, names: list[str]) -> Panel:
    x, y = (
        figures.axis(name, (middle - half, middle + half), nticks=4)
        for name, middle, half in zip(names, centre, reach, strict=True)
    )
    title = _("Close-up of the last step")
    return Panel("close-up", title, figures.plane(x, y), title, marks)


def panels(diagnosis: Diagnosis) -> list[Panel]:
    meant, suspect = diagnosis.meant, diagnosis.suspect
    converted = bool(suspect and suspect.converted)
    runs = [DrawnRun(replace(right_run(meant), converted=converted), _("right code"), "path")]
    if suspect and suspect.name != "correct" and suspect.form != "widened":
        runs.append(DrawnRun(suspect, _("this mistake"), "residual"))
    paths = [drawn_run.suspect.path(_steps(drawn_run.suspect.exercise.steps)) for drawn_run in runs]

    size = len(meant.start)
    given = diagnosis.given.values
    yours = np.pad(given, (size - len(given), 0)) if len(given) <= size else None
    if yours is not None and not np.all(abs(yours) < HIGHEST):
        yours = None
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.nan_to_num(abs(paths[0][-1] - (paths[-1][-1] if yours is None else yours)))
    pair = [0, 1 + int(gaps[1:].argmax())]  # θ₀, and the slope that is furthest out
    names = [symbols(sub("θ", j)) for j in pair]
    bowl = meant.data.bowl() if converted else meant.bowl
    bowl = bowl if size == 2 else bowl.profile(pair)

    points = np.vstack([*paths, *([] if yours is None else [yours])])[:, pair]
    usual = Window.around(bowl)
    near = np.all(abs(points - usual.centre) < FARTHEST * usual.half, axis=1)
    window = Window.around(bowl, *(usual.centre + 1.15 * (points[near] - usual.centre)))
    marks = [
        mark
        for drawn_run, thetas in zip(runs, paths, strict=True)
        for mark in drawn_run.line(_until_lost(thetas[:, pair], window))
    ]
    marks += [] if yours is None else [_yours(yours[pair])]
    contours = contour_panel(window, constant(points[0]), marks, names=names)
    title = _("The path of θ")
    whole = replace(contours, title=title, summary=title)

    if yours is not None and not diagnosis.right:
        with np.errstate(over="ignore"):
            share = np.max(gaps[pair] / window.half)
        if 1e-9 < share < CLOSE:
            centre = (paths[0][-1] + yours)[pair] / 2
            return [whole, _close_up(marks, centre, 2 * share * window.half, names)]
    return [whole, _cost_panel(runs, _steps(meant.steps))]
