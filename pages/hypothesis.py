"""Notation, and the hypothesis h(x) = θ₀ + θ₁x."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.support.numerals import typical
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures, formulas
from linreg_ui.plots.challenge import challenge
from linreg_ui.plots.hand_line import HandLine, LineSettings
from linreg_ui.plots.scatter import best_line, formula, line_panel, span
from linreg_ui.settings import ANY, count, entry, flag
from linreg_ui.stage import (
    Answer,
    Either,
    Field,
    Live,
    Mark,
    Named,
    Num,
    Picker,
    Readout,
    Row,
    Rows,
    Scene,
    Task,
    Toggle,
    Words,
    constant,
    markup,
    say,
    setting,
    stack,
    tex,
    wrap,
)

MOST_SQUARES = 60  # more would be one dark smear
CLOSE = 1.05  # times the minimum of J: a line that is nearly the best
ROW = setting("row")


@dataclass(frozen=True)
class Settings(LineSettings):
    row: int = entry(count(0, 1_000_000), 0, tied=True)
    at: float | None = entry(ANY, tied=True)
    residuals: bool = entry(flag, True)
    squares: bool = entry(flag, False)
    parts: bool = entry(flag, True)
    reveal: bool = entry(flag, False)
    goal: bool = entry(flag, False)


def intercept_and_slope(line: HandLine) -> list[Mark]:
    """θ₀ where the line meets x = 0, and θ₁ as a step across and a step up."""
    low, high = span(line.training, 0, from_zero=True)
    ticks = [at for at, _text in figures.round_ticks((low, high))]
    across, theta = (ticks[1] - ticks[0]) / 2, line.theta
    left = low + 0.8 * (high - low) - across
    foot, rise = theta @ np.array([1, left]), theta.part(1) * across
    corner = stack(left + across, foot)
    intercept = say("intercept θ₀ = {value}", value=theta.part(0))
    climb = markup("θ₁ × {across} = {rise}", across=across, rise=Num(rise, 3))
    return [
        Mark("line", [[0, 0], [0, 1]], "contour", width=1),
        Mark("points", stack(0, theta.part(0)), "path", symbol="dot", width=6, label=intercept),
        Mark("segments", stack(left, foot), "path", corner, label=markup("{x}", x=across)),
        Mark("segments", corner, "path", stack(left + across, foot + rise), label=climb),
    ]


def errors(line: HandLine) -> list[Mark]:
    """Each as a segment, and as a square: that of the chosen example, or all."""
    points, fitted = constant(line.training.drawn), line.fitted
    some = line.training.drawn[:: -(-len(line.training.drawn) // MOST_SQUARES)]
    on_line = stack(some[:, 0], line.theta.part(0) + line.theta.part(1) * some[:, 0])
    shown = setting("residuals")
    return [
        Mark("squares", some, "residual", on_line, when=setting("squares"), width=1, opacity=0),
        Mark("squares", points[ROW], "residual", fitted[ROW], when=shown, width=1, opacity=0.25),
        line.residuals(shown),
    ]


def examples(line: HandLine) -> tuple[Rows, Live]:
    """The table from which J can be checked by hand, and its cells."""
    training = line.training
    (x, y), h = training.drawn.T, line.fitted.part(1)
    error = np.where(abs(h - y) < 1e-13 * np.abs(y).max(), 0, h - y)
    cells = stack(training.drawn_rows + 1, x, y, h, error, error**2)
    header = ["i", "x", "y", symbols("h(x)"), _("error"), _("error²")]
    total: list[Words] = ["Σ", "", "", "", "", Num(line.cost * (2 * training.summary.m))]
    return Rows("row", _("The training examples"), header, cells, [7, 6, 6, 4, 3, 4], total), cells


def scene(view: Settings, dataset: Dataset) -> Scene:
    training = dataset.training(view)
    line, data = HandLine(view, training), training.summary
    rows, cells = examples(line)
    chosen, at = cells[ROW], setting("at")
    predicted = line.theta @ stack(1, at)
    numbers = line.numbers | {
        "i": Named(_("The chosen example's number"), Num(chosen[0], style="count")),
        "x": Named(_("Its x"), Num(chosen[1], 6)),
        "y": Named(_("Its y"), Num(chosen[2], 6)),
        "error": Named(_("Its error"), Num(chosen[4], 3)),
        "prediction": Named(_("The prediction"), Num(predicted)),
    }
    said = {name: named.number for name, named in numbers.items()}
    example = markup("i = {i}", i=said["i"])
    usual = typical(data.mean[0], data.deviation[0])
    marks = [
        *errors(line),
        *(replace(mark, when=setting("parts")) for mark in intercept_and_slope(line)),
        replace(best_line(training), when=setting("reveal")),
        Mark("points", chosen[..., 1:3], "residual", symbol="ring", width=8, label=example),
        Mark(
            "points",
            stack(at, predicted),
            "ink",
            when=~at.equals(usual),
            symbol="square",
            width=5,
            label=markup("h({x})", x=at),
        ),
    ]
    row = min(view.row, len(training.drawn) - 1)
    panel = replace(
        line_panel(training, line.theta, *marks, from_zero="xy"),
        handles=line.line_handles(),
        picker=Picker("row", row, constant(training.drawn)),
    )
    best = say(
        "The best fit is {h}, with J = {cost}.",
        h=formula(constant(line.best), data),
        cost=said["minimum"],
    )
    close = line.cost <= CLOSE * line.bowl.floor + data.tolerance
    sum_up = markup(
        "= {total} / (2 × {m}) = <b>{cost}</b>", total=rows.last[-1], m=said["m"], cost=said["cost"]
    )
    below = say("That is J ≤ {target}.", target=Num(CLOSE * line.bowl.floor, 4))
    aim = say("Drag the line until J is within 5% of its minimum. {below}", below=Answer(below))
    return Scene(
        say(
            "Each dot is one of m examples. The hypothesis h(x) = θ₀ + θ₁x is a line that predicts "
            "y from x. An error is the line's height minus a dot's, and J sums up their squares."
        ),
        [panel],
        markup(
            '<b class="hypothesis">{h}</b> &emsp; <b class="residual">J = {cost}</b> &emsp; '
            '<span class="minimum">{best}</span>',
            h=formula(line.theta, data),
            cost=said["cost"],
            best=Answer(Either(setting("reveal"), ["", best])),
        ),
        side=[
            *line.sliders(),
            Row(
                [
                    Toggle("residuals", _("Errors"), view.residuals, local=True),
                    Toggle("squares", _("All squares"), view.squares, local=True),
                    Toggle("parts", _("Intercept and slope"), view.parts, local=True),
                    Toggle("reveal", _("Best fit"), view.reveal, local=True, answer=True),
                ]
            ),
            Row(
                [
                    Field(
                        "at",
                        _("Predict at x ="),
                        usual if view.at is None else view.at,
                        local=True,
                    ),
                    Readout(
                        "prediction",
                        _("The prediction"),
                        markup("h = <b>{h}</b>", h=said["prediction"]),
                    ),
                ]
            ),
            rows,
        ],
        footer=[
            Readout("sum", _("J, worked out"), wrap("formula", tex(formulas.COST), sum_up)),
            *[challenge(Task("challenge/fit", aim, close))] * view.goal,
        ],
        tasks=[
            Task("hypothesis/row", say("Tap a dot, and find its error in the table."), ROW > 0),
            Task("hypothesis/fit", aim, close),
        ],
        folds=[formulas.why_two_m()],
        notices=training.notices,
        numbers=numbers,
    )
