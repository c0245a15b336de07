"""Each mistake as code: lines of a right program, and what stands in their place.

The tests make each change, run the program in NumPy and in Octave, and diagnose what it prints.
"""

from typing import NamedTuple

UNITS = (10, 100, 1000, 10_000)  # by which students divide x

NUMPY = """\
x = data[:, :-1]
y = data[:, -1]
X = np.c_[np.ones(m), x]
theta = np.zeros(X.shape[1])
for step in range(steps):
    errors = X @ theta - y
    gradient = X.T @ errors / m
    theta = theta - alpha * gradient
print(theta)"""

OCTAVE = """\
x = data(:, 1:end-1);
y = data(:, end);
X = [ones(m, 1), x];
theta = zeros(columns(X), 1);
for step = 1:steps
  errors = X * theta - y;
  gradient = X' * errors / m;
  theta = theta - alpha * gradient;
end
disp(theta)"""


class Change(NamedTuple):
    right: str
    wrong: str


class Listing(NamedTuple):
    numpy: Change
    octave: Change


def _lines(first: int, last: int, numpy: str, octave: str) -> Listing:
    """The two programs agree line for line, up to the end of the loop."""
    right = ("\n".join(text.split("\n")[first - 1 : last]) for text in (NUMPY, OCTAVE))
    return Listing(Change(next(right), numpy), Change(next(right), octave))


def _gradient(numpy: str, octave: str) -> Listing:
    return _lines(7, 7, f"    gradient = {numpy}", f"  gradient = {octave};")


def _in_turn(numpy: str, octave: str) -> Listing:
    return _lines(
        6,
        8,
        f"    for j in {numpy}:\n        errors = X @ theta - y\n"
        "        theta[j] -= alpha * errors @ X[:, j] / m",
        f"  for j = {octave}\n    errors = X * theta - y;\n"
        "    theta(j) -= alpha * errors' * X(:, j) / m;\n  end",
    )


def _not_reset(total: str, numpy: str, octave: str) -> Listing:
    return _lines(
        5,
        7,
        "gradient = 0\nfor step in range(steps):\n    errors = X @ theta - y\n"
        f"    gradient = {total.format(numpy)}",
        "gradient = 0;\nfor step = 1:steps\n  errors = X * theta - y;\n"
        f"  gradient = {total.format(octave)};",
    )


def _scaled(numpy: str, octave: str) -> Listing:
    return _lines(3, 3, f"X = np.c_[np.ones(m), {numpy}]", f"X = [ones(m, 1), {octave}];")


_BROADCAST = _lines(
    6,
    7,
    "    errors = X @ theta[:, None] - y  # m × m\n    gradient = (X.T @ errors).sum(1) / m",
    "  errors = X * theta - y';  % m × m\n  gradient = sum(X' * errors, 2) / m;",
)

# By a suspect's form, or else by its name.
IN_DESCENT = {
    "sequential": _in_turn("range(len(theta))", "1:numel(theta)"),
    "intercept_last": _in_turn("reversed(range(len(theta)))", "numel(theta):-1:1"),
    "no-mean": _gradient("X.T @ errors", "X' * errors"),
    "doubled": _gradient("2 / m * X.T @ errors", "2 / m * X' * errors"),
    "halved": _gradient("X.T @ errors / (2 * m)", "X' * errors / (2 * m)"),
    "mean_twice": _gradient("X.T @ errors / m / m", "X' * errors / m / m"),
    "whole_division": _gradient("(1 // m) * X.T @ errors", "fix(1 / m) * X' * errors"),
    "missing-x": _gradient("errors.sum() / m", "sum(errors) / m"),
    "wrong-sign": _lines(
        8, 8, "    theta = theta + alpha * gradient", "  theta = theta + alpha * gradient;"
    ),
    "stale-errors": _lines(
        5,
        6,
        "errors = X @ theta - y\nfor step in range(steps):",
        "errors = X * theta - y;\nfor step = 1:steps",
    ),
    "sum-not-reset": _not_reset("gradient + {} / m", "X.T @ errors", "X' * errors"),
    "mean_not_reset": _not_reset("(gradient + {}) / m", "X.T @ errors", "X' * errors"),
    "broadcast": _BROADCAST,
    "widened": _lines(
        4,
        4,
        "theta = np.zeros((X.shape[1], 1))  # but y is (m,)",
        "theta = zeros(columns(X), 1); y = y';",
    ),
    "integer-theta": _lines(
        4,
        8,
        "theta = np.array([0] * X.shape[1])  # integers\nfor step in range(steps):\n"
        "    errors = X @ theta - y\n    gradient = X.T @ errors / m\n"
        "    theta[:] = theta - alpha * gradient",
        "theta = zeros(columns(X), 1);\nfor step = 1:steps\n  errors = X * theta - y;\n"
        "  gradient = X' * errors / m;\n  theta = fix(theta - alpha * gradient);",
    ),
    "no-intercept": _lines(3, 3, "X = x", "X = x;"),
    "step_fewer": _lines(5, 5, "for step in range(1, steps):", "for step = 1:steps-1"),
    "step_more": _lines(5, 5, "for step in range(steps + 1):", "for step = 0:steps"),
    "columns": _lines(1, 2, "x = data[:, 1]\ny = data[:, 0]", "x = data(:, 2);\ny = data(:, 1);"),
    "order": _lines(3, 3, "X = np.c_[x, np.ones(m)]", "X = [x, ones(m, 1)];"),
}

