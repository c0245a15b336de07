"""Short programs that repeat the run on screen with the textbook loop."""

import json

import numpy as np
import pandas as pd

from linreg_ui.downloads.recipe import Recipe
from linreg_ui.downloads.sheets import delimited

NUMPY = '''\
# Gradient descent as Linreg Lab showed it, up to step {step}. Needs only NumPy.
import numpy as np

# Columns: {names}
data = np.loadtxt("""
{rows}
""".splitlines(), ndmin=2)
X, y = data[:, :-1], data[:, -1]
m = len(y)

varies = X.max(axis=0) > X.min(axis=0)  # a constant column is left unscaled
mu = np.where(varies, {mu}, 0.0)
s = np.where(varies, {s}, 1.0)
X = np.column_stack([np.ones(m), (X - mu) / s])

alpha = {alpha!r}
start = np.array([{start}])  # in the data's own units
theta = np.append(start[0] + start[1:] @ mu, start[1:] * s)
for _ in range({step}):
    theta = theta - alpha / m * X.T @ (X @ theta - y)

slopes = theta[1:] / s
print("theta =", theta[0] - slopes @ mu, *slopes)
print("J =", np.sum((X @ theta - y) ** 2) / (2 * m))
'''
NUMPY_SCALINGS = {
    "none": ("0", "1"),
    "max": ("0", "np.abs(X).max(axis=0)"),
    "mean": ("X.mean(axis=0)", "np.ptp(X, axis=0)"),
    "zscore": ("X.mean(axis=0)", "X.std(axis=0, ddof={ddof})"),
}

OCTAVE = """\
% Gradient descent as Linreg Lab showed it, up to step {step}.

% Columns: {names}
data = [
{rows}
];
X = data(:, 1:end-1);
y = data(:, end);
[m, n] = size(X);

mu = {mu};
s = {s};
constant = max(X, [], 1) == min(X, [], 1);  % left unscaled
mu(constant) = 0;
s(constant) = 1;
X = [ones(m, 1), (X - mu) ./ s];

alpha = {alpha!r};
start = [{start}]';  % in the data's own units
theta = [start(1) + mu * start(2:end); start(2:end) .* s'];
for k = 1:{step}
  theta = theta - alpha / m * X' * (X * theta - y);
end

slopes = theta(2:end) ./ s';
fprintf('theta =%s\\n', sprintf(' %.15g', theta(1) - mu * slopes, slopes));
fprintf('J = %.15g\\n', sum((X * theta - y) .^ 2) / (2 * m));
"""
OCTAVE_SCALINGS = {
    "none": ("zeros(1, n)", "ones(1, n)"),
    "max": ("zeros(1, n)", "max(abs(X), [], 1)"),
    "mean": ("mean(X, 1)", "max(X, [], 1) - min(X, [], 1)"),
    "zscore": ("mean(X, 1)", "std(X, 1 - {ddof}, 1)"),
}


def _script(template: str, scalings: dict[str, tuple[str, str]], recipe: Recipe) -> bytes:
    rows = np.column_stack(recipe.rows())
    mu, s = scalings[recipe.scaling]
    return template.format(
        names=json.dumps(list(recipe.names), ensure_ascii=False),  # no line break ends the comment
        rows=delimited(pd.DataFrame(rows), " ", header=False).decode().rstrip(),
        mu=mu,
        s=s.format(ddof=int(recipe.ddof)),
        alpha=recipe.alpha,
        start=", ".join(map(repr, recipe.start or [0.0] * rows.shape[1])),
        step=recipe.step,
    ).encode(errors="replace")


def numpy_script(recipe: Recipe) -> bytes:
    return _script(NUMPY, NUMPY_SCALINGS, recipe)


def octave_script(recipe: Recipe) -> bytes:
    return _script(OCTAVE, OCTAVE_SCALINGS, recipe)
