"""What the panels draw is true, and the first view needs no tuning."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import linreg_core as lr
from linreg_core.normal import break_even, operations
from linreg_ui.data.built_in import built_in, csv
from linreg_ui.parts.figures import round_ticks
from linreg_ui.parts.stops import alpha_stops, ladder, step_stops
from tests.ui.scenes import Reader, awkward_tables


@given(st.floats(-60, 0.3))
def test_the_alpha_slider_holds_the_ladder_and_passes_the_limit(power):
    stops = alpha_stops(10**power)
    assert len(stops) >= 120
    assert stops[0] < 10**power < stops[-1]
    assert set(ladder(10**power)) <= set(stops)


@given(st.integers(1, 10**9), st.integers(12, 220))
def test_sampled_steps_keep_the_start_the_end_and_the_zigzag(steps, most):
    stops = step_stops(steps, most)
    assert (stops[0], stops[1], stops[-1]) == (0, 1, steps)
    assert len(stops) <= most
    assert (np.diff(stops)[:-1] % 2 == 1).all()


def points_in_3d(panel, precision=float):
    drawn = np.column_stack([panel.figure["data"][0][axis] for axis in "xyz"]).astype(precision)
    return drawn + np.array([ruler["range"][0] for ruler in panel.figure["layout"]["meta"]])


def test_timestamps_stay_apart_in_3d():
    frame = awkward_tables()["timestamps"]
    drawn = points_in_3d(Reader("multivariate", frame).panels["plane"], np.float32)  # as WebGL
    assert drawn == approx(frame[["x", "z", "y"]].to_numpy(), rel=0, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_ticks_in_3d_are_few_round_and_read_as_their_value(seed):
    random = np.random.default_rng(seed)
    for _ in range(200):
        width = 10 ** random.uniform(-25, 25)
        low = width * random.normal() * 10 ** random.uniform(-1, 10)
        values, texts = zip(*round_ticks((low, low + width)), strict=True)
        read = [float(text.replace("−", "-").replace(",", "")) for text in texts]
        assert 2 <= len(values) <= 5
        assert read == approx(values, rel=0, abs=width / 1000)
        assert low <= values[0] and values[-1] <= low + width


@pytest.mark.parametrize("data", built_in())
@pytest.mark.parametrize("page", ["descent", "cost"])
def test_contours_and_surface_are_level_sets_of_the_true_cost(page, data):
    reader = Reader(f"{page}?data={data}&scaling=max")
    X, y = reader.table.training(reader.view).rows()
    X = X / np.abs(X).max() if page == "descent" else X
    figure = reader.panels["contour"].figure
    box = np.array([figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis")])
    *contours, _labels, lowest = (np.column_stack([t["x"], t["y"]]) for t in figure["data"])
    assert lowest[0] == approx(lr.normal_equation(X, y).theta, abs=1e-9)
    for ring in contours:
        costs = [lr.cost(X, y, theta) for theta in ring[::9]]
        assert costs == approx([costs[0]] * len(costs))
    assert sum(((box[:, 0] < ring) & (ring < box[:, 1])).all() for ring in contours) >= 5
    for x0, x1, z in points_in_3d(reader.panels["surface"])[::17]:
        assert lr.cost(X, y, [x0, x1]) == approx(z, abs=1e-9)


@pytest.mark.parametrize("page", ["", "descent", "learning-rate", "local-minima"])
def test_the_first_path_has_ten_distinct_steps_across_a_third_of_its_panel(page):
    reader = Reader(page)
    panel = reader.panels["contour"]
    sides = [np.ptp(panel.figure["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")]
    path = reader(next(mark for mark in panel.marks if mark.upto).points) / sides
    assert (np.linalg.norm(np.diff(path, axis=0), axis=1) > 0.01).sum() >= 10
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).sum() >= 1 / 3


def test_the_sequential_path_coincides_only_on_centred_data():
    for scaling, coincides in [("max", False), ("mean", True)]:
        reader = Reader(f"descent?sequential=1&scaling={scaling}")
        wrong, right = (reader(m.points) for m in reader.panels["contour"].marks if m.upto)
        assert np.allclose(wrong, right, atol=1e-3) == coincides
        assert ("coincide" in reader.everything_said()) == coincides


def test_a_minibatch_curve_is_wavy_and_seeded():
    one, other = (Reader("learning-rate?minibatch=1&alpha=0.5") for _ in range(2))
    costs = [r(r.panels["cost"].marks[-2].points)[:, 1] for r in (one, other)]
    assert (costs[0] == costs[1]).all()
    assert (np.diff(np.sign(np.diff(costs[0]))) != 0).sum() > 10


def test_the_scaling_page_descends_with_theta0_held():
    reader = Reader("scaling?scaling=max&alpha=0.9&steps=7")
    X, y = csv("houses")[["size", "bedrooms"]].to_numpy(), csv("houses")["price"].to_numpy()
    theta0, X, theta = lr.normal_equation(X, y).theta[0], X / X.max(axis=0), np.zeros(2)
    for _ in range(7):
        theta -= 0.9 * X.T @ (theta0 + X @ theta - y) / len(y)
    scaled = reader.panels["cost"].summary.slots["scaled"].value
    assert reader(scaled) == approx(lr.cost(X, y, [theta0, *theta]))


@pytest.mark.parametrize("degree", [1, 3, 7])
def test_the_exact_curve_is_numpys_polynomial(degree):
    reader = Reader("polynomial")
    reader.values["degree"] = degree
    x, h = reader(next(m for m in reader.panels["curve"].marks if m.label == "exact").points).T
    assert h == approx(
        np.polynomial.Polynomial.fit(csv("houses")["size"], csv("houses").price, degree)(x)
    )


def test_the_operation_counts_cross_where_it_is_said():
    m, steps = np.array(1e5), np.array(2500.0)
    solving, descending = operations(m, break_even(m, steps), steps)
    assert solving == approx(descending)
