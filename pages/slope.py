"""Descent in one parameter: the slope's sign chooses the direction, and its size the step."""

from dataclasses import dataclass, replace

from linreg_core.exact.closed_form import Descent
from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots.bowl import parabola_panel
from linreg_ui.plots.scatter import line_panel
from linreg_ui.plots.window import Window
from linreg_ui.runs import stops
from linreg_ui.runs.live_run import ALPHA, GLIDE, STEP, LiveRun
from linreg_ui.runs.settings import StepSettings
from linreg_ui.runs.sliders import RunSliders
from linreg_ui.settings import ANY, POSITIVE, View, count, entry
from linreg_ui.stage import (
    POINTER,
    Answer,
    Button,
    Either,
    Handle,
    Live,
    Mark,
    Named,
    Num,
    Readout,
    Row,
    Scene,
    Slider,
    Task,
    Words,
    constant,
    headline,
    markup,
    say,
    setting,
    stack,
    where,
    wrap,
)

STEPS = 20
NUMBERED = 4


@dataclass(frozen=True)
class Settings(View):
    theta1: float | None = entry(ANY, tied=True)  # at step 0
    alpha: float | None = entry(POSITIVE, tied=True)
    step: int = entry(count(0, STEPS), 0)


def next_step(descent: Descent, gradient: Live, slope: Num) -> Words:
    """What the slope at this step tells descent to do."""
    sign = where(gradient > 0, 1, where(gradient < 0, 0, 2))
    direction = [
        say("The slope {slope} is negative, so the next step goes right.", slope=slope),
        say("The slope {slope} is positive, so the next step goes left.", slope=slope),
        say("The slope is 0, so θ₁ stays where it is."),
    ]
    size: list[Words] = [
        "",
        headline("path", _("It overshoots,"), _("but by less each time.")),
        headline("divergence", _("It overshoots,"), _("and by more each time.")),
        headline("divergence", _("It overshoots,"), _("and by the same each time.")),
    ]
    kind = descent.zigzags(ALPHA) + descent.diverges(ALPHA) + descent.bounces(ALPHA)
    whole = markup(
        "{way} {size}", way=Either(sign, direction), size=Either(kind * (sign < 2), size)
    )
    return Answer(whole, say("The slope is {slope}.", slope=slope))


def scene(view: Settings, table: Dataset) -> Scene:
    training = table.training(view)
    bowl = training.summary.bowl().holding_theta0(0)
    if bowl.singular:
        raise DataError("x is 0 in every row, so J does not depend on θ₁.")
    window = Window.around(bowl)
    start = (
        float(f"{2 * bowl.minimum[0] or window.half[0]:.2g}")
        if view.theta1 is None
        else view.theta1
    )
    descent = Descent.of(bowl, stack(setting("theta1")), training.summary.tolerance)
    limit, chosen = bowl.alpha_limit, StepSettings(alpha=view.alpha, step=view.step)
    alphas = stops.alpha_stops(limit)
    sliders = RunSliders.of(
        chosen, alphas[(alphas > limit / 50) & (alphas < 3 * limit)], limit / 4.3, STEPS
    )
    run = LiveRun.exact(descent, sliders.ks)

    theta, gradient = run.theta.part(0), bowl.gradient(run.theta).part(0)
    slope = Num(gradient, 3)
    numbers = {
        "alpha": Named(_("Learning rate α"), Num(ALPHA, 6)),
        "step": Named(_("Step"), Num(STEP, style="count")),
        "theta1": Named(symbols("θ₁"), Num(theta, 4)),
        "slope": Named(_("The slope of J"), slope),
        "next": Named(_("θ₁ after the next step"), Num(descent.thetas(ALPHA, STEP + 1).part(0), 4)),
        "limit": Named(_("The limit of α"), Num(limit, 3)),
    }
    said = {name: named.number for name, named in numbers.items()}
    points = stack(run.thetas.part(0), run.costs)
    hops = Mark("path", points, run.color, upto=GLIDE, symbol="dot", numbered=constant(NUMBERED))
    handle = Handle(_("Start point"), points[0], {"theta1": POINTER.part(0)}, "path", 3)
    parabola = replace(
        parabola_panel(window, run.moving.part(0), hops),
        handles=[handle],
        include=run.last_hops(points),
    )
    arithmetic = markup(
        "θ₁ := θ₁ − α × {word} = {theta} − {alpha} × {slope} = <b>{next}</b>",
        word=_("slope"),
        theta=said["theta1"],
        alpha=said["alpha"],
        slope=replace(slope, style="factor"),
        next=Answer(said["next"], "?"),
    )
    buttons = [
        Button(
            "take",
            _("Take a step"),
            {"step": STEP + 1},
            when=STEP < STEPS,
            local=True,
            primary=True,
        ),
        Button("again", _("Start again"), {"step": 0}, when=STEP > 0, local=True),
    ]
    span = stops.slider_span(*window.span(0))
    return Scene(
        say(
            "With θ₀ fixed at 0, J is a parabola in θ₁. Descent measures the slope of the tangent, "
            "and takes away α times that. Near the bottom the slope is small, so the steps shrink."
        ),
        [
            parabola,
            line_panel(
                training, stack(0, theta), moving=stack(0, run.moving.part(0)), from_zero="xy"
            ),
        ],
        next_step(descent, gradient, slope),
        side=[
            Row(buttons),
            sliders.alpha_slider([(limit, _("limit"), "divergence")]),
            replace(sliders.step_slider(), player=1.2),
            Slider("theta1", _("θ₁ at the start"), start, span=span, typed=True),
        ],
        footer=[
            Readout("worked", _("The next step, worked out"), wrap("formula large", arithmetic))
        ],
        tasks=[
            Task(
                "slope/shrink",
                say("Take four steps: each is shorter than the last."),
                (STEP >= 4) & ~run.diverges,
            ),
            Task(
                "slope/overshoot",
                say("Raise α until a step overshoots the minimum."),
                (STEP > 0) & descent.zigzags(ALPHA),
            ),
        ],
        notices=[*map(_, training.left_out)],
        numbers=numbers,
    )
