"""Why is my θ wrong? The student gives what their code printed; the code itself is never run."""

from collections.abc import Callable

from linreg_core.messages import DataError
from linreg_core.mistakes.diagnosis import Diagnosis, examine
from linreg_core.mistakes.finding import Finding
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import notation
from linreg_ui.stage import Fold, Item, Scene, say, wrap
from pages.check import form, pictures, report
from pages.check.form import Settings

__all__ = ["Settings", "scene"]


def _other_checks(view: Settings, diagnosis: Diagnosis) -> list[Item]:
    """A box that cannot be read spoils only its own check."""

    def reported(check: Callable[[], list[Finding]]) -> list[Item]:
        try:
            return [part for finding in check() for part in report.side_finding(finding)]
        except DataError as error:
            return [wrap("divergence", _(error.message))]

    items = reported(lambda: diagnosis.check_cost(view.cost)) if view.cost.strip() else []
    if view.prediction.strip():
        items += reported(lambda: diagnosis.check_prediction(view.prediction, view.at))
    return items


def scene(view: Settings, table: Dataset) -> Scene:
    features = form.features(view, table)
    if view.notation == "wb" and len(features) == 1:
        notation.set("w")
    training = table.training(view, features)
    meant, refusal = form.exercise(view, training)
    diagnosis = None
    if view.theta.strip() and not refusal:
        try:
            diagnosis = examine(meant, view.theta, lambda: training.rows()[1])
        except DataError as error:
            refusal = error.message

    first_step = report.first_step(meant, training)
    footer: list[Item]
    if diagnosis is None:
        verdict, footer = report.waiting(refusal), [form.example(training)]
    else:
        verdict = report.verdict(diagnosis)
        footer = [report.comparison(diagnosis), *report.explanation(diagnosis, view)]
        footer += _other_checks(view, diagnosis)
    unexplained = diagnosis is not None and not diagnosis.fits
    return Scene(
        say(
            "You wrote gradient descent, and it gave another number than you expected. Paste "
            "what it printed. We make the usual mistakes on purpose, to see which gives your θ."
        ),
        pictures.panels(diagnosis) if diagnosis else [],
        wrap("stack long", verdict),
        side=form.boxes(view, table, training, features),
        footer=[*footer, *(first_step if unexplained else [])],
        folds=[
            *([] if unexplained else [Fold(_("The first step, worked out"), first_step)]),
            Fold(_("Right code, in NumPy and Octave"), [report.right_code(view)]),
        ],
        notices=training.notices,
        layout="worksheet form-first",
    )
