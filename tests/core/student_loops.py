"""Descent as students write it: plain loops over the rows, sharing nothing with linreg_core."""

import numpy as np

FACTORS = {"2/m": lambda m: 2 / m, "1/2m": lambda m: 1 / (2 * m), "1/m²": lambda m: 1 / m**2}


@np.errstate(all="ignore")
def loop(x, y, alpha, steps, slip=""):
    m = len(y)
    X = np.array(x) if slip == "no ones" else np.array([[1.0, *row] for row in x])
    columns = range(X.shape[1])
    theta = np.zeros(X.shape[1], dtype=np.int64 if slip == "integers" else float)
    factor = 1 if slip == "no 1/m" else FACTORS.get(slip, lambda m: 1 / m)(m)
    sums, h = [0.0] * len(theta), X @ theta
    for _ in range(steps):
        if slip != "h once":
            h = X @ theta
        temp = []
        for j in columns:
            if slip != "sum kept":
                sums[j] = 0.0
            if slip == "in turn":
                h = X @ theta
            if slip == "column minus flat":
                sums[j] += np.sum((h.reshape(m, 1) - y) * X[:, j])
            elif slip == "flat minus column":
                sums[j] += np.sum((h - y.reshape(m, 1)) * X[:, j])
            elif slip == "no x":
                sums[j] += np.sum(h - y)
            else:
                sums[j] += np.sum((h - y) * X[:, j])
            move = alpha * factor * sums[j]
            temp.append(theta[j] + move if slip == "plus" else theta[j] - move)
            if slip == "in turn":
                theta[j] = temp[j]
        theta[:] = np.array(temp)
    return theta


def slipped(slip):
    return lambda x, y, alpha, steps: loop(x, y, alpha, steps, slip)


def standardised(x, ddof=0):
    return (x - x.mean(axis=0)) / x.std(axis=0, ddof=ddof)


# Each takes the features as the student scaled them.
STUDENTS = [
    ("sequential", slipped("in turn")),
    ("no-mean", slipped("no 1/m")),
    *(("wrong-factor", slipped(factor)) for factor in FACTORS),
    ("wrong-sign", slipped("plus")),
    ("missing-x", slipped("no x")),
    ("stale-errors", slipped("h once")),
    ("sum-not-reset", slipped("sum kept")),
    ("broadcast", slipped("column minus flat")),
    ("broadcast", slipped("flat minus column")),
    ("integer-theta", slipped("integers")),
    ("no-intercept", slipped("no ones")),
    ("off-by-one", lambda x, y, alpha, steps: loop(x, y, alpha, steps + 1)),
    ("off-by-one", lambda x, y, alpha, steps: loop(x, y, alpha, steps - 1)),
    ("other-scaling", lambda x, y, alpha, steps: loop(standardised(x, 1), y, alpha, steps)),
    ("swapped", lambda x, y, alpha, steps: loop(x, y, alpha, steps)[::-1]),
]

PRINTERS = [
    lambda theta: theta,
    str,
    lambda theta: repr(theta.reshape(-1, 1)),
    lambda theta: "theta =\n\n" + "\n".join(f"   {t:.4e}" for t in theta.astype(float)),
    lambda theta: " ".join(f"{t:f}" for t in theta),
]
