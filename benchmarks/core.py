"""The Python API, against NumPy and the textbook loop."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import linreg_core as lr
from benchmarks.tables import random_table
from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import Summary, summarise
from linreg_core.scaling import fit_scaler
from linreg_core.support.inputs import Floats
from linreg_ui.runs.stops import alpha_stops, step_stops

ALPHAS, STEPS = alpha_stops(2), step_stops(1500, 110)


def milliseconds(action: Callable[[], object]) -> float:
    once = timeit.timeit(action, number=1)
    return 1000 * min(
        once, *timeit.repeat(action, number=1, repeat=max(1, min(30, int(0.5 / once))))
    )


def rows(m: int, n: int) -> tuple[Floats, Floats]:
    values = random_table(m, n).to_numpy()
    return values[:, :-1].copy(), values[:, -1].copy()


def sweep(data: Summary) -> object:
    scaler = fit_scaler(data, "zscore")
    descent = Descent.of(data.bowl(scaler.shift, scaler.scale), np.zeros(2), data.tolerance)
    alphas = ALPHAS[:, None]
    return descent.thetas(alphas, STEPS), descent.costs(alphas, STEPS), descent.steps_needed(ALPHAS)


def plain_loops(X: Floats, y: Floats) -> None:
    design = np.column_stack([np.ones(len(y)), (X - X.mean(0)) / X.std(0)])
    with np.errstate(all="ignore"):
        for alpha in ALPHAS:
            theta = np.zeros(design.shape[1])
            for _ in range(1500):
                theta -= alpha / len(y) * (design.T @ (design @ theta - y))


def diagnoses(X: Floats, y: Floats) -> list[Callable[[], object]]:
    """Of a right θ, and of one that no mistake explains, for which every one is tried."""
    right = lr.gradient_descent(X, y, 0.1, 400, "zscore").theta_scaled
    wrong = np.random.default_rng().normal(size=len(right))
    return [partial(lr.diagnose, X, y, theta, 0.1, 400, "zscore") for theta in (right, wrong)]


def main() -> None:
    small, middle, large = (
        milliseconds(partial(sweep, summarise(*rows(m, 1)))) for m in (47, 10**4, 10**6)
    )
    loops = 1000 * timeit.timeit(partial(plain_loops, *rows(10**4, 1)), number=1)
    print(f"α sweep: {small:.2f} ms; at m = 10⁶, {large / small:.2f}× that (goal 1)")
    print(f"α sweep at m = 10⁴: {loops / middle:,.0f}× faster than a loop for each α (goal 100)")

    print("ms for cost, alpha_limit, gradient_descent, normal_equation, and NumPy's lstsq")
    for m in (47, 10**4, 10**6):
        for n in (1, 4, 100):
            X, y = rows(m, n)
            calls: list[Callable[[], object]] = [
                partial(lr.cost, X, y, np.ones(n + 1)),
                partial(lr.alpha_limit, X),
                partial(lr.gradient_descent, X, y, scaling="zscore"),
                partial(lr.normal_equation, X, y),
                partial(np.linalg.lstsq, np.column_stack([np.ones(m), X]), y),
            ]
            print(*(f"{milliseconds(call):8.2f}" for call in calls), f" m = {m:,}, n = {n}")
    print(
        f"{milliseconds(partial(lr.polynomial_features, X[:, 0], 10)):.0f} ms for 10 powers of "
        f"10⁶ rows"
    )

    print("ms for diagnose, 400 steps: a right θ, and one that nothing explains")
    for m, n in [(47, 1), (47, 4), (10**4, 4), (10**4, 100), (10**6, 4)]:
        times = map(milliseconds, diagnoses(*rows(m, n)))
        print(*(f"{time:8.1f}" for time in times), f" m = {m:,}, n = {n}")
