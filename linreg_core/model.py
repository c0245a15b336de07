"""The hypothesis h(x) = θᵀx and its cost."""

import numpy as np

from linreg_core.inputs import Floats, Numbers, as_features, as_vector


def hypothesis(X: Floats, theta: Floats) -> Floats:
    """θ₀ + θ₁x₁ + … + θₙxₙ for each row of X."""
    return np.asarray(theta[0] + X @ theta[1:])


def cost(X: Numbers, y: Numbers, theta: Numbers) -> float:
    """J(θ) = (1/2m) Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²."""
    features = as_features(X)
    m, n = features.shape
    with np.errstate(over="ignore"):
        errors = hypothesis(features, as_vector(theta, "theta", n + 1)) - as_vector(y, "y", m)
        return float(errors @ errors / (2 * m))
