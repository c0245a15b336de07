"""Short programs that repeat the fit on screen as the textbook would, with its data inside."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from linreg_core.exact.summary import summarise
from linreg_ui.export.sheets import delimited
from linreg_ui.notation import notation
from linreg_ui.runs.recipe import Recipe, SolveRecipe


@dataclass(frozen=True)
class Dialect:
    """A script's parts. Those in pairs are in θ, then in w and b."""

    ending: str
    before_rows: str
    after_rows: str
    scale: str
    scalings: Mapping[str, tuple[str, str]]  # μ and s
    descend: tuple[str, str]
    solve: str
    solve_singular: str
    solution: tuple[str, str]


NUMPY = Dialect(
    ending=".py",
    before_rows='''\
# {title} Needs only NumPy.
import numpy as np

# Data: {credit}
# Columns: {names}
data = np.loadtxt("""
''',
    after_rows='''\
""".splitlines(), ndmin=2)
X, y = data[:, :-1], data[:, -1]
m = len(y)

''',
    scale="""\
varies = X.max(axis=0) > X.min(axis=0)  # a constant column is left unscaled
mu = np.where(varies, {mu}, 0.0)
s = np.where(varies, {s}, 1.0)
X = (X - mu) / s

alpha = {alpha!r}
start = np.array([{start}])  # in the data's own units
""",
    scalings={
        "none": ("0", "1"),
        "max": ("0", "np.abs(X).max(axis=0)"),
        "mean": ("X.mean(axis=0)", "np.ptp(X, axis=0)"),
        "zscore": ("X.mean(axis=0)", "X.std(axis=0, ddof={ddof})"),
    },
    descend=(
        """\
X = np.column_stack([np.ones(m), X])
theta = np.append(start[0] + start[1:] @ mu, start[1:] * s)
for _ in range({step}):
    theta = theta - alpha / m * X.T @ (X @ theta - y)

slopes = theta[1:] / s
print("theta =", theta[0] - slopes @ mu, *slopes)
print("J =", np.sum((X @ theta - y) ** 2) / (2 * m))
""",
        """\
w, b = start[1:] * s, start[0] + start[1:] @ mu
for _ in range({step}):
    errors = X @ w + b - y
    w = w - alpha / m * X.T @ errors
    b = b - alpha / m * np.sum(errors)

print("b =", b - (w / s) @ mu)
print("w =", *(w / s))
print("J =", np.sum((X @ w + b - y) ** 2) / (2 * m))
""",
    ),
    solve="""\
# This is inv(X.T @ X) @ X.T @ y, without forming X.T @ X, which would lose half the digits.
X = np.column_stack([np.ones(m), X])
Q, R = np.linalg.qr(X)
{theta} = np.linalg.solve(R, Q.T @ y)

""",
    solve_singular="""\
# X.T @ X has rank {rank}, so many fits are equally good. This is the shortest, as pinv gives.
X = np.column_stack([np.ones(m), X])
U, S, Vt = np.linalg.svd(X, full_matrices=False)
{theta} = Vt[:{rank}].T @ (U[:, :{rank}].T @ y / S[:{rank}])

""",
    solution=(
        """\
print("theta =", *theta)
print("J =", np.sum((X @ theta - y) ** 2) / (2 * m))
""",
        """\
b, w = fit[0], fit[1:]
print("b =", b)
print("w =", *w)
print("J =", np.sum((X @ fit - y) ** 2) / (2 * m))
""",
    ),
)

