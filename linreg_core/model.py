"""The hypothesis, its cost and the cost's gradient. Here X has the column of ones, x₀."""

import numpy as np

from linreg_core.support.inputs import Floats


def design_matrix(features: Floats) -> Floats:
    """m rows of n features, with x₀ = 1 put before each."""
    return np.column_stack([np.ones(len(features)), features])


def hypothesis(X: Floats, theta: Floats) -> Floats:
    """h(x) = θᵀx, for each row."""
    return X @ theta


def cost(X: Floats, y: Floats, theta: Floats) -> float:
    """J(θ) = (1/2m) Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²."""
    errors = hypothesis(X, theta) - y
    return float(errors @ errors / (2 * len(y)))


def gradient(X: Floats, y: Floats, theta: Floats) -> Floats:
    """∂J/∂θⱼ = (1/m) Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾. For every j at once, Xᵀ(Xθ − y)/m."""
    errors = hypothesis(X, theta) - y
    return X.T @ errors / len(y)
