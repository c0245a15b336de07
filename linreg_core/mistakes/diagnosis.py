"""Match a student's θ against every suspect, to the digits given."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.exact.summary import summarise
from linreg_core.messages import DataError, Message
from linreg_core.mistakes import formulas, updates
from linreg_core.mistakes.finding import Finding
from linreg_core.mistakes.paths import MAX_STEPS, path
from linreg_core.mistakes.printed import Printed, read
from linreg_core.mistakes.suspects import BROADCASTS, Exercise, Suspect, right_run, suspects
from linreg_core.scaling import fit_scaler
from linreg_core.support.inputs import Floats, Numbers, as_alpha, as_count, as_examples, as_vector
from linreg_core.support.numerals import brief

DOUBLE, SINGLE = np.finfo(np.float64), np.finfo(np.float32)

ASK_FOR_LESS = Message("To tell them apart, give θ after one or two steps, with all its digits.")


@dataclass(frozen=True)
class Diagnosis:
    """`fits` holds one finding for each cause that gives this θ, the likeliest first."""

    meant: Exercise
    given: Printed
    fits: list[Finding]

    @property
    def right(self) -> bool:
        return bool(self.fits) and self.fits[0].name == "correct"

    @property
    def doubt(self) -> Message | None:
        """Why the first finding may not be the whole story."""
        if len(self.fits) < 2:
            return None
        early = np.array([1, 2])
        first, *others = (fit.suspect for fit in self.fits if fit.suspect)
        if all(
            other.name != "off-by-one"
            and np.allclose(first.path(early), other.path(early), 1e-9, 0)
            for other in others
        ):
            if self.meant.scaled:
                return Message(
                    "With this scaling, other code takes the very same steps. To tell them apart, "
                    "run one or two steps on unscaled x."
                )
            return Message("On this table, other code takes the very same steps.")
        if self.right:
            return Message("Some mistakes would end here too. {ask}", ask=ASK_FOR_LESS)
        return Message("Several mistakes give this θ. {ask}", ask=ASK_FOR_LESS)

    def findings(self) -> list[Finding]:
        """Each with a message that can be read alone."""
        if not (doubt := self.doubt):
            return self.fits
        first, *others = self.fits
        lead = Message("{finding} {doubt}", finding=first.message, doubt=doubt)
        return [
            replace(first, message=lead),
            *(
                replace(f, message=Message("Not ruled out: {finding}", finding=f.message))
                for f in others
            ),
        ]

    def check_cost(self, cost: str | Numbers) -> list[Finding]:
        """J may be that of the last θ, of the one before it, or of the start."""
        run, theta, rounding = self._reading()
        before = np.array([max(run.steps - 1, 0), 0])
        update = self.suspect.update if self.suspect else updates.right
        earlier = [(t, np.zeros_like(t)) for t in path(update, run.problem, before)]
        return formulas.check_cost(
            _one(cost, "J"), run.data, run.scaler, [(theta, rounding), *earlier]
        )

    def check_prediction(
        self, prediction: str | Numbers, at: str | Numbers | None
    ) -> list[Finding]:
        if at is None or (isinstance(at, str) and not at.strip()):
            raise DataError("A prediction needs its input too.")
        x, n = read(at, "x", self.meant.data.n), self.meant.data.n
        if len(x.values) != n or x.overflowed:
            raise DataError("The input needs one number for each feature: {n}, without x₀.", n=n)
        run, theta, rounding = self._reading()
        given = _one(prediction, Message("the prediction"))
        return formulas.check_prediction(given, x.values, run.scaler, theta, rounding)

    @property
    def suspect(self) -> Suspect | None:
        return self.fits[0].suspect if self.fits else None

    def _reading(self) -> tuple[Exercise, Floats, Floats]:
        """The run that the student's θ belongs to, that θ as its loop had it, and its rounding."""
        if len(self.given.values) > len(self.meant.start):
            raise DataError("Mend the shape of θ first: J and a prediction depend on it.")
        if suspect := self.suspect:
            theta = replace(suspect, order=(), converted=False).theta
            if suspect.order or suspect.converted:
                return suspect.exercise, theta, abs(theta) * 1e-5
            return suspect.exercise, theta, 2 * _padded(self.given.rounding, len(theta))
        size = len(self.meant.start)
        return self.meant, _padded(self.given.values, size), _padded(self.given.rounding, size)


def diagnose(
    X: Numbers,
    y: Numbers,
    theta: str | Numbers,
    alpha: float,
    steps: int,
    scaling: str = "none",
    *,
    ddof: int = 0,
    start: Numbers | None = None,
    cost: str | float | None = None,
    prediction: str | float | None = None,
    at: str | Numbers | None = None,
) -> list[Finding]:
    """Why descent gave this θ: every known cause that fits, the likeliest first, or none.

    `theta` is numbers, or the text that NumPy or Octave printed. `start` is the loop's first θ,
    zeros by default. Findings on `cost`, and on the `prediction` for the input `at`, follow.
    """
    features, targets = as_examples(X, y)
    if features.shape[1] > 1 and np.all(features[:, 0] == 1):  # the student's own design matrix
        features = features[:, 1:]
    data = summarise(features, targets)
    first = np.zeros(data.n + 1) if start is None else as_vector(start, "start", data.n + 1)
    meant = Exercise(
        data,
        fit_scaler(data, scaling, ddof),
        as_alpha(alpha),
        as_count(steps, "steps", 1, MAX_STEPS),
        first,
    )
    diagnosis = examine(meant, theta, lambda: targets)
    findings = diagnosis.findings()
    if cost is not None:
        findings = findings + diagnosis.check_cost(cost)
    if prediction is not None:
        findings = findings + diagnosis.check_prediction(prediction, at)
    return findings


