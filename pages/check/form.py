"""What the student tells us. The defaults are the course's: unscaled, from zeros."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.features import MAX_FEATURES
from linreg_core.messages import DataError, Message
from linreg_core.mistakes import updates
from linreg_core.mistakes.paths import MAX_STEPS, path
from linreg_core.mistakes.printed import read
from linreg_core.mistakes.suspects import Exercise
from linreg_core.scaling import SCALINGS, fit_scaler
from linreg_core.support.numerals import brief
from linreg_ui.data.dataset import Dataset, Training, column_title
from linreg_ui.i18n import _
from linreg_ui.runs.sliders import scaling_names
from linreg_ui.settings import HUGE, POSITIVE, View, count, entry, flag, one_of
from linreg_ui.stage import (
    Button,
    Choice,
    Field,
    Fold,
    Item,
    Link,
    Row,
    TextBox,
    Toggle,
    say,
    wrap,
)

MOST_CHARACTERS = 4000  # of a paste, which travels in the address
FEW_FEATURES = 8  # a homework table with no more than these is used whole


def _pasted(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(Message("at most {most} characters", most=MOST_CHARACTERS))
    return text


@dataclass(frozen=True)
class Settings(View):
    theta: str = entry(_pasted, "")
    alpha: float = entry(POSITIVE, 0.01)
    steps: int = entry(count(1, MAX_STEPS), 1500)
    scaling: str = entry(one_of(*SCALINGS), "none")
    ddof: bool = entry(flag, False)
    features: tuple[str, ...] = entry(str, (), most=MAX_FEATURES, tied=True)
    start: str = entry(_pasted, "")
    cost: str = entry(_pasted, "")
    prediction: str = entry(_pasted, "")
    at: str = entry(_pasted, "")


def features(view: Settings, table: Dataset) -> list[str]:
    available = len(table.candidates(view))
    whole = not table.units and available <= FEW_FEATURES
    return table.features(view, view.features, available if whole and not view.x else 1)


def exercise(view: Settings, training: Training) -> tuple[Exercise, Message | None]:
    """The run that the form describes, and why its start cannot be used, if it cannot."""
    data = training.summary
    size, scaler = data.n + 1, fit_scaler(data, view.scaling, int(view.ddof))
    meant = Exercise(data, scaler, view.alpha, view.steps, np.zeros(size))
    if not view.start.strip():
        return meant, None
    try:
        start = read(view.start, Message("the starting θ"), size).values
    except DataError as error:
        return meant, error.message
    if len(start) != size or not np.all(abs(start) <= HUGE):
        return meant, Message("The starting θ needs {size} finite numbers.", size=size)
    return replace(meant, start=start), None


def _table(table: Dataset, training: Training) -> Item:
    """So that a student sees at once whether this is the table that their code read."""
    row, n = training.usable.argmax(), training.summary.n
    shown = [*range(min(n, 3)), n]
    return say(
        "<b>{title}</b>, with m = {m}. Its first row has {row}.",
        title=_(table.title) if isinstance(table.title, Message) else table.title,
        m=f"{training.summary.m:,}",
        row=", ".join(f"{training.title(j)} = {brief(training.columns[j][row], 6)}" for j in shown),
    )


def boxes(view: Settings, table: Dataset, training: Training, chosen: list[str]) -> list[Item]:
    columns = [(name, column_title(table.units, name)) for name in table.candidates(view)]
    scalings = list(zip(SCALINGS, scaling_names(), strict=True))
    more: list[Item] = [
        TextBox("cost", _("The J that your code printed"), view.cost, most=200),
        TextBox("prediction", _("A prediction that it made"), view.prediction, most=200),
        TextBox("at", _("The input for that prediction, unscaled"), view.at),
        TextBox("start", _("The starting θ, if not zeros"), view.start),
    ]
    in_use = any(text.strip() for text in (view.cost, view.prediction, view.at, view.start))
    return [
        wrap("heading", _("1. The table that your code read")),
        _table(table, training),
        Link(_("Not yours? Load your own, or choose one under Data"), "data"),
        *([Choice("features", _("Features"), chosen, columns, "several")] * (len(columns) > 1)),
        wrap("heading", _("2. How it ran")),
        Row([Field("alpha", "α", view.alpha), Field("steps", _("Steps"), view.steps)]),
        Choice("scaling", _("Scaling"), view.scaling, scalings, "menu"),
        *(
            [Toggle("ddof", _("z-score takes σ over m − 1, as Octave does"), view.ddof)]
            * (view.scaling == "zscore")
        ),
        wrap("heading", _("3. What it printed")),
        TextBox(
            "theta",
            _("Your θ, with θ₀ first and all its digits"),
            view.theta,
            lines=3,
            placeholder=_("such as [1.2345 0.6789] or [nan nan]"),
            most=MOST_CHARACTERS,
        ),
        Fold(_("J, a prediction or another start") + (" ●" if in_use else ""), more),
        Button("check", _("Check"), primary=True),  # leaving a box is what sends it
    ]


def example(training: Training) -> Item:
    """The θ of a made-up student, who left x out of the slope, on this table."""
    data, steps = training.summary, 20
    alpha = 0.1 if data.n <= FEW_FEATURES else 0.01
    run = Exercise(data, fit_scaler(data, "zscore"), alpha, steps, np.zeros(data.n + 1))
    theta = path(updates.missing_x, run.problem, np.array([steps]))[0]
    printed = " ".join(f"{value:.6g}" for value in theta)
    sets = {"theta": f"[{printed}]", "alpha": alpha, "steps": steps, "scaling": "zscore"}
    return Row([Button("example", _("Show me an example"), sets | {"start": None, "ddof": None})])
