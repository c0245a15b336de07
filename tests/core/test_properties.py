import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import linreg_core as lr
from linreg_core import model, normal
from linreg_core.descent import batch_descent, descend
from linreg_core.exact.curves import best_curves
from linreg_core.exact.remedies import ridge
from linreg_core.exact.summary import summarise
from linreg_core.other_models.variants import minibatch_gradient, sequential_gradient
from linreg_core.scaling import SCALINGS

scalings = st.sampled_from(SCALINGS)
shares = st.floats(0.01, 0.99)


@st.composite
def tables(draw, widest=4):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    n = draw(st.integers(1, widest))
    X = (random.normal(size=(n + draw(st.integers(4, 30)), n)) + 1) * random.uniform(0.3, 5, n)
    return X, X @ random.normal(size=n) + random.normal(3, 1, len(X))


def plain_loop(X, y, alpha, steps):
    design, theta, costs = np.c_[np.ones(len(y)), X], np.zeros(X.shape[1] + 1), []
    for _ in range(steps):
        costs.append(np.mean((design @ theta - y) ** 2) / 2)
        theta = theta - alpha * design.T @ (design @ theta - y) / len(y)
    return theta, np.array([*costs, np.mean((design @ theta - y) ** 2) / 2])


@given(tables(), st.floats(0.01, 1.2), st.integers(0, 80))
def test_the_closed_form_equals_the_loop(table, share, steps):
    alpha = share * lr.alpha_limit(table[0])
    theta, costs = plain_loop(*table, alpha, steps)
    run = lr.gradient_descent(*table, alpha, steps)
    assert run.theta == approx(theta, abs=1e-9 * np.abs(theta).max())
    assert run.history()["J"].to_numpy() == approx(costs, rel=1e-9)
    looped = batch_descent(model.design_matrix(table[0]), table[1], alpha, steps)
    assert looped == approx(theta, abs=1e-9 * np.abs(theta).max())


@given(tables(), scalings, shares)
def test_converged_descent_predicts_as_the_normal_equation(table, scaling, share):
    X, y = table
    run = lr.gradient_descent(X, y, share * lr.alpha_limit(X, scaling), 10**9, scaling)
    assert run.verdict == "converged"
    assert run.predict(X) == approx(lr.normal_equation(X, y).predict(X), abs=1e-8)
    assert lr.cost(X, y, run.theta) == approx(run.cost)


@given(tables(), st.integers(-12, 12))
def test_predictions_do_not_depend_on_a_unit(table, power):
    X, y = table
    other = X * np.append(10.0**power, np.ones(X.shape[1] - 1))
    expected = lr.normal_equation(X, y).predict(X)
    assert lr.normal_equation(other, y).predict(other) == approx(expected, abs=1e-9)


@given(tables(), scalings, shares)
def test_cost_never_rises_below_the_limit(table, scaling, share):
    run = lr.gradient_descent(*table, share * lr.alpha_limit(table[0], scaling), 200, scaling)
    assert np.diff(run.history()["J"]).max() <= 1e-12


@given(tables(widest=1), st.floats(0.1, 0.95))
def test_steps_needed_and_the_epsilon_test_match_the_loop(table, share):
    alpha = share * lr.alpha_limit(table[0])
    run = lr.gradient_descent(*table, alpha, 1)
    costs = plain_loop(*table, alpha, int(run.steps_needed) + 50)[1]
    gaps = costs - lr.normal_equation(*table).cost
    assert np.argmax(gaps <= 1e-6 * np.var(table[1]) / 2) == run.steps_needed
    stop = run.descent.epsilon_stop(alpha, 1e-3)
    assert stop.item() == 1 + np.argmax(-np.diff(costs) <= 1e-3)


@given(tables(), st.floats(0.01, 100))
def test_ridge_solves_its_own_normal_equation(table, penalty):
    design = np.c_[np.ones(len(table[1])), table[0]]
    penalties = np.diag([0] + [penalty] * table[0].shape[1])
    expected = np.linalg.solve(design.T @ design + penalties, design.T @ table[1])
    assert ridge(summarise(*table), np.array([penalty]))[0] == approx(expected, abs=1e-9)


