"""Where an update leads after many steps."""

from dataclasses import replace

import numpy as np

from linreg_core.mistakes import updates
from linreg_core.mistakes.updates import Problem, Update
from linreg_core.support.inputs import Floats

MAX_STEPS = 10**9
MAX_WHOLE_STEPS = 20_000  # for an integer θ that has neither stopped nor begun to repeat


def path(update: Update, problem: Problem, steps: np.ndarray) -> Floats:
    """θ after each of these numbers of steps. It is NaN or infinite once it has overflowed."""
    with np.errstate(over="ignore", invalid="ignore"):
        if update is updates.integer_theta:
            return _looped(update, problem, steps)
        start = problem.start
        if update in (updates.sum_not_reset, updates.mean_not_reset):
            start = np.append(start, np.zeros_like(start))
        return _squared(update, problem, start, steps)[:, : len(problem.start)]


def _squared(update: Update, problem: Problem, start: Floats, steps: np.ndarray) -> Floats:
    """One step is θ ↦ θA + b. Doing that twice is again such a step, so 30 doublings make 10⁹."""
    unforced = replace(problem, xy=0 * problem.xy, start=0 * problem.start)
    A, b = update(unforced, np.eye(len(start))), update(problem, 0 * start)
    states = np.tile(start, (len(steps), 1))
    for bit in range(int(steps.max()).bit_length()):
        due = (steps >> bit) % 2 == 1
        states[due] = states[due] @ A + b
        A, b = A @ A, b @ A + b
    return states


def _looped(update: Update, problem: Problem, steps: np.ndarray) -> Floats:
    """Whole numbers soon repeat, and from then on the path goes round the same cycle."""
    theta = np.trunc(problem.start)
    seen: dict[tuple[float, ...], int] = {}
    while len(seen) <= min(steps.max(), MAX_WHOLE_STEPS):
        if (key := tuple(theta.tolist())) in seen:
            first, period = seen[key], len(seen) - seen[key]
            steps = np.where(steps < first, steps, first + (steps - first) % period)
            break
        seen[key] = len(seen)
        theta = update(problem, theta)
    visited = np.array([*seen, np.full(len(theta), np.nan)])
    return np.asarray(visited[np.minimum(steps, len(seen))])
