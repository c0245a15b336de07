"""The Python API, and the size and cost of each page's scene."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np

import linreg_core as lr
from benchmarks.tables import random_table
from linreg_core.descent import descent_on
from linreg_core.support.inputs import Floats
from linreg_core.scaling import fit_scaler
from linreg_core.exact.summary import Summary, summarise
from linreg_ui.data.catalogue import find_table
from linreg_ui.parts.stops import alpha_stops, step_stops
from linreg_ui.stage.chrome import chrome
from linreg_ui.stage.encode import encode
from linreg_ui.state import View
from linreg_ui.topics import TOPICS, Topic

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
    descent = descent_on(data, fit_scaler(data, "zscore"))
    return descent.thetas(ALPHAS, STEPS), descent.costs(ALPHAS, STEPS), descent.steps_needed(ALPHAS)


def plain_loops(X: Floats, y: Floats) -> None:
    design = np.column_stack([np.ones(len(y)), (X - X.mean(0)) / X.std(0)])
    with np.errstate(all="ignore"):
        for alpha in ALPHAS:
            theta = np.zeros(design.shape[1])
            for _ in range(1500):
                theta -= alpha / len(y) * (design.T @ (design @ theta - y))


def scene_bytes(topic: Topic) -> bytes:
    return encode(topic.scene(View(), find_table("", View(), topic)), chrome([], False))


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

    print("KB of each scene (goal 400), and ms to build it")
    for topic in TOPICS.values():
        size = len(scene_bytes(topic)) / 1000
        print(f"{size:5.0f} {milliseconds(partial(scene_bytes, topic)):5.1f}  /{topic.path}")