@given(tables())
def test_a_redundant_column_gives_the_answer_of_pinv(table):
    X, y = np.c_[table[0], table[0][:, 0] / 3.28**2 + 2], table[1]
    fit = lr.normal_equation(X, y)
    assert fit.rank == X.shape[1]
    assert fit.theta == approx(np.linalg.pinv(np.c_[np.ones(len(y)), X], 1e-10) @ y, abs=1e-8)
    assert f"x1, x{X.shape[1]}" in fit.notes[0]


@pytest.mark.parametrize("degree", [3, 6, 10])
def test_curvatures_of_raw_powers_match_long_arithmetic(degree):
    x = np.random.default_rng(1).uniform(600, 3500, 40)
    X = lr.polynomial_features(x, degree)
    with mpmath.workdps(160):
        design = mpmath.matrix(np.c_[np.ones(40), X].tolist())
        exact = sorted(map(float, mpmath.eigsy(design.T * design / 40)[0]), reverse=True)
    assert summarise(X, x).bowl().curvatures == approx(exact, rel=1e-4, abs=0)


def test_the_sequential_mistake_and_a_full_minibatch_match_plain_loops():
    x, y = np.array([1.0, 2, 4]), np.array([2.0, 3, 7])
    data, theta0, theta1 = summarise(x, y), 0, 0
    for _ in range(9):
        theta0 -= 0.1 * np.mean(theta0 + theta1 * x - y)
        theta1 -= 0.1 * np.mean((theta0 + theta1 * x - y) * x)
    mistake = sequential_gradient(data.bowl(), np.array(0.1))
    assert descend(mistake, np.zeros(2), 0.1, 9)[-1] == approx([theta0, theta1])
    whole = minibatch_gradient(x[:, None], y, size=3, seed=0)
    assert descend(whole, np.zeros(2), 0.1, 9)[-1] == approx(plain_loop(x[:, None], y, 0.1, 9)[0])


@given(tables())
def test_the_gradient_is_the_slope_of_the_cost(table):
    X, y = model.design_matrix(table[0]), table[1]
    theta, nudges = np.arange(X.shape[1]) - 1.0, 1e-4 * np.eye(X.shape[1])
    slopes = [(model.cost(X, y, theta + d) - model.cost(X, y, theta - d)) / 2e-4 for d in nudges]
    assert model.gradient(X, y, theta) == approx(slopes, rel=1e-6, abs=1e-6)
    assert normal.solve(X, y) == approx(lr.normal_equation(*table).theta, abs=1e-7)


@given(tables(), shares, st.integers(0, 60))
def test_a_singular_run_from_any_start_equals_the_loop(table, share, steps):
    X, y = np.c_[table[0], 2 * table[0][:, 0]], table[1]
    design, start = model.design_matrix(X), np.arange(X.shape[1] + 1.0)
    alpha = share * lr.alpha_limit(X)
    looped = descend(lambda theta: model.gradient(design, y, theta), start, alpha, steps)[-1]
    assert lr.gradient_descent(X, y, alpha, steps, start=start).theta == approx(looped, abs=1e-8)


def test_the_best_curves_are_numpys():
    random = np.random.default_rng(2)
    x, y, at = random.uniform(5, 9, 30), random.normal(size=30), np.array([4.0, 7, 10])
    curves, held = best_curves(x, y, 5, at), np.random.default_rng(0).permutation(30) % 3 == 1
    for degree in range(1, 6):
        whole, part = (np.polynomial.Polynomial.fit(x[k], y[k], degree) for k in (x > 0, ~held))
        assert curves.heights[degree - 1] == approx(whole(at))
        assert curves.held_out_costs[degree - 1] == approx(np.mean((part(x) - y)[held] ** 2) / 2)
