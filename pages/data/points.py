"""The plot on which points are added, dragged and deleted."""

import numpy as np

from linreg_ui.data.dataset import Training
from linreg_ui.data.moving import line_after_move
from linreg_ui.i18n import _
from linreg_ui.plots.figures import dots
from linreg_ui.plots.scatter import ends, formula, scatter, titled
from linreg_ui.stage import (
    POINTER,
    Action,
    Button,
    Handle,
    Mark,
    Named,
    Num,
    Panel,
    Picker,
    constant,
    say,
    setting,
    stack,
    where,
)

POINT = setting("point")
DRAG = setting("drag")  # a drawn point's index, and its x and y until Python has the move
NO_DRAG = (-1, 0, 0)


class Points:
    def __init__(self, training: Training, chosen: int) -> None:
        self.training, self.count = training, len(training.drawn)
        self.chosen = min(chosen, self.count - 1)
        self.local = {"drag": NO_DRAG}
        data, drawn = training.summary, constant(training.drawn)
        dragged, to = DRAG.part(0), DRAG[..., 1:]
        self.index = where(self.count > POINT, POINT, self.count - 1)
        self.places = where(abs(dragged - np.arange(self.count)[:, None]) < 1, to, drawn)
        self.row = constant(training.row_ids.of(training.drawn_rows))[self.index]

        bowl = data.bowl()
        *theta, cost = line_after_move(data, drawn[where(dragged < 0, 0, dragged % self.count)], to)
        self.theta = where(dragged < 0, bowl.minimum, stack(*theta))
        self.numbers = {
            "theta0": Named("θ₀", Num(self.theta.part(0))),
            "theta1": Named("θ₁", Num(self.theta.part(1))),
            "cost": Named(_("The lowest cost"), Num(where(dragged < 0, bowl.floor, cost))),
        }
        self.sentence = say(
            'The best line is <b class="minimum">{h}</b>, with J = {cost} over m = {m} rows.',
            h=formula(self.theta, data),
            cost=self.numbers["cost"].number,
            m=Num(data.m, style="count"),
        )

    @property
    def panel(self) -> Panel:
        training, at = self.training, self.places[self.index]
        number = Num(constant(training.drawn_rows + 1)[self.index], style="count")
        figure = scatter(training)
        figure["data"] = [dots([])]  # the points are marks here, since any of them may move
        figure["layout"]["dragmode"] = False  # a press adds or picks a point
        marks = [
            Mark("points", self.places, "data", symbol="dot", width=4 if self.count < 100 else 2.5),
            Mark("line", ends(training, self.theta), "minimum", label=_("best fit"), width=3),
            Mark("points", at, "residual", label=say("row {i}", i=number)),
        ]
        handle = Handle(
            _("Chosen point"),
            at,
            {"drag": stack(self.index, POINTER.part(0), POINTER.part(1))},
            "residual",
            digits=15,
            action=Action("table.move", {"row": self.row}),
        )
        picker = Picker("point", self.chosen, self.places, Action("table.add"))
        title = titled(_("Data and best line"), training)
        return Panel("edit", title, figure, self.sentence, marks, [handle], picker)

    @property
    def buttons(self) -> list[Button]:
        delete = Action("table.delete", {"row": self.row})
        return [
            Button("next", _("Next point"), {"point": (self.index + 1) % self.count}, local=True),
            Button("delete", _("Delete the chosen point"), action=delete),
        ]
