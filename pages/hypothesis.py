"""Notation, and the hypothesis h(x) = θ₀ + θ₁x."""

from dataclasses import replace

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import formulas
from linreg_ui.parts.data_panel import best_line, formula, line_panel
from linreg_ui.parts.example import Example
from linreg_ui.parts.hand_fit import HandFit
from linreg_ui.stage import (
    Either,
    Field,
    Num,
    Row,
    Scene,
    Toggle,
    markup,
    say,
    setting,
    tex,
    wrap,
)
from linreg_ui.stage import table as lookup
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    training = table.training(view)
    fit, data = HandFit(view, training), training.summary
    example = Example(training, fit.theta)
    prediction, predicted = fit.prediction(setting("at"))
    marks = [
        fit.residuals(setting("squares"), squares=True),
        fit.residuals(setting("residuals")),
        replace(best_line(training), when=setting("reveal")),
        example.mark(),
        prediction,
    ]
    panel = replace(
        line_panel(training, fit.theta, *marks),
        handles=fit.line_handles(),
        picker=example.picker(view.row),
        wide=True,
    )
    best = say(
        "The best fit is {h}, with J = {cost}.",
        h=formula(lookup(fit.bowl.minimum)),
        cost=fit.bowl.floor,
    )
    squares = _("Squares") if fit.every == 1 else _("Squares (1 in {count})", count=fit.every)
    typical = float(f"{data.mean[0]:.2g}") if view.at is None else view.at
    return Scene(
        _("Drag the line's handles, or θ₀ and θ₁. How small can you make the squares?"),
        [panel],
        markup(
            '<b class="hypothesis">{h}</b> &emsp; <b class="residual">J = {cost}</b> &emsp; '
            '<span class="minimum">{best}</span>',
            h=formula(fit.theta),
            cost=fit.cost,
            best=Either(setting("reveal"), ["", best]),
        ),
        side=[
            *fit.sliders(),
            Row(
                [
                    Toggle("residuals", _("Residuals"), view.residuals, local=True),
                    Toggle("squares", squares, view.squares, local=True),
                    Toggle("reveal", _("Reveal"), view.reveal, local=True),
                ]
            ),
            Row(
                [
                    Field("at", _("Predict at x ="), typical, local=True),
                    markup("h = <b>{h}</b>", h=predicted),
                ]
            ),
            say(
                "The training set has <b>m = {m}</b> examples. Click a row or a point.",
                m=Num(data.m, style="count"),
            ),
            example.table(),
        ],
        footer=[
            wrap("formula", tex(formulas.COST), "=", fit.cost),
            wrap("formula", example.error()),
        ],
        folds=[formulas.why_two_m()],
        notices=training.notices,
    )
