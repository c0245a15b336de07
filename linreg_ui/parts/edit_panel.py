"""The plot on which points are added, dragged and deleted."""

import numpy as np

from linreg_core.exact.summary import Summary, summarise
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.parts.data_panel import formula, line, scatter, titled
from linreg_ui.stage import POINTER, Handle, Mark, Num, Panel, Picker, Text, say, setting, table
from linreg_ui.state import View


def _as_dragged(training: Training, row: int, to: tuple[float, ...]) -> Summary:
    """The other rows are summarised once a drag, so a million of them follow as fast as ten."""
    if training.summary.m == 1:
        return summarise(to[:1], to[1:])

    def others() -> Summary:
        index = int(training.usable[: training.drawn_rows[row]].sum())
        X, y = (np.delete(values, index, axis=0) for values in training.rows())
        return summarise(X, y)

    return training.memo(("without", row), others).with_row(np.array(to))


def edit_panel(view: View, training: Training) -> tuple[Panel, Text]:
    """The panel, and a sentence on its best line."""
    row, points = min(view.row, len(training.drawn) - 1), table(training.drawn)
    data = _as_dragged(training, row, view.to) if view.to else training.summary
    bowl, chosen = data.bowl(), points[setting("row")]
    sentence = say(
        'The best line is <b class="minimum">{h}</b>, with J = {cost} over m = {m} rows.',
        h=formula(table(bowl.minimum)),
        cost=bowl.floor,
        m=Num(data.m, style="count"),
    )
    number = Num(table(training.drawn_rows + 1)[setting("row")], style="count")
    marks = [
        line(training, bowl.minimum, "minimum", _("best fit")),
        Mark("points", chosen, "residual", label=say("row {i}", i=number)),
    ]
    handle = Handle(
        _("Chosen point"), chosen, {"to": POINTER}, "residual", 15, eager=True, action="move"
    )
    picker = Picker("row", row, points, on_miss="" if view.exported else "add")
    figure = scatter(training)
    figure["layout"]["dragmode"] = False  # a press adds or picks a point
    return Panel(
        "edit",
        titled(_("Data and best line"), training),
        figure,
        sentence,
        marks,
        [handle],
        picker,
        wide=True,
    ), sentence