# By the form of `other-scaling`. The right one is whichever the student named.
SCALED = {
    "none": _scaled("x", "x"),
    "zscore": _scaled("(x - x.mean(0)) / x.std(0)", "(x - mean(x)) ./ std(x, 1)"),
    "zscore_sample": _scaled("(x - x.mean(0)) / x.std(0, ddof=1)", "(x - mean(x)) ./ std(x)"),
    "mean": _scaled("(x - x.mean(0)) / np.ptp(x, 0)", "(x - mean(x)) ./ range(x)"),
    "max": _scaled("x / abs(x).max(0)", "x ./ max(abs(x))"),
    "min_max": _scaled("(x - x.min(0)) / np.ptp(x, 0)", "(x - min(x)) ./ range(x)"),
    **{f"by_{unit}": _scaled(f"x / {unit}", f"x / {unit}") for unit in UNITS},
}
IN_DESCENT["y_thousands"] = _lines(2, 2, "y = data[:, -1] / 1000", "y = data(:, end) / 1000;")
IN_DESCENT["both_thousands"] = _lines(
    1,
    2,
    "x = data[:, :-1] / 1000\ny = data[:, -1] / 1000",
    "x = data(:, 1:end-1) / 1000;\ny = data(:, end) / 1000;",
)
IN_DESCENT["y_too"] = _lines(
    1,
    2,
    "data = (data - data.mean(0)) / data.std(0)\nx = data[:, :-1]\ny = data[:, -1]",
    "data = (data - mean(data)) ./ std(data);\nx = data(:, 1:end-1);\ny = data(:, end);",
)


def _cost(numpy: str, octave: str) -> Listing:
    return Listing(
        Change("J = np.sum(errors**2) / (2 * m)", f"J = {numpy}"),
        Change("J = sum(errors .^ 2) / (2 * m);", f"J = {octave};"),
    )


def _prediction(numpy: str, octave: str) -> Listing:
    return Listing(
        Change("h = np.r_[1, (new - mu) / s] @ theta", f"h = {numpy}"),
        Change("h = [1, (new - mu) ./ s] * theta;", f"h = {octave};"),
    )


IN_FORMULAS = {
    "cost-no-half": _cost("np.sum(errors**2) / m", "sum(errors .^ 2) / m"),
    "cost-times-m": _cost("1/2*m * np.sum(errors**2)", "1/2*m * sum(errors .^ 2)"),
    "cost-square-of-sum": _cost("np.sum(errors)**2 / (2 * m)", "sum(errors) ^ 2 / (2 * m)"),
    "cost-no-mean": _cost("np.sum(errors**2) / 2", "sum(errors .^ 2) / 2"),
    "cost-sum-only": _cost("np.sum(errors**2)", "sum(errors .^ 2)"),
    "cost-no-square": _cost("np.sum(errors) / (2 * m)", "sum(errors) / (2 * m)"),
    "cost-broadcast": _cost(
        "np.sum((X @ theta[:, None] - y)**2) / (2 * m)", "sum(sum((X * theta - y') .^ 2)) / (2 * m)"
    ),
    "prediction-unscaled": _prediction("np.r_[1, new] @ theta", "[1, new] * theta"),
    "prediction-no-intercept": _prediction(
        "(new - mu) / s @ theta[1:]", "(new - mu) ./ s * theta(2:end)"
    ),
}


def listing(name: str, form: str = "", scaling: str = "none") -> Listing | None:
    """The code for a finding. `scaling` is the one that the student named, as a key of SCALED."""
    if name == "other-scaling" and form in SCALED:
        pairs = zip(SCALED[scaling], SCALED[form], strict=True)
        return Listing(*(Change(named.wrong, used.wrong) for named, used in pairs))
    return IN_DESCENT.get(form) or IN_DESCENT.get(name) or IN_FORMULAS.get(name)