OCTAVE = Dialect(
    ending=".m",
    before_rows="""\
% {title}

% Data: {credit}
% Columns: {names}
data = [
""",
    after_rows="""\
];
X = data(:, 1:end-1);
y = data(:, end);
[m, n] = size(X);

""",
    scale="""\
mu = {mu};
s = {s};
constant = max(X, [], 1) == min(X, [], 1);  % left unscaled
mu(constant) = 0;
s(constant) = 1;
X = (X - mu) ./ s;

alpha = {alpha!r};
start = [{start}]';  % in the data's own units
""",
    scalings={
        "none": ("zeros(1, n)", "ones(1, n)"),
        "max": ("zeros(1, n)", "max(abs(X), [], 1)"),
        "mean": ("mean(X, 1)", "max(X, [], 1) - min(X, [], 1)"),
        "zscore": ("mean(X, 1)", "std(X, 1 - {ddof}, 1)"),
    },
    descend=(
        """\
X = [ones(m, 1), X];
theta = [start(1) + mu * start(2:end); start(2:end) .* s'];
for k = 1:{step}
  theta = theta - alpha / m * X' * (X * theta - y);
end

slopes = theta(2:end) ./ s';
fprintf('theta =%s\\n', sprintf(' %.15g', theta(1) - mu * slopes, slopes));
fprintf('J = %.15g\\n', sum((X * theta - y) .^ 2) / (2 * m));
""",
        """\
w = start(2:end) .* s';
b = start(1) + mu * start(2:end);
for k = 1:{step}
  errors = X * w + b - y;
  w = w - alpha / m * X' * errors;
  b = b - alpha / m * sum(errors);
end

fprintf('b = %.15g\\n', b - mu * (w ./ s'));
fprintf('w =%s\\n', sprintf(' %.15g', w ./ s'));
fprintf('J = %.15g\\n', sum((X * w + b - y) .^ 2) / (2 * m));
""",
    ),
    solve="""\
% This is inv(X' * X) * X' * y, without forming X' * X, which would lose half the digits.
X = [ones(m, 1), X];
[Q, R] = qr(X, 0);
{theta} = inv(R) * (Q' * y);

""",
    solve_singular="""\
% X' * X has rank {rank}, so many fits are equally good. This is the shortest, as pinv gives.
X = [ones(m, 1), X];
[U, S, V] = svd(X, 'econ');
{theta} = V(:, 1:{rank}) * (U(:, 1:{rank})' * y ./ diag(S(1:{rank}, 1:{rank})));

""",
    solution=(
        """\
fprintf('theta =%s\\n', sprintf(' %.15g', theta));
fprintf('J = %.15g\\n', sum((X * theta - y) .^ 2) / (2 * m));
""",
        """\
b = fit(1);
w = fit(2:end);
fprintf('b = %.15g\\n', b);
fprintf('w =%s\\n', sprintf(' %.15g', w));
fprintf('J = %.15g\\n', sum((X * fit - y) .^ 2) / (2 * m));
""",
    ),
)


def _one_line(text: str) -> str:
    """Nothing in a user's words can end the comment that holds them."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def script(dialect: Dialect, recipe: Recipe | SolveRecipe, credit: str = "") -> Iterator[bytes]:
    X, y = recipe.rows()
    in_wb = notation.get() != "theta"
    if isinstance(recipe, Recipe):
        title = f"Gradient descent as Linreg Lab showed it, up to step {recipe.step}."
        mu, s = dialect.scalings[recipe.scaling]
        start = ", ".join(repr(float(value)) for value in recipe.start or [0] * len(recipe.names))
        work = (dialect.scale + dialect.descend[in_wb]).format(
            mu=mu,
            s=s.format(ddof=int(recipe.ddof)),
            alpha=float(recipe.alpha),
            start=start,
            step=recipe.step,
        )
    else:
        title = "The normal equation, as Linreg Lab solved it."
        bowl = summarise(X, y).bowl()
        solve = dialect.solve_singular if bowl.singular else dialect.solve
        work = solve.format(rank=bowl.rank, theta="fit" if in_wb else "theta")
        work += dialect.solution[in_wb]
    names = json.dumps(list(recipe.names), ensure_ascii=False)
    about = {"credit": _one_line(credit or "your own table"), "names": _one_line(names)}
    yield dialect.before_rows.format(title=title, **about).encode()
    yield from delimited([*X.T, y], " ")
    yield (dialect.after_rows + work).encode()
