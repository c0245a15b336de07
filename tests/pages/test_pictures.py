"""Where things are drawn, against plain NumPy."""

import re

import numpy as np
import pytest
from pytest import approx

from linreg_ui.data.built_in import built_in
from tests.ui.scenes import Reader

HOUSES = built_in()["houses"].columns
SIZE, PRICE = HOUSES["size"], HOUSES["price"]


def ones_and(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def loop(X, y, alpha, steps, theta=None):
    path = [np.zeros(X.shape[1]) if theta is None else np.array(theta, float)]
    for _ in range(steps):
        path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y) / len(y))
    return np.array(path)


def cost(theta):
    return np.mean((theta[0] + theta[1] * SIZE - PRICE) ** 2) / 2


def shaped(reader, panel, shape):
    return [mark for mark in reader.marks(panel) if mark.shape == shape]


@pytest.mark.parametrize("alpha", [0.3, 1.5, 0.777])
def test_the_line_the_path_and_the_curve_are_the_loops(alpha):
    reader = Reader("descent?step=9&start=40&start=0.01")
    reader.values["alpha"] = alpha
    X = ones_and(SIZE / SIZE.max())
    path = loop(X, PRICE, alpha, 9, [40, 0.01 * SIZE.max()])
    x, h = reader(reader.mark("line", "h(x)").points).T
    assert h == approx(path[-1, 0] + path[-1, 1] * x / SIZE.max())
    assert reader(shaped(reader, "contour", "path")[0].points)[:10] == approx(path)
    costs = np.mean((path @ X.T - PRICE) ** 2, axis=1) / 2
    assert reader(shaped(reader, "cost", "path")[0].points)[:10, 1] == approx(costs)
    assert reader(shaped(reader, "surface", "path")[1].points)[:10] == approx(np.c_[path, costs])
    best = np.linalg.lstsq(X, PRICE)[0]
    assert reader(reader.mark("contour", "minimum").points) == approx(best)


@pytest.mark.parametrize("alpha", [1.65, 2, 3, 10, 5000])
def test_a_run_that_diverges_shows_hops_that_grow(alpha):
    reader = Reader(f"descent?alpha={alpha}")
    path = shaped(reader, "contour", "path")[0]
    hops = int(reader(path.numbered))
    lengths = np.linalg.norm(np.diff(reader(path.points)[: hops + 1], axis=0), axis=1)
    assert hops >= 2 and np.all(np.diff(lengths) > 0)
    assert reader(reader.panels["contour"].include[0]) == approx(reader(path.points)[hops])
    assert len(shaped(reader, "line", "line")) == hops + 2


def test_the_arrow_points_downhill_and_vanishes_at_the_minimum():
    reader = Reader("cost?theta0=20&theta1=0.12&twin=1")
    arrow = reader.mark("contour", "downhill")
    assert cost(reader(arrow.to)) < cost(reader(arrow.points)) == approx(cost([20, 0.12]))
    assert cost(reader(reader.mark("contour", "same J").points)) == approx(cost([20, 0.12]))
    ring = reader(shaped(reader, "contour", "path")[0].points)
    assert [*map(cost, ring)] == approx([cost([20, 0.12])] * len(ring))
    reader.values |= next(
        part.sets for part in reader.parts if getattr(part, "key", "") == "to-minimum"
    )
    assert np.array_equal(reader(arrow.to), reader(arrow.points))
    assert (reader.number("slope0"), reader.number("slope1")) == (0, 0)


def test_on_equal_axes_the_arrow_is_against_the_gradient():
    reader, X = Reader("cost?theta0=20&theta1=0.12&equal=1"), ones_and(SIZE)
    arrow, gradient = reader.mark("contour", "downhill"), X.T @ (X @ [20, 0.12] - PRICE)
    move = reader(arrow.to) - reader(arrow.points)
    assert move / np.linalg.norm(move) == approx(-gradient / np.linalg.norm(gradient), rel=1e-4)


def test_the_tangent_touches_the_parabola_and_the_step_follows_its_sign():
    for theta, word in [(2, "left"), (-0.2, "right")]:
        reader = Reader(f"slope?theta1={theta}&alpha=0.1")
        (x0, y0), (x1, y1) = reader(reader.mark("parabola", "slope").points)
        assert (y1 - y0) / (x1 - x0) == approx(14 / 3 * (theta - 1))
        assert ((x0 + x1) / 2, (y0 + y1) / 2) == approx((theta, 7 / 3 * (theta - 1) ** 2))
        assert reader.number("next") == approx(theta - 0.1 * 14 / 3 * (theta - 1))
        assert word in reader.text(reader.scene.headline)


def test_the_intercept_and_the_slope_are_drawn_so():
    reader = Reader("hypothesis?theta0=30&theta1=0.05")
    assert reader(reader.mark("line", "intercept").points) == approx([0, 30])
    rise = reader.mark("line", "θ₁ ×")
    (x, low), (_, high) = reader(rise.points), reader(rise.to)
    assert (high, high - low) == approx((30 + 0.05 * x, 0.05 * 500))


