"""Gradient descent against the normal equation: their merits, and how their work grows with n."""

import numpy as np

from linreg_core.normal import break_even, operations
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.stage import (
    Answer,
    Card,
    Mark,
    Named,
    Num,
    Panel,
    Scene,
    Slider,
    constant,
    grid,
    markup,
    position,
    say,
    setting,
    stack,
)

FEATURES = np.geomspace(1, 1e6, 37)


def merits() -> Card:
    rows = [
        ("α", _("must be chosen"), _("none")),
        (_("Steps"), _("many"), _("none")),
        (_("Scaling"), _("matters a great deal"), _("not needed")),
        (_("Work"), _("about 4 × m × n a step"), _("about m × n² + ⅔ n³, once")),
        (_("Large n"), _("still works"), _("too slow")),
        (_("Other models"), _("works for most"), _("linear regression only")),
    ]
    return Card(
        "merits",
        _("Which method?"),
        [grid(["", _("Gradient descent"), _("The normal equation")], rows, "prose")],
        answer=True,
    )


def methods_scene(chosen_rows: int, chosen_passes: int) -> Scene:
    round_counts = [digits * 10**power for power in range(1, 6) for digits in (1, 2.5, 5)]
    rows, passes = (np.union1d([*round_counts, 10**6], v) for v in (chosen_rows, chosen_passes))
    m, k = position("rows"), position("passes")
    solving, descending = operations(rows[:, None, None], FEATURES, passes[:, None])
    crossings = break_even(rows[:, None], passes)
    crossing = np.stack([crossings, operations(rows[:, None], crossings, passes)[1]], axis=-1)
    n = Num(constant(np.round(crossings))[m][k], style="count")
    normal, descent = (
        stack(FEATURES, constant(solving)[m][0]),
        stack(FEATURES, constant(descending)[m][k]),
    )
    marks = [
        Mark(
            "path",
            normal,
            "minimum",
            width=3.5,
            label=_("The normal equation"),
            label_at=normal[3],
            answer=True,
        ),
        Mark("path", descent, "path", width=3.5, label=_("Gradient descent"), label_at=descent[0]),
        Mark(
            "points",
            constant(crossing)[m][k],
            "ink",
            symbol="ring",
            width=7,
            label=markup("n = {n}", n=n),
            answer=True,
        ),
    ]
    figure = figures.plane(
        figures.axis(_("number of features n"), (1, 1e6), log=True),
        figures.axis(_("operations"), (10, 1e19), log=True),
    )
    verdict = say("Descent does less work from about <b>n = {n}</b> features.", n=Answer(n, "?"))
    sliders = [
        Slider(key, label, value, stops.tolist(), shown=Num(setting(key), style="count"))
        for key, label, value, stops in (
            ("rows", _("Rows m"), chosen_rows, rows),
            ("passes", _("Steps of descent"), chosen_passes, passes),
        )
    ]
    return Scene(
        say(
            "The normal equation's work grows as n³, and descent's only as n. Drag the sliders to "
            "move the point where the two cross."
        ),
        [Panel("operations", _("Work against n"), figure, verdict, marks), merits()],
        verdict,
        side=sliders,
        uses_table=False,
        numbers={"crossing": Named(_("The n at which descent wins"), n)},
    )
