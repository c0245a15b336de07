"""Designing features: powers, a square root, or a product of two."""

from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import _
from linreg_ui.parts import curve_panels as panels
from linreg_ui.parts.curves import DEGREES, CurveRuns, ExactCurves
from linreg_ui.parts.switches import scaling_slider
from linreg_ui.parts.verdict import sweep_verdict
from linreg_ui.stage import Choice, Scene, Slider, Tick, say, wrap
from linreg_ui.state import View


def models(view: View) -> Choice:
    options = [
        ("powers", _("Powers of x")),
        ("root", _("x and √x")),
        ("product", _("Build a feature")),
    ]
    return Choice("model", _("Features"), view.model, options)


def product(view: View, table: Dataset) -> Scene:
    names = table.candidates(view)
    usual = ["frontage", "depth"] if {"frontage", "depth"} <= set(names) else (names * 2)[:2]
    chosen = [view.first or usual[0], view.second or usual[1]]
    pair = table.training(view, chosen)
    plots, cost = panels.product_panels(pair)
    options = [(name, spoken(table.units, name)) for name in table.numeric]
    return Scene(
        _("A feature that you build can beat the two that it is built from."),
        plots,
        say(
            "Their product alone gives <b>J = {product}</b>. The two as separate features give "
            "<b>J = {pair}</b>.",
            product=cost,
            pair=pair.summary.bowl().floor,
        ),
        side=[
            models(view),
            Choice("first", _("Multiply"), chosen[0], options, "menu"),
            Choice("second", _("by"), chosen[1], options, "menu"),
        ],
        notices=pair.notices,
    )


def scene(view: View, table: Dataset) -> Scene:
    if view.model == "product":
        return product(view, table)
    training, powers = table.training(view), view.model == "powers"
    ticks = [Tick(i, str(degree)) for i, degree in enumerate(DEGREES)]
    degree = [Slider("degree", _("Degree"), view.degree, DEGREES, ticks=ticks)] if powers else []
    try:
        runs = CurveRuns(view, training)
    except DataError as error:
        return Scene("", side=[models(view), *degree], notices=[_(error.message)])
    exact = training.memo("curves", lambda: ExactCurves.of(training)) if powers else None
    cost = panels.cost_panel(runs)
    return Scene(
        _("Drag Degree. Watch the curve beyond the data, and the cost on rows held out.")
        if powers
        else _("Unlike the quadratic, a square root can keep rising while it flattens."),
        [
            panels.curve_panel(training, runs, exact),
            *([panels.overfit_panel(exact), cost] if exact else [cost]),
        ],
        sweep_verdict(runs.sweep),
        side=[
            models(view),
            *degree,
            runs.sweep.alpha_slider(),
            runs.sweep.plan.step_slider(),
            scaling_slider(view, runs.scaling),
            runs.sweep.settings(),
            panels.range_table(runs),
        ],
        footer=[wrap("formula", panels.raw_note(runs))],
        notices=[*map(_, (*training.left_out, *runs.data.notes))],
        recipe=runs.recipe,
    )
