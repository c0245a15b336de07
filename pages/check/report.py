"""The diagnosis in words and code."""

from dataclasses import replace
from textwrap import dedent

import numpy as np

from linreg_core.messages import Message
from linreg_core.mistakes import listings
from linreg_core.mistakes.diagnosis import Diagnosis
from linreg_core.mistakes.finding import Finding
from linreg_core.mistakes.suspects import Exercise, right_run
from linreg_core.model import design_matrix
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief, sub
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage import Fold, Item, Text, code, grid, headline, markup, say, wrap
from pages.check.form import Settings

SHOWN = 6  # parameters in a table or a worked step
NAMED_RIVALS = 3  # in the verdict; a fold has them all
TITLES = {
    "correct": Message("Right code, rounded."),
    "sequential": Message("The update is not simultaneous."),
    "no-mean": Message("1/m is missing."),
    "wrong-factor": Message("The factor is not 1/m."),
    "wrong-sign": Message("The sign is wrong."),
    "missing-x": Message("x is missing from the slope."),
    "stale-errors": Message("The errors are never updated."),
    "sum-not-reset": Message("The sum is not reset."),
    "broadcast": Message("The shapes do not match."),
    "integer-theta": Message("θ holds whole numbers only."),
    "no-intercept": Message("The column of ones is missing."),
    "off-by-one": Message("The count of steps is off by one."),
    "other-scaling": Message("The scaling differs."),
    "swapped": Message("The order differs."),
}


def _number(value: float, digits: int = 7) -> str:
    return brief(value, digits) if np.isfinite(value) else "nan"


def waiting(refusal: Message | None) -> Text:
    if refusal:
        return headline("divergence", _("Not checked."), _(refusal))
    return say("Fill in the three parts and press Check. Your code itself is not needed.")


def _only_differs(finding: Finding) -> bool:
    """The code follows another convention, and has no bug."""
    return finding.name == "other-scaling" or bool(finding.suspect and finding.suspect.order)


def verdict(diagnosis: Diagnosis) -> Text:
    if not diagnosis.fits:
        if diagnosis.given.vague:
            advice = _("There are too few digits to name a cause. Paste all that were printed.")
        else:
            advice = _(
                "No mistake that we know gives it. Check that the table, α, the steps and the "
                "scaling here are your code's. Then compare your first step with the one below."
            )
        return headline("path", _("? This is not the θ that we get."), advice)
    first = diagnosis.fits[0]
    if diagnosis.right and diagnosis.meant.steps_needed == np.inf:
        said = headline("path", _("α is too large, even for right code."), _(first.message))
    elif diagnosis.right:
        word = _("✓ Right, as far as this θ shows.") if diagnosis.doubt else _("✓ Right.")
        said = headline("minimum", word, _(first.message))
    elif diagnosis.doubt:
        word = _("? Perhaps: {title}", title=TITLES[first.name])
        said = headline("divergence", word, _(first.message))
    elif _only_differs(first):
        said = headline("path", _(TITLES[first.name]), _(first.message))
    else:
        said = headline("divergence", f"✕ {_(TITLES[first.name])}", _(first.message))
    if not diagnosis.doubt:
        return said
    rivals = [_(TITLES[finding.name]) for finding in diagnosis.fits[1:]]
    named = " ".join(rivals[:NAMED_RIVALS]) + (" …" if len(rivals) > NAMED_RIVALS else "")
    return wrap("stack", said, _("Not ruled out: {finding}", finding=named), _(diagnosis.doubt))


def comparison(diagnosis: Diagnosis) -> Item:
    """The student's numbers beside ours, in the units that they seem to be in."""
    given, suspect = diagnosis.given.values, diagnosis.suspect
    right = replace(right_run(diagnosis.meant), converted=bool(suspect and suspect.converted)).theta
    if len(given) > len(right):
        return say(
            "Your θ has {count} numbers in place of {size}: one column for each example.",
            count=str(len(given)),
            size=str(len(right)),
        )
    yours = ["—"] * (len(right) - len(given)) + [_number(value) for value in given]
    columns = {_("Yours"): yours, _("Right code"): [_number(value) for value in right]}
    if suspect and not diagnosis.right:
        columns[_("This mistake")] = [_number(value) for value in suspect.theta]
    rows = [
        [symbols(sub("θ", j)), *cells]
        for j, cells in enumerate(zip(*columns.values(), strict=True))
    ]
    return grid(["", *columns], rows[:SHOWN], "compared")


