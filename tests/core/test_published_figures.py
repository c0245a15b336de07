import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from linreg_core.exact.summary import summarise
from linreg_core.scaling import fit_scaler

NIST = "Filip Longley NoInt1 NoInt2 Norris Pontius Wampler1 Wampler2 Wampler3 Wampler4 Wampler5"


@pytest.fixture
def trucks(reference):
    return np.loadtxt(reference / "course/ex1data1.txt", delimiter=",").T


@pytest.fixture
def portland(reference):
    table = np.loadtxt(reference / "course/ex1data2.txt", delimiter=",")
    return table[:, :2], table[:, 2] / 1000


def test_first_exercise(trucks):
    x, y = trucks
    assert lr.cost(x, y, [0, 0]) == approx(32.072734, abs=1e-6)
    assert lr.cost(x, y, [-1, 2]) == approx(54.242455, abs=1e-6)
    run = lr.gradient_descent(x, y, alpha=0.01, steps=1500)
    assert run.theta == approx([-3.630291, 1.166362], abs=1e-6)
    assert run.verdict == "slow"
    fit = lr.normal_equation(x, y)
    assert [*fit.theta, fit.cost] == approx([-3.895781, 1.193034, 4.476971], abs=1e-6)
    assert lr.alpha_limit(x) == approx(0.0243239, abs=1e-7)


def test_second_exercise(portland):
    X, y = portland
    fit = lr.normal_equation(X, y)
    assert fit.theta == approx([89.5979, 0.139211, -8.73802], rel=1e-5)
    assert fit.predict([1650, 3]) == approx([293.0815], abs=1e-4)
    for ddof, slopes in enumerate([(109447.80, -6578.35), (110631.05, -6649.47)]):
        run = lr.gradient_descent(X, y * 1000, 0.5, 1000, "zscore", ddof=ddof)
        assert run.theta_scaled == approx([340412.66, *slopes], abs=0.01)
    cubic = lr.normal_equation(lr.polynomial_features(X[:, 0], 3), y)
    assert cubic.theta[0] == approx(236.407, abs=1e-3)


@pytest.mark.parametrize(
    ("scaling", "limit", "condition"),
    [("none", 4.3282e-7, 3.45e7), ("max", 1.65995, 47.1), ("mean", 2, 21.3), ("zscore", 2, 1)],
)
def test_limit_and_condition(portland, scaling, limit, condition):
    data = summarise(portland[0][:, 0], portland[1])
    assert lr.alpha_limit(portland[0][:, 0], scaling) == approx(limit, rel=1e-4)
    scaler = fit_scaler(data, scaling)
    assert data.bowl(scaler.shift, scaler.scale).condition == approx(condition, rel=3e-3)


def test_epsilon_test_fires_far_above_the_minimum(portland):
    descent = lr.gradient_descent(portland[0][:, 0], portland[1], 1e-7).descent
    assert descent.epsilon_stop(1e-7, 1e-3) == 16
    assert descent.floor == approx(2058.13, abs=0.01)
    assert descent.costs(1e-7, 16) == approx(2397.87, abs=0.01)


@pytest.mark.parametrize("name", NIST.split())
def test_six_digits_on_nist(reference, name):
    case = json.loads((reference / "nist/certified.json").read_text())[name]
    table = pd.read_csv(reference / f"nist/{name}.csv")
    X = table[case["x"]]
    if case["degree"] > 1:
        X = lr.polynomial_features(X, case["degree"])
    fit = lr.normal_equation(X, table[case["y"]], intercept=case["intercept"])
    assert fit.theta == approx(case["coefficients"], rel=1e-6, abs=0)


def test_four_houses_give_the_shortest_theta():
    X = [[2104, 5, 1, 45], [1416, 3, 2, 40], [1534, 3, 2, 30], [852, 2, 1, 36]]
    fit = lr.normal_equation(X, [460, 232, 315, 178])
    assert (fit.rank, fit.cost) == (4, 0)
    assert fit.theta == approx([188.4003, 0.386625, -56.1382, -92.9673, -3.73782], rel=2e-6)