def examine(meant: Exercise, theta: str | Numbers, y: Callable[[], Floats]) -> Diagnosis:
    """`y` reads the rows, which are needed only for a θ with one column for each."""
    size = len(meant.start)
    given = read(theta, Message("θ"), size)
    if len(given.values) == size * meant.data.m > size:
        return Diagnosis(meant, given, _one_theta_a_row(meant, given, y()))
    if len(given.values) not in (size, size - 1):
        raise DataError(
            "Expected {size} numbers, θ₀ and one for each feature, but found {count}. Check the "
            "features chosen. If your code printed a whole table, look at the shapes of h and y.",
            size=size,
            count=len(given.values),
        )
    possible = [
        suspect
        for suspect in suspects(meant)
        if (given.whole or suspect.name != "integer-theta")
        and (len(given.values) == size or suspect.name == "no-intercept")
    ]
    rights = [suspect for suspect in possible if suspect.name == "correct"]
    # A few digits fit too much, so with those only the very same numbers point to a mistake.
    sharp = replace(given, rounding=0 * given.rounding) if given.vague else given
    fitting = [suspect for suspect in possible if _fits(sharp, suspect, DOUBLE)]
    rounded = [suspect for suspect in rights if _fits(given, suspect, DOUBLE)]
    if not given.whole or given.rounding.max() < 0.5:
        fitting = rounded + fitting
    elif given.values.any() or not fitting:  # few people round θ to whole numbers, and none to 0
        fitting = fitting + rounded
    fitting = fitting or [suspect for suspect in rights if _fits(given, suspect, SINGLE)]
    fits: dict[str, Finding] = {}
    for suspect in fitting:
        message = _why_right(meant, given) if suspect.name == "correct" else suspect.message
        fits.setdefault(suspect.name, Finding(suspect.name, message, suspect=suspect))
    return Diagnosis(meant, given, list(fits.values()))


def _fits(given: Printed, suspect: Suspect, floats: "np.finfo[np.floating]") -> bool:
    theta, run = suspect.theta[-len(given.values) :], suspect.exercise
    if given.overflowed:  # the sums in a loop overflow a few steps before θ would
        sums = run.data.m * max(float(abs(run.problem.xx).max()), 1) * max(run.alpha, 1)
        return not abs(theta).max() < float(floats.max) / sums / 10
    # A loop rounds at every step, and a large θⱼ passes its error on to the small ones.
    drift = min(float(floats.eps) * (64 + 16 * run.steps), 1e-4)
    with np.errstate(over="ignore", invalid="ignore"):
        play = given.rounding + 1e-10 * abs(theta) + drift * abs(theta).max()
        return bool(np.isfinite(theta).all() and np.all(abs(given.values - theta) <= play))


def _one_theta_a_row(meant: Exercise, given: Printed, y: Floats) -> list[Finding]:
    """Broadcasting can widen θ to m columns, each of which is fitted to one y alone."""
    p, steps = meant.problem, np.array([meant.steps])
    unforced = path(updates.right, replace(p, xy=0 * p.xy), steps)
    for_ones = path(updates.right, replace(p, xy=p.xx[0], start=0 * p.start), steps)
    with np.errstate(over="ignore", invalid="ignore"):
        table = (unforced + y[:, None] * for_ones).T.ravel()
        near = abs(given.values - table) <= given.rounding + 1e-7 * abs(table).max()
    fits = not np.isfinite(table).all() if given.overflowed else near.all()
    suspect = replace(right_run(meant), name="broadcast", form="widened", message=BROADCASTS)
    return [Finding("broadcast", BROADCASTS, suspect=suspect)] if fits else []


def _why_right(meant: Exercise, given: Printed) -> Message:
    if (needed := meant.steps_needed) == np.inf:
        outcome = Message(
            "The run diverges, because α = {alpha} is not below the limit {limit} for this data. "
            "Lower α, or scale the features.",
            alpha=brief(meant.alpha),
            limit=brief(meant.bowl.alpha_limit, 3),
        )
    elif needed > meant.steps:
        outcome = Message(
            "The run is slow: it has not reached the minimum yet, because α = {alpha} needs "
            "{needed} steps on this data.",
            alpha=brief(meant.alpha),
            needed=f"{needed:,.0f}" if needed < 1e10 else brief(needed, 2),
        )
    else:
        outcome = Message("The run has converged to the minimum of J.")
    if given.vague:
        return Message("Right code gives this θ, to the few digits given. {why}", why=outcome)
    return Message("Right code gives this θ. {why}", why=outcome)


def _one(number: str | Numbers, name: str) -> Printed:
    if len((given := read(number, name)).values) != 1:
        raise DataError("Give one number for {name}.", name=name)
    return given


def _padded(values: Floats, size: int) -> Floats:
    """With 0 for θ₀, if that is missing."""
    return np.pad(values, (size - len(values), 0))
