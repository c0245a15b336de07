"""The cost J(θ₀, θ₁): one line is one point on a bowl."""

from dataclasses import replace

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import formulas
from linreg_ui.parts.bowl_panels import live_gradient, parabola_panel
from linreg_ui.parts.data_panel import formula, line_panel, scatter
from linreg_ui.parts.equal_axes import equal_axes
from linreg_ui.parts.hand_fit import HandFit
from linreg_ui.stage import (
    Scene,
    Toggle,
    grid,
    say,
    setting,
    tex,
    wrap,
)
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    training = table.training(view)
    fit = HandFit(view, training, view.origin)
    line = line_panel(training, fit.theta, fit.residuals())
    if view.origin:
        line = replace(line, figure=scatter(training, from_zero=True))
        panels = [line, parabola_panel(fit.window, setting("theta1"))]
    else:
        panels = [replace(line, handles=fit.line_handles()), *fit.on_the_bowl(view.equal)]
    gradient = live_gradient(fit.bowl, fit.free)
    rows = [
        (slider.label, fit.free.part(j), gradient.part(j), fit.bowl.minimum[j])
        for j, slider in enumerate(fit.sliders())
    ]
    return Scene(
        _("Drag θ₁ until the tangent is level.")
        if view.origin
        else _("Drag the point on the contours. Each point there is one line through the data."),
        panels,
        say(
            '<b class="hypothesis">{h}</b> costs <b>J = {cost}</b>. The minimum is {floor}.',
            h=formula(fit.theta),
            cost=fit.cost,
            floor=fit.bowl.floor,
        ),
        side=[
            *fit.sliders(),
            grid(["", _("now"), "∂J/∂θ", _("best")], rows, "numbers thetas"),
            Toggle("origin", _("Fix θ₀ at 0"), view.origin, sets={"theta0": None, "theta1": None}),
            *([] if view.origin else equal_axes(view, fit.bowl)),
            wrap("formula", tex(formulas.COST)),
        ],
        folds=[formulas.why_two_m()],
        notices=training.notices,
    )
