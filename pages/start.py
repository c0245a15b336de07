"""What this is, a first taste of α, and a way in for a student and for a teacher."""

from dataclasses import replace

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.plots.descending import line_numbers, swinging_line
from linreg_ui.plots.steps import batch_cost_panel
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.settings import RunSettings
from linreg_ui.stage import Link, Row, Scene, Task, say, wrap

Settings = RunSettings


def scene(view: Settings, table: Dataset) -> Scene:
    training = table.training(view)
    batch = Batch(view, training.summary, "zscore", steps=30, share=0.15)
    line = replace(swinging_line(batch, training), title=_("A line learns to fit the data"))
    verdict = batch.verdict
    return Scene(
        say(
            "See how a computer learns, as in weeks 1 and 2 of Andrew Ng's Machine Learning "
            "course. Step by step it moves a line to lower J, a measure of how far the line "
            "misses the dots. The learning rate α sets the size of the steps: drag it."
        ),
        [line, replace(batch_cost_panel(batch), title=_("J, the size of its misses"))],
        batch.headline,
        side=[
            batch.alpha_slider(),
            batch.sliders.step_slider(),
            wrap("way-in", say("<b>Learning?</b> Take eleven short topics in order.")),
            Link(_("Start learning →"), "kinds-of-learning", primary=True),
            wrap("way-in", say("<b>Teaching?</b> Project the lecture, one question at a time.")),
            Link(_("Start the lecture →"), "?beat=1", primary=True),
            Row(
                [Link(_("Write your own lesson"), "lesson?"), Link(_("Use your own data"), "data")]
            ),
        ],
        tasks=[
            Task(
                "start/slow",
                say("Lower α until 30 steps are too few."),
                verdict.slow & ~verdict.diverges,
            ),
            Task(
                "start/diverge", say("Raise α until the line swings ever wider."), verdict.diverges
            ),
        ],
        notices=training.notices,
        title="Linreg Lab",
        numbers=line_numbers(batch),
        recipe=batch.recipe(training.rows, training.names[-1]),
    )
