import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from linreg_core.features import root_features

x, y = [1, 2, 4], [2, 3, 7]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lr.cost(x, y[:2], [0, 0]), "y must be a list of 3"),
        (lambda: lr.cost(x, y, [0]), "theta must be a list of 2"),
        (lambda: lr.normal_equation([], []), "no rows"),
        (lambda: lr.normal_equation([1, np.nan, 3], y), "X has NaN or infinity in row 2"),
        (lambda: lr.normal_equation(["a", "b", "c"], y), "only numbers"),
        (lambda: lr.normal_equation([[1], [2, 3], [4]], y), "equal rows"),
        (lambda: lr.normal_equation(np.ones((3, 1, 1)), y), "shape"),
        (lambda: lr.normal_equation([1e200, 1, 2], y), "x1 are too large"),
        (lambda: lr.normal_equation(x, y).predict([[1, 2]]), "1 features"),
        (lambda: lr.gradient_descent(x, y, alpha=0), "above 0"),
        (lambda: lr.gradient_descent(x, y, alpha=np.nan), "above 0"),
        (lambda: lr.gradient_descent(x, y, steps=2.5), "whole number"),
        (lambda: lr.gradient_descent(x, y, scaling="minmax"), "none, max, mean, zscore"),
        (lambda: lr.gradient_descent(x, y, start=[0]), "start must be a list of 2"),
        (lambda: lr.polynomial_features(x, 0), "degree"),
        (lambda: lr.polynomial_features([1e200], 2), "too large"),
        (lambda: root_features([-4, 1]), "down to -4"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(lr.DataError, match=cause):
        call()


@pytest.mark.parametrize("alpha", [1, 1e6, 1e308])
def test_divergence_is_a_verdict_with_finite_numbers(alpha):
    run = lr.gradient_descent(x, y, alpha=alpha, steps=10**9)
    assert run.verdict == "diverged"
    assert np.isfinite([*run.theta, run.cost]).all()
    assert "overflows" in run.notes[0]


def test_the_limit_itself_diverges_and_half_of_it_does_not_zigzag():
    runs = [lr.gradient_descent(x, y, alpha, 500, "zscore") for alpha in (1, 1.9, 2)]
    assert [run.verdict for run in runs] == ["converged", "converged", "diverged"]
    assert [run.zigzag for run in runs] == [False, True, True]
    assert runs[0].steps_needed == 1


@pytest.mark.parametrize("scaling", ["none", "max", "mean", "zscore"])
def test_a_constant_column_is_named_and_left_unscaled(scaling):
    X = pd.DataFrame({"size": x, "tax": [0.1] * 3})
    run = lr.gradient_descent(X, y, 0.1, 10**6, scaling)
    assert run.predict(X) == approx(lr.normal_equation(x, y).predict(x))
    assert (run.scaler.shift[1], run.scaler.scale[1]) == (0, 1)
    assert "tax" in run.notes[0]


def test_one_row_and_equal_x():
    one = lr.gradient_descent([3], [6], 0.1, 1000, "zscore", ddof=1)
    assert one.predict(3) == approx([6])
    assert "too few rows" in one.notes[0]
    equal = lr.normal_equation([5, 5, 5], y)
    assert (equal.rank, equal.predict(5).item()) == (1, approx(4))


def test_a_start_at_the_minimum_has_converged():
    run = lr.gradient_descent(x, y, 0.1, 0, "max", start=lr.normal_equation(x, y).theta)
    assert (run.verdict, run.steps_needed) == ("converged", 0)


def test_timestamps_and_mixed_sizes_keep_their_slopes():
    random = np.random.default_rng(0)
    seconds = random.integers(0, 60, 50)
    fit = lr.normal_equation(4e9 + seconds, 2.5 * seconds + 1)
    assert (fit.rank, fit.theta[1]) == (2, approx(2.5, rel=1e-12))
    X = random.normal(size=(50, 3)) * [1e-12, 1, 1e12]
    fit = lr.normal_equation(X, 7 + X @ [2e12, 3, 4e-12])
    assert (fit.rank, fit.theta) == (4, approx([7, 2e12, 3, 4e-12], rel=1e-10, abs=0))


def test_a_frame_is_matched_by_column_name():
    X = pd.DataFrame({"a": x, "b": [1, 0, 5]})
    assert lr.normal_equation(X, y).predict(X[["b", "a"]]) == approx(y)


def test_a_long_table_is_read_whole():
    X = np.random.default_rng(2).normal(size=(20_000, 2))
    target = np.sin(X).sum(axis=1)
    expected = np.linalg.lstsq(np.c_[np.ones(len(X)), X], target)[0]
    assert lr.normal_equation(X, target).theta == approx(expected)


def test_the_core_imports_no_interface():
    code = "import sys, linreg_core; print({'streamlit', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
