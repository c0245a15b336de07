"""The class's answers on the projector: bars, a dot plot, αs on their curve, or lines.

Answers keep coming while these are on screen. So the scene holds none: its marks read settings,
which `tally` fills and web/presenter.js sets, and no scene is built for a new answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief
from linreg_ui.data.dataset import Training
from linreg_ui.host.classroom.tallies import NumberLine, piled
from linreg_ui.i18n import _
from linreg_ui.lab.opening import Page
from linreg_ui.lessons.asking import LINE, Marker
from linreg_ui.plots import scatter
from linreg_ui.plots.bowl import contour_panel
from linreg_ui.plots.window import Window
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.settings import LineRunSettings
from linreg_ui.stage import (
    Card,
    Live,
    Mark,
    Num,
    Panel,
    Scene,
    Widget,
    Words,
    constant,
    say,
    setting,
    stack,
    where,
)
from linreg_ui.stage.answers import without_answers
from pages.learning_rate.comparing import needed_panel

Answers = Sequence[tuple[Sequence[float], bool | None]]

KEY = "class-"  # how the key of each of these panels starts
COLORS = ("path", "residual")  # of the last round, and of the one before


@dataclass(frozen=True)
class Showing:
    scene: Scene
    rounds: Sequence[int]  # the numbers of the last two
    revealed: bool
    choices: Sequence[str] = ()  # in the presenter's language


class Results(Protocol):
    alone: ClassVar[bool]  # its panels take the place of the scene's

    def panels(self, showing: Showing) -> list[Panel | Card]: ...

    def tally(self, rounds: Sequence[Answers], revealed: bool) -> dict[str, Any]: ...


def _column(answers: Answers, j: int = 0) -> Floats:
    return np.array([given[j] for given, _right in answers], float)


def _counts(rounds: Sequence[Answers], revealed: bool) -> dict[str, object]:
    counts: dict[str, object] = {}
    for i, answers in enumerate(rounds):
        right = sum(right is True for _given, right in answers)
        counts |= {f"class{i}_count": len(answers), f"class{i}_right": right * revealed}
    return counts


def _title(showing: Showing, i: int, judged: bool) -> Words:
    count, right = (Num(setting(f"class{i}_{name}"), style="count") for name in ("count", "right"))
    title = say("Answers: {count}", count=count)
    if showing.revealed and judged:
        title = say("Right: {right} of {count}", right=right, count=count)
    if showing.rounds[-1] == 1:
        return title
    return say("Round {number}. {title}", number=str(showing.rounds[i]), title=title)


def _points(i: int) -> Live:
    return stack(setting(f"class{i}_x"), setting(f"class{i}_y"))


def _color(showing: Showing, i: int) -> str:
    return COLORS[len(showing.rounds) - 1 - i]


@dataclass(frozen=True)
class Chart:
    """Bars for a choice and a dot plot for a number, which web/charts.js draws."""

    marker: Marker
    alone: ClassVar[bool] = False

    def panels(self, showing: Showing) -> list[Panel | Card]:
        rounds = [
            {"title": _title(showing, i, bool(self.marker.truth)), "color": _color(showing, i)}
            for i in range(len(showing.rounds))
        ]
        values = {"rounds": rounds, "choices": showing.choices, "label": _("The class's answers")}
        return [Card(f"{KEY}chart", "", [Widget("chart", "charts", values)])]

    def tally(self, rounds: Sequence[Answers], revealed: bool) -> dict[str, Any]:
        columns = [_column(answers) for answers in rounds]
        truth = self.marker.truth if revealed and self.marker.truth else ()
        chart: dict[str, object]
        if choices := len(self.marker.ask.choices):
            counts = [np.bincount(c.astype(int), minlength=choices + 1)[1:] for c in columns]
            chart = {"counts": [c.tolist() for c in counts], "truth": truth and [truth[0] - 1]}
        else:
            axis = NumberLine.around(np.concatenate(columns), truth)
            chart = {
                "counts": [axis.piles(column) for column in columns],
                "ticks": axis.ticks,
                "truth": truth and [float(axis.share(truth[0])), brief(truth[0], 4)],
            }
        return {"values": _counts(rounds, revealed), "chart": chart}


@dataclass(frozen=True)
class Alphas:
    marker: Marker
    batch: Batch
    span: tuple[float, float]  # of the axis of steps
    alone: ClassVar[bool] = True

    def panels(self, showing: Showing) -> list[Panel | Card]:
        needed = needed_panel(self.batch)
        # The marks that stand still. The rest would need the controls of the page that it is from.
        marks = [replace(m, when=None) for m in needed.marks if not isinstance(m.points, Live)]
        if not showing.revealed:
            # The whole curve would give the answer away. This is as much as the class has found.
            found = stack(setting("class_tried"), setting("class_needed"))
            marks = [Mark("path", found, "contour", width=3)]
        elif (truth := self.marker.truth) and truth[0] > 0:
            upright = [[truth[0], self.span[0]], [truth[0], self.span[1]]]
            label = f"α = {brief(truth[0], 4)}"
            marks.append(Mark("line", upright, "minimum", dashed=True, label=label))
        if (numbers := showing.scene.numbers).keys() >= {"alpha", "needed"}:
            alpha, steps = (constant(numbers[name].number.value) for name in ("alpha", "needed"))
            top = self.span[1] / 1.2
            here = stack(alpha, where(steps < top, where(steps < 1, 1, steps), top))
            marks.append(Mark("points", here, "hypothesis", symbol="ring", width=10))
        caption = _(
            "Each dot is one answer, and equal ones pile up. An α that diverges hangs from the top."
        )
        return [
            replace(
                needed,
                key=f"{KEY}{i}-needed",
                title=_title(showing, i, bool(self.marker.truth)),
                summary=_("The class's answers"),
                marks=[*marks, Mark("points", _points(i), _color(showing, i), width=7, crowd=True)],
                caption=caption,
            )
            for i in range(len(showing.rounds))
        ]

    def tally(self, rounds: Sequence[Answers], revealed: bool) -> dict[str, Any]:
        columns = [np.maximum(_column(answers), 1e-300) for answers in rounds]
        tried = np.unique(np.concatenate(columns))
        with np.errstate(all="ignore"):
            needed = np.maximum(self.batch.descent.steps_needed(tried), 1) if len(tried) else tried
        values, arrive = _counts(rounds, revealed), np.isfinite(needed)
        values |= {"class_tried": tried[arrive].tolist(), "class_needed": needed[arrive].tolist()}
        for i, alphas in enumerate(columns):
            heights = piled(alphas, needed[np.searchsorted(tried, alphas)], *self.span)
            values |= {f"class{i}_x": alphas.tolist(), f"class{i}_y": heights.tolist()}
        return {"values": values}


@dataclass(frozen=True)
class Lines:
    training: Training
    best: Sequence[float]
    alone: ClassVar[bool] = True

    def panels(self, showing: Showing) -> list[Panel | Card]:
        training, numbers = self.training, showing.scene.numbers
        if not numbers.keys() >= set(LINE):
            return []
        theta = stack(*(numbers[name].number.value for name in LINE))
        own = [p for p in showing.scene.panels if isinstance(p, Panel) and p.key == "line"]
        window, (left, right) = Window.around(training.summary.bowl()), scatter.span(training, 0)
        lines, maps = [], []
        for i in range(len(showing.rounds)):
            color, intercepts, slopes = (
                _color(showing, i),
                setting(f"class{i}_x"),
                setting(f"class{i}_y"),
            )
            start, end = (stack(x, intercepts + slopes * x) for x in (left, right))
            crowd = Mark("segments", start, color, end, width=2.2, opacity=0.55, crowd=True)
            # Over the class's lines, which would bury the figure's own dots.
            data = Mark("points", training.drawn, "ink", width=4, crowd=True)
            best = replace(scatter.best_line(training, np.array(self.best)), width=4)
            lines.append(
                replace(
                    scatter.line_panel(training, theta, crowd, data, best),
                    key=f"{KEY}{i}-line",
                    title=_title(showing, i, True),
                    handles=own[0].handles if own else (),
                )
            )
            dots = Mark("points", _points(i), color, width=6, opacity=0.9, crowd=True)
            mine = Mark("points", theta, "hypothesis", symbol="dot", width=6)
            contours = contour_panel(window, theta, [mine])
            title = _("One dot for each line")
            marks = [dots, *contours.marks]
            maps.append(replace(contours, key=f"{KEY}{i}-contour", title=title, marks=marks))
        return [*lines, *maps] if showing.revealed else without_answers([*lines, *maps])

    def tally(self, rounds: Sequence[Answers], revealed: bool) -> dict[str, Any]:
        values = _counts(rounds, revealed)
        for i, answers in enumerate(rounds):
            values |= {f"class{i}_{xy}": _column(answers, j).tolist() for j, xy in enumerate("xy")}
        return {"values": values}


def results_for(marker: Marker, page: Page) -> Results:
    """`page` is the one on which the question is asked."""
    if marker.training and marker.truth:
        return Lines(marker.training, marker.truth)
    asks_alpha = marker.ask.kind == "slider" and marker.ask.slider == "alpha"
    if asks_alpha and isinstance(page.view, LineRunSettings) and page.table and page.scene.panels:
        batch = Batch(page.view, page.table.training(page.view).summary)
        low, high = needed_panel(batch).figure["layout"]["yaxis"]["range"]
        return Alphas(marker, batch, (10**low, 10**high))
    return Chart(marker)
