"""The normal equation: the θ at which every slope of J is 0."""

import numpy as np

from linreg_core.support.inputs import Floats


def normal_matrices(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Xᵀ(Xθ − y) = 0 means XᵀX θ = Xᵀy. These are its two known parts."""
    return X.T @ X, X.T @ y


def solve(X: Floats, y: Floats) -> Floats:
    """θ = pinv(XᵀX) Xᵀy. Forming XᵀX loses half the digits, so exact/ uses QR instead."""
    XtX, Xty = normal_matrices(X, y)
    return np.linalg.pinv(XtX) @ Xty


def operations(m: Floats, n: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """Additions and multiplications: to form and solve XᵀX, and for `steps` of descent."""
    return m * n**2 + 2 / 3 * n**3, 4 * m * n * steps


def break_even(m: Floats, steps: Floats) -> Floats:
    """The n at which the two counts are equal."""
    return np.asarray(8 * steps / (1 + np.sqrt(1 + 32 * steps / (3 * m))))