def _scaling(view: Settings) -> str:
    return "zscore_sample" if view.scaling == "zscore" and view.ddof else view.scaling


def _changes(listing: listings.Listing | None, is_bug: bool = True) -> list[Item]:
    if listing is None:
        return []
    yours = _("✕ like yours") if is_bug else _("like yours")
    ours = _("✓ as it should be") if is_bug else _("as this page assumed")
    blocks = [
        wrap(style, wrap("heading", f"{language} · {word}"), code(dedent(lines)))
        for language, change in zip(("NumPy", "Octave"), listing, strict=True)
        for style, word, lines in [
            ("wrong-code", yours, change.wrong),
            ("right-code", ours, change.right),
        ]
    ]
    return [wrap("listings", *blocks)]


def explanation(diagnosis: Diagnosis, view: Settings) -> list[Item]:
    """The code of the likeliest mistake, and the others that fit."""

    def changes(finding: Finding) -> list[Item]:
        form = finding.suspect.form if finding.suspect else ""
        return _changes(
            listings.listing(finding.name, form, _scaling(view)), not _only_differs(finding)
        )

    if not diagnosis.fits:
        return []
    first, *others = diagnosis.fits
    rivals = [
        part
        for finding in others
        for part in (
            headline("path", _(TITLES[finding.name]), _(finding.message)),
            *changes(finding),
        )
    ]
    label = _("Other code that gives the same θ ({count})", count=len(others))
    return [*changes(first), *([Fold(label, rivals)] if others else [])]


def side_finding(finding: Finding) -> list[Item]:
    """On J or on a prediction."""
    subject = "J" if finding.about == "cost" else _("Prediction")
    right = finding.name.endswith("correct")
    color, sign = ("minimum", "✓") if right else ("divergence", "✕")
    said = wrap("finding", headline(color, f"{sign} {subject}", _(finding.message)))
    return [said, *_changes(listings.listing(finding.name))]


def right_code(view: Settings) -> Item:
    programs = (listings.NUMPY, listings.OCTAVE)
    changes = listings.SCALED[_scaling(view)]
    blocks = [
        wrap("right-code", wrap("heading", language), code(program.replace(*change)))
        for language, program, change in zip(("NumPy", "Octave"), programs, changes, strict=True)
    ]
    return wrap("listings", *blocks)


def _listed(values: Floats) -> str:
    return ", ".join(map(_number, values[:SHOWN])) + (", …" if len(values) > SHOWN else "")


def first_step(meant: Exercise, training: Training) -> list[Item]:
    """Each quantity in the order that a loop computes it, to print and compare."""
    rows, m, start = training.usable.nonzero()[0][:3], meant.data.m, meant.start
    *features, y = (column[rows] for column in training.columns)
    X = design_matrix(meant.scaler.apply(np.column_stack(features)))
    with np.errstate(over="ignore", invalid="ignore"):
        slopes, errors, J = meant.problem.gradient(start), X @ start - y, meant.bowl.cost(start)
    one, two = right_run(meant).path(np.array([1, 2]))
    lines = [
        (_("The first row of X"), _listed(X[0])),
        (_("The starting θ"), _listed(start)),
        (_("J at the start"), _number(float(J))),
        (_("The errors h − y"), _listed(errors) + (", …" if m > 3 else "")),
        (_("The sums Σ (h − y) xⱼ"), _listed(slopes * m)),
        (_("The slopes: each sum ÷ {m}", m=f"{m:,}"), _listed(slopes)),
        (_("θ after 1 step: θⱼ − {alpha} × slope", alpha=brief(meant.alpha)), _listed(one)),
        (_("θ after 2 steps"), _listed(two)),
    ]
    return [
        say("Print these in your own code. The first one that differs is where to look."),
        grid([], [[markup("<b>{name}</b>", name=name), values] for name, values in lines], "prose"),
    ]
