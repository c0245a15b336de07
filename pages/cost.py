"""The cost J(θ₀, θ₁): one line is one point on a bowl."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import formulas
from linreg_ui.plots.bowl import contour_panel, equal_axes, parabola_panel, surface_panel
from linreg_ui.plots.hand_line import HandLine, LineSettings
from linreg_ui.plots.scatter import best_line, ends, formula, line_panel
from linreg_ui.plots.window import CIRCLE
from linreg_ui.settings import entry, flag
from linreg_ui.stage import (
    POINTER,
    Answer,
    Button,
    Fold,
    Item,
    Mark,
    Named,
    Num,
    Panel,
    Readout,
    Scene,
    Task,
    Toggle,
    grid,
    markup,
    say,
    setting,
    stack,
    tex,
    wrap,
)

TWIN = setting("twin")


@dataclass(frozen=True)
class Settings(LineSettings):
    origin: bool = entry(flag, False)
    reveal: bool = entry(flag, False)
    twin: bool = entry(flag, False)
    equal: bool = entry(flag, False)


def downhill(line: HandLine, equal: bool) -> Mark:
    """The steepest way down as the axes are drawn. It shrinks with the slope."""
    stretch = np.ones(2) if equal else line.window.half
    steepest = np.linalg.norm(line.bowl.factor * stretch, 2) ** 2
    tip = line.theta - line.bowl.gradient(line.theta) * (stretch**2 / steepest)
    return Mark("arrow", line.theta, "path", tip, label=_("downhill"), width=3)


def bowl_panels(line: HandLine, equal: bool) -> list[Panel]:
    """θ as a line, and as a point on the contours and the surface. Its twin has the same J."""
    theta, window = line.theta, line.window
    twin, same = 2 * window.centre - theta, _("same J")
    contour = window.centre + line.bowl.misses(theta).length() * (CIRCLE @ window.semi_axes)
    on_map = [
        Mark("path", contour, "hypothesis", width=2, label=markup("J = {J}", J=Num(line.cost, 3))),
        Mark("points", twin, "hypothesis", when=TWIN, symbol="ring", width=6, label=same),
        downhill(line, equal),
        Mark("points", theta, "hypothesis", symbol="dot", width=6),
    ]
    # On equal axes a pixel can be worth far more than a slider's whole range.
    within = POINTER.clip(window.centre - window.half, window.centre + window.half)
    handle = line.handle(symbols("(θ₀, θ₁)"), theta, within)
    foot, top = (stack(theta.part(0), theta.part(1), z) for z in (line.bowl.floor, line.cost))
    raised = [
        Mark("segments", foot, "hypothesis", top, width=1.5, dashed=True),
        Mark("points", top, "hypothesis", symbol="dot", width=6.5),
    ]
    best = replace(best_line(line.training), when=setting("reveal"))
    other = Mark(
        "line", ends(line.training, twin), "hypothesis", when=TWIN, dashed=True, label=same
    )
    return [
        replace(
            line_panel(line.training, theta, line.residuals(), other, best),
            handles=line.line_handles(),
        ),
        replace(
            contour_panel(window, theta, on_map, [handle], equal=equal), tall=True, include=[theta]
        ),
        surface_panel(window, theta, raised),
    ]


def slopes(line: HandLine) -> tuple[Readout, dict[str, Named]]:
    gradient, rows, numbers = line.bowl.gradient(line.free), [], {}
    for j, key in enumerate(line.keys):
        name, slope = symbols(sub("θ", int(key[-1]))), Num(gradient.part(j), 3)
        rows.append((name, line.free.part(j), slope, Answer(Num(line.bowl.minimum[j]), "?")))
        numbers[f"slope{key[-1]}"] = Named(f"∂J/∂{name}", slope)
    body = grid(["", _("now"), _("slope of J"), _("best fit")], rows, "numbers thetas")
    return Readout("slopes", _("The slopes of J"), body), numbers


def scene(view: Settings, table: Dataset) -> Scene:
    training = table.training(view)
    line = HandLine(view, training, view.origin)
    readout, numbers = slopes(line)
    near = line.cost <= 1.05 * line.bowl.floor + 1e3 * training.summary.tolerance
    if view.origin:
        intro = say(
            "With θ₀ fixed at 0, each slope θ₁ is one line and has one J. Together they make a "
            "parabola, whose tangent is level at the best θ₁."
        )
        panels = [
            line_panel(training, line.theta, line.residuals(), from_zero="xy"),
            replace(
                parabola_panel(line.window, setting("theta1")),
                include=[stack(setting("theta1"), line.cost)],
            ),
        ]
        tasks = [
            Task(
                "cost/steep",
                say("Drag θ₁ past the bottom: the slope changes sign."),
                line.free[0] > line.best[1] + line.window.half[0] / 5,
            ),
            Task("cost/level", say("Drag θ₁ until the tangent is level."), near),
        ]
        more: list[Item] = []
    else:
        intro = say(
            "Each line is one point (θ₀, θ₁) on the map, and J is the height of the bowl there. A "
            "contour joins lines that fit equally badly; the smaller the ring, the lower J."
        )
        panels = bowl_panels(line, view.equal)
        tasks = [
            Task(
                "cost/twin",
                say("Tick “Another line with the same J”: both lie on one contour."),
                TWIN,
            ),
            Task(
                "cost/down", say("Drag the point to the middle, and watch its arrow shrink."), near
            ),
        ]
        more = [
            Toggle("twin", _("Another line with the same J"), view.twin, local=True),
            Toggle("reveal", _("Best fit"), view.reveal, local=True, answer=True),
            Fold(_("More"), equal_axes(view.equal, line.window)),
        ]
    lowest = say("The minimum is {floor}.", floor=line.bowl.floor)
    best = dict(zip(line.keys, line.bowl.minimum.tolist(), strict=True))
    return Scene(
        intro,
        panels,
        say(
            '<b class="hypothesis">{h}</b> costs <b>J = {cost}</b>. {minimum}',
            h=formula(line.theta, training.summary),
            cost=line.cost,
            minimum=Answer(lowest),
        ),
        side=[
            *line.sliders(),
            readout,
            Button("to-minimum", _("Go to the minimum"), best, local=True, answer=True),
            Toggle("origin", _("Fix θ₀ at 0"), view.origin),
            *more,
        ],
        footer=[Readout("formula", _("The formula of J"), wrap("formula", tex(formulas.COST)))],
        tasks=tasks,
        folds=[formulas.why_two_m()],
        notices=training.notices,
        numbers=line.numbers | numbers,
    )
