"""A first taste of α, and the way to every topic."""

from dataclasses import replace

from linreg_ui import lecture
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts.run_panels import Problem, StepAxis, run_cost_panel
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.verdict import sweep_verdict
from linreg_ui.stage import Item, Scene, Text, markup, wrap
from linreg_ui.state import View
from linreg_ui.topics import LESSONS, OWN_DATA


def link(address: str, title: str) -> Text:
    return markup(f'<a href="{address}">{{title}}</a>', title=title)


def contents(view: View) -> list[Item]:
    items = {f"t{i}": link(topic.path, _(topic.title)) for i, topic in enumerate(LESSONS)}
    rows = "".join(f"<li>{{{name}}}</li>" for name in items)
    return [
        markup(f'<ol class="topics">{rows}</ol>', **items),
        wrap(
            "row",
            link(lecture.address(view, 1), _("Start the guided lecture")),
            link(OWN_DATA.path, _("Bring your own data")),
        ),
    ]


def scene(view: View, table: Dataset) -> Scene:
    problem = Problem(view, table.training(view))
    sweep = Sweep(view, problem.descent)
    track = sweep.track
    cost = run_cost_panel(StepAxis.of(sweep.plan.ks), track, problem.descent)
    return Scene(
        _(
            "Linear regression by gradient descent. Drag α: watch it crawl, converge, zigzag and "
            "blow up."
        ),
        [replace(problem.contour(track), tall=True), problem.line(track), cost],
        sweep_verdict(sweep),
        side=[
            sweep.alpha_slider(),
            sweep.plan.step_slider(),
            *([] if view.exported else contents(view)),
        ],
        notices=problem.training.notices,
        recipe=problem.recipe(sweep.plan),
        title="Linreg Lab",
    )
