"""On a J that is not a bowl, the start decides where descent ends."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from linreg_core.descent import MAX_LOOP_STEPS, descend_at_each
from linreg_core.other_models import hills
from linreg_core.support.inputs import Floats
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures
from linreg_ui.plots.bowl import THETAS, minimum_mark, where_theta_is
from linreg_ui.plots.steps import StepAxis, cost_curve_panel
from linreg_ui.runs.live_run import ALPHA_STOP, STEP, LiveRun
from linreg_ui.runs.settings import StepSettings
from linreg_ui.runs.sliders import RunSliders
from linreg_ui.runs.stops import alpha_stops
from linreg_ui.settings import Number, count, entry
from linreg_ui.stage import (
    POINTER,
    Answer,
    Either,
    Handle,
    Live,
    Mark,
    Named,
    Num,
    Panel,
    Scene,
    Task,
    Words,
    constant,
    headline,
    say,
    where,
    wrap,
)

TOP = 4.3  # just above the highest J on the map


@dataclass(frozen=True)
class Settings(StepSettings):
    steps: int | None = entry(count(1, MAX_LOOP_STEPS))
    place: tuple[float, ...] = entry(Number(-hills.EDGE, hills.EDGE), (-2.8, 0.9), most=2)


@cache
def landscape() -> tuple[figures.Spec, figures.Spec]:
    """As contours and as a surface."""
    along = np.linspace(-hills.EDGE, hills.EDGE, 41, dtype=np.float32)
    heights = hills.cost(np.stack(np.meshgrid(along, along), axis=-1)).astype(np.float32)
    contours = {
        "type": "contour",
        "x": along,
        "y": along,
        "z": heights,
        "colorscale": [[0, "band0"], [1, "paper"]],
        "ncontours": 16,
        "line": {"color": "contour", "width": 1},
        "showscale": False,
        "hovertemplate": "J = %{z:.3g}<extra></extra>",
    }
    return contours, figures.surface(*np.meshgrid(along, along), heights)


def panels(run: LiveRun, start: Floats, ks: np.ndarray) -> list[Panel]:
    (contours, surface), minima = landscape(), hills.minima()
    side, names, lows = (-hills.EDGE, hills.EDGE), [*map(symbols, THETAS)], hills.cost(minima)
    x, y = (figures.axis(name, side, showgrid=False, constrain="domain") for name in names)
    flat = figures.plane(x, y, [contours], equal=True)
    space = figures.space((*names, "J"), [side, side, (0, TOP)], [surface], eye=(0.45, -1.35, 1.85))
    handle = Handle(_("Start point"), constant(start), {"place": POINTER}, "path", 3, eager=True)
    on_map = [
        *map(minimum_mark, minima, [_("global"), _("local"), _("local")]),
        *run.marks(run.thetas),
        Mark("points", start, "path", label=_("start")),
    ]
    on_surface = [minimum_mark(np.column_stack([minima, lows])), *run.marks(run.in_space)]
    summary = where_theta_is(run.theta, run.cost)
    return [
        Panel("contour", _("Contours of J"), flat, summary, on_map, [handle], tall=True),
        Panel("surface", _("Surface of J"), space, summary, on_surface),
        cost_curve_panel(StepAxis.of(ks), run, float(lows[0]), TOP / 1.2),
    ]


def sentence(ending: Live, said: dict[str, Num]) -> Words:
    now = say("J = {cost} at step {step}.", cost=said["cost"], step=said["step"])
    settled = say("settled at step {k}, with J = {cost}.", k=said["settled"], cost=said["cost"])
    stuck = say(
        "{settled} The slope is 0, yet J = {best} exists.", settled=settled, best=said["minimum"]
    )
    sentences = [
        headline("minimum", _("✓ Global minimum:"), settled),
        headline("path", _("Local minimum:"), stuck),
        headline("hypothesis", _("On its way:"), now),
        headline(
            "path", _("Bouncing:"), say("steps overshoot the hollows, so J goes up and down.")
        ),
        headline("divergence", _("✕ Diverges:"), say("the path leaves the map.")),
    ]
    return Answer(Either(ending, sentences), now)


def scene(view: Settings, _table: Dataset) -> Scene:
    sliders = RunSliders.of(view, alpha_stops(hills.TYPICAL_LIMIT), 0.1, 100, most=60)
    start = np.array(view.place)
    paths = descend_at_each(hills.gradient, start, sliders.alphas, sliders.steps)
    endings, settling = hills.endings(paths)
    run = LiveRun.from_loop(
        paths[:, sliders.ks], hills.cost(paths[:, sliders.ks]), endings == hills.LOST
    )
    last, settled = constant(endings)[ALPHA_STOP], constant(settling)[ALPHA_STOP]
    ending = where((last < hills.MOVING) & (settled > STEP), hills.MOVING, last)
    numbers = {
        "step": Named(_("Step"), Num(STEP, style="count")),
        "cost": Named(_("J at this step"), Num(run.cost, 3)),
        "settled": Named(_("The step at which it settles"), Num(settled, style="count")),
        "minimum": Named(_("The minimum of J"), Num(hills.cost(hills.minima()[0]), 3)),
    }
    why = say(
        "<b>Linear regression never does this.</b> Its J is a bowl with one hollow, so every "
        "start leads to the same minimum."
    )
    return Scene(
        say(
            "This J is not a bowl: it has three hollows. With small steps descent only goes "
            "downhill, so it "
            "stops in the first hollow that it reaches, which need not be the deepest."
        ),
        panels(run, start, sliders.ks),
        sentence(ending, {name: named.number for name, named in numbers.items()}),
        side=[
            sliders.alpha_slider(),
            sliders.step_slider(),
            sliders.steps_field(),
            wrap("muted", why),
        ],
        tasks=[
            Task(
                "minima/global",
                say("Drag the start until descent ends in the deepest hollow."),
                ending.equals(hills.GLOBAL),
            ),
            Task(
                "minima/bounce",
                say("Raise α until the steps bounce over the hollows."),
                ending >= hills.BOUNCING,
            ),
        ],
        numbers=numbers,
    )