def test_the_plane_is_the_hypothesis():
    reader = Reader("multivariate?step=4&alpha=0.3&example=1650&example=3")
    X = np.column_stack([SIZE, HOUSES["bedrooms"]])
    theta = loop(ones_and(*((X - X.mean(0)) / X.std(0)).T), PRICE, 0.3, 4)[-1]
    corners = np.vstack([reader(shaped(reader, "plane", "area")[0].points), [1650, 3, 0]])
    heights = theta[0] + (corners[:, :2] - X.mean(0)) / X.std(0) @ theta[1:]
    assert [*corners[:4, 2], reader.number("prediction")] == approx(heights)
    assert "θ₂ bedrooms" in reader.everything_said()


def test_raw_features_zigzag_and_stall_and_scaled_ones_head_in():
    def path_and_turns(blend):
        reader = Reader(f"scaling?blend={blend}")
        path = reader(shaped(reader, "scaled", "path")[-1].points)
        moves = np.diff(path[:8], axis=0)
        return path, np.sum(moves[1:] * moves[:-1], axis=1)

    raw, turns = path_and_turns(0)
    assert np.all(turns < 0) and np.linalg.norm(raw[1] - raw[0]) > 0.5 < np.linalg.norm(raw[-1])
    scaled, turns = path_and_turns(3)
    assert np.all(turns > 0) and np.linalg.norm(scaled[-1]) < 0.01
    assert Reader("scaling").values["blend"] == 0


@pytest.mark.parametrize("query", ["part=twin", "part=twin&features=size&features=age", "part=few"])
def test_pinv_and_delete_lie_on_the_valley_and_in_the_frame(query):
    reader = Reader(f"normal-equation?{query}")
    a, b = reader(reader.mark("valley", "equally good").points)
    layout = reader.panels["valley"].figure["layout"]
    for name in ("pinv", "delete"):
        x, y = reader(reader.mark("valley", name).points)
        assert (b - a)[0] * (y - a[1]) == approx((b - a)[1] * (x - a[0]))
        assert layout["xaxis"]["range"][0] < x < layout["xaxis"]["range"][1]
        assert layout["yaxis"]["range"][0] < y < layout["yaxis"]["range"][1]
    assert ("too few rows" in reader.text(reader.scene.headline)) == ("few" in query)


def test_the_ridge_point_solves_its_own_equation():
    reader = Reader("normal-equation?part=twin&ridge=50000")
    features, y = reader.scene.recipe.rows()
    X = ones_and(*features.T)
    theta = np.linalg.solve(X.T @ X + np.diag([0, 5e4, 5e4]), X.T @ y)
    assert reader(reader.mark("valley", "ridge").points) == approx(theta[1:])


def test_theta1_can_reach_slope_zero():
    reader = Reader("normal-equation")
    slopes = []
    for stop in reader.sliders["theta1"].stops:
        reader.values["theta1"] = stop
        slopes.append(reader.text(reader.mark("parabola", "slope").label))
    assert slopes.count("slope 0") == 1


@pytest.mark.parametrize("degree", [1, 2, 8])
def test_the_curves_and_their_costs(degree):
    reader, fit = Reader(f"polynomial?degree={degree}"), np.polynomial.Polynomial.fit
    x, h = reader(reader.mark("curve", "best fit").points).T
    assert h == approx(fit(SIZE, PRICE, degree)(x), rel=1e-6)
    held = np.random.default_rng(0).permutation(47) % 3 == 1
    misses = fit(SIZE[~held], PRICE[~held], degree)(SIZE) - PRICE
    for name, rows in [("training", ~held), ("held out", held)]:
        place = [degree, np.mean(misses[rows] ** 2) / 2]
        assert reader(reader.mark("overfit", name).points) == approx(place)


def test_a_pin_is_the_run_that_was_pinned():
    def pinned(scaling):
        reader = Reader(f"learning-rate?scaling={scaling}&pins=0.1+zscore+0+0")
        return reader(reader.mark("cost", "α = 0.1").points)

    assert pinned("none") == approx(pinned("zscore"))


def test_limits_are_said():
    assert "plain batch descent" in Reader("learning-rate?minibatch=1&batch=47").scene.notices[0]
    assert "2,000" in Reader("learning-rate?minibatch=1&steps=5000").scene.notices[0]


def test_the_loop_on_show_really_runs():
    code = Reader("descent").scene.folds[1].items[0].slots["code"]
    names = {"np": np, "Floats": np.ndarray}
    exec(code, names)
    X = ones_and(SIZE / 1000)
    assert names["batch_descent"](X, PRICE, 0.1, 50) == approx(loop(X, PRICE, 0.1, 50)[-1])


@pytest.mark.parametrize("address", ["polynomial?degree=1", "polynomial?degree=2", "data"])
@pytest.mark.parametrize("first", [1, 30, 2024])
def test_a_printed_formula_gives_the_curve_that_is_drawn(address, first):
    x = first + np.arange(9) / 12
    y = 15 + 9 * (x - first) - 30 * (x - first) ** 2 + np.sin(np.arange(9))
    reader = Reader(address, {"x": x, "y": y})
    formula = re.search(r"h\(x\) =(.*?),", reader.text(reader.scene.headline))[1]
    theta = [float(number) for number in re.findall(r"-?\d[\d.]*(?:e[-+]\d+)?", formula)]
    if theta:
        best = np.polynomial.Polynomial.fit(x, y, len(theta) - 1)
        assert np.polyval(theta[::-1], x) == approx(best(x), abs=y.std() / 50)
    else:
        assert first > 1 and "θ₂x²" in formula
