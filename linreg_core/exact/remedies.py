"""Ways to choose one θ when XᵀX is singular. `Bowl.minimum` is the third: pinv's."""

import numpy as np

from linreg_core.exact.summary import Summary
from linreg_core.support.inputs import Floats


def deleting(data: Summary) -> Floats:
    """The best θ without the features that add nothing, whose θ is 0."""
    theta = np.zeros(data.n + 1)
    theta[[0, *(j + 1 for j in data.independent)]] = data.select(data.independent).bowl().minimum
    return theta


def ridge(data: Summary, penalties: Floats) -> Floats:
    """For each λ > 0, the θ that minimises J + (λ/2m)(θ₁² + … + θₙ²). θ₀ is left alone."""
    left, steepness, directions = data.slopes.axes
    shrunk = steepness / (steepness**2 + penalties[:, None] / data.m)
    slopes = (shrunk * (data.slopes.target @ left)) @ directions
    return np.column_stack([data.mean[-1] - slopes @ data.mean[:-1], slopes])
