"""Descent on a cost with several minima."""

from functools import cache

import numpy as np

from linreg_core.loop import descend
from linreg_core.other_models import hills
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.bowl_panels import THETAS, minimum_mark
from linreg_ui.parts.plan import Plan, for_the_loop
from linreg_ui.parts.run_panels import StepAxis, cost_panel
from linreg_ui.parts.track import ALPHA, Track, run_color
from linreg_ui.parts.verdict import headline
from linreg_ui.stage import POINTER, Either, Handle, Mark, Num, Panel, say, table
from linreg_ui.stage.scene import Figure
from linreg_ui.state import View

START = (-2.8, 0.9)
TOP = 4.3  # just above the highest J on the map


@cache
def _figures() -> tuple[Figure, Figure]:
    along = np.linspace(-hills.EDGE, hills.EDGE, 41)
    heights = hills.cost(np.stack(np.meshgrid(along, along), axis=-1)).astype(np.float32)
    side = (-hills.EDGE, hills.EDGE)
    x, y = (figures.axis(name, side, showgrid=False) for name in THETAS)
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
    fitted = {"constrain": "domain"}
    surface = figures.surface(*np.meshgrid(along, along), heights)
    space = figures.space(
        (*THETAS, "J"), [side, side, (0, TOP)], [surface], eye=(0.45, -1.35, 1.85)
    )
    return figures.plane(x | fitted, y | fitted, [contours], equal=True), space


class Hike:
    """The loop, run for every α at once."""

    def __init__(self, view: View) -> None:
        self.plan = plan = Plan.of(for_the_loop(view), hills.TYPICAL_LIMIT, 0.1, 100, numbers=2)
        self.start = np.array(view.place or START)
        starts = np.tile(self.start, (len(plan.alphas), 1))
        paths = descend(hills.gradient, starts, plan.alphas[:, None], plan.steps)
        self.endings, self.settled = hills.endings(paths)
        self.final_costs = hills.cost(paths[:, -1])
        with np.errstate(over="ignore"):
            drawn = [
                table(v.astype(np.float32))[ALPHA]
                for v in (paths[:, plan.ks], hills.cost(paths[:, plan.ks]))
            ]
        self.track = Track(drawn[0], drawn[1], run_color(table(self.endings == hills.LOST)[ALPHA]))

    def verdict(self) -> Either:
        k, cost = (
            Num(table(self.settled)[ALPHA], style="count"),
            Num(table(self.final_costs)[ALPHA], 3),
        )
        best = Num(hills.cost(hills.minima()[0]), 3)
        sentences = [
            (
                "minimum",
                _("✓ Global minimum:"),
                say("settled at step {k}, with J = {cost}.", k=k, cost=cost),
            ),
            (
                "path",
                _("Local minimum:"),
                say(
                    "settled at step {k}, with J = {cost}. The slope is 0, yet J = {best} exists.",
                    k=k,
                    cost=cost,
                    best=best,
                ),
            ),
            (
                "path",
                _("Slow:"),
                say("at the last step J = {cost}, and it has not reached a minimum.", cost=cost),
            ),
            ("path", _("Bouncing:"), say("steps overshoot the hollows, so J goes up and down.")),
            ("divergence", _("✕ Diverged:"), say("the path has left the map.")),
        ]
        return Either(table(self.endings)[ALPHA], [headline(*sentence) for sentence in sentences])

    def panels(self) -> list[Panel]:
        (flat, space), track, minima = _figures(), self.track, hills.minima()
        lows = hills.cost(minima)
        names = [_("global"), _("local"), _("local")]
        summary = say(
            "θ is at ({a}, {b}), where J = {cost}.",
            a=track.theta.part(0),
            b=track.theta.part(1),
            cost=track.cost,
        )
        handle = Handle(
            _("Start point"), table(self.start), {"place": POINTER}, "path", 3, eager=True
        )
        on_map = [*map(minimum_mark, minima, names), *track.marks(track.thetas)]
        on_surface: list[Mark] = [
            minimum_mark(np.column_stack([minima, lows])),
            *track.marks(track.in_space),
        ]
        curve = cost_panel(StepAxis.of(self.plan.ks), track, float(lows[0]), TOP / 1.2)
        return [
            Panel("contour", _("Contours of J"), flat, summary, on_map, [handle]),
            Panel("surface", _("Surface of J"), space, summary, on_surface, tall=True),
            curve,
        ]
