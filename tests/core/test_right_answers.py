"""Cases in which a verdict, a cost or a prediction could be quietly wrong."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from linreg_core.exact.summary import summarise
from linreg_core.support.numerals import brief


def test_a_large_mean_does_not_make_a_wrong_line_converged():
    x, y = np.arange(2020, 2025), [1013.4, 1013.2, 1013.1, 1012.9, 1012.7]
    run = lr.gradient_descent(x, y, 1e-7)
    assert run.verdict == "slow"
    arrived = lr.gradient_descent(x, y, 0.1, 1000, "zscore")
    assert (arrived.verdict, arrived.theta[1]) == ("converged", approx(-0.17))


@pytest.mark.parametrize("start", [[0, 0], [1e6, -1e6], [1e20, 1e20], [1e200, 0]])
def test_converged_means_close_predictions_from_any_start(start):
    x, y = np.array([1, 2, 3]), np.array([3, 5, 7])
    needed = int(lr.gradient_descent(x, y, 0.1, 1, start=start).steps_needed)
    for steps in (needed - 1, needed, 100_000):
        run = lr.gradient_descent(x, y, 0.1, steps, start=start)
        miss = np.sqrt(np.mean((run.predict(x) - y) ** 2))
        assert (run.verdict == "converged") == (miss <= 1e-3 * y.std()) == (steps >= needed)
        assert run.cost == approx(lr.cost(x, y, run.theta), rel=1e-6, abs=1e-25)
    assert run.theta == approx([1, 2])


def test_a_start_at_the_exact_answer_has_converged():
    x = 1.7e9 + 60 * np.arange(20)
    y = 3 + 0.01 * (x - x[0]) + np.sin(x)
    run = lr.gradient_descent(x, y, 1e-19, 10, start=lr.normal_equation(x, y).theta)
    assert (run.verdict, run.steps_needed) == ("converged", 0)


def test_a_constant_y_converges():
    run = lr.gradient_descent([1, 2, 3], [4, 4, 4], 0.1, 10_000)
    assert (run.verdict, run.theta) == ("converged", approx([4, 0]))


FRAME = pd.DataFrame({"a": [1.0, 2, 4, 3], "b": [1.0, 0, 5, 9]})
TARGET = 1 + 2 * FRAME["a"] + 30 * FRAME["b"]


@pytest.mark.parametrize(
    "fit", [lr.normal_equation, lambda X, y: lr.gradient_descent(X, y, 0.5, 9000, "zscore")]
)
def test_predictions_match_by_name_or_are_refused(fit):
    both, one = fit(FRAME, TARGET), fit(FRAME[["a"]], FRAME["a"])
    for row in (pd.Series({"b": 1, "a": 2}), pd.DataFrame({"c": 7, "b": [1], "a": 2}), [2, 1]):
        assert both.predict(row) == approx([35])
    assert one.predict(FRAME["a"]) == approx(FRAME["a"])
    assert fit(FRAME.to_numpy(), TARGET).predict(FRAME) == approx(TARGET)
    for model, wrong in [
        (both, FRAME.rename(columns={"a": "A"})),
        (both, pd.Series({"a": 2, "c": 1})),
        (one, FRAME[["b"]]),
        (one, FRAME["b"]),
    ]:
        with pytest.raises(lr.DataError, match="needs one column called"):
            model.predict(wrong)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lr.cost(np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3], [0, 1]), "row 2"),
        (lambda: lr.cost(pd.DataFrame({"a": [1, 2, pd.NA]}), [1, 2, 3], [0, 1]), "row 3"),
        (lambda: lr.cost([[1, 5], [1, 6], [1, 7]], [1, 2, 3], [0, 1]), "column of ones"),
        (lambda: lr.cost([[5, 6, 7], [1, 0, 2]], [1, 2, 3], [0, 1, 1]), "Transpose"),
        (lambda: lr.gradient_descent([1, 2], [1, 2], 0.1, 10**9).history(), "too many to list"),
        (lambda: lr.gradient_descent([1, 2], [1, 2]).history([0.5]), "whole numbers"),
    ],
)
def test_the_error_names_the_cause(call, cause):
    with pytest.raises(lr.DataError, match=cause):
        call()


def test_rounding_noise_reads_zero():
    bowl, theta = summarise([1, 2, 3], [1, 2, 3]).bowl(), np.array([0.0, 1])
    assert (bowl.cost(theta), *bowl.gradient(theta)) == (0, 0, 0)
    assert lr.cost([0.1, 0.2, 0.3], [0.4, 0.7, 1.0], [0.1, 3]) == 0
    assert lr.gradient_descent([1, 2, 3], [1, 2, 3], 1, 99, "zscore").theta[0] == 0
    run = lr.gradient_descent([1, 2, 3], [1, 2, 3], 0.3, 1000)
    assert (run.theta[0], run.cost) == (0, 0)


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(0.001, 5, "0.001"), (-8.4e-7, 4, "−8.4e-7"), (123456.7, 5, "123457"), (20234, 3, "20200")],
)
def test_numbers_are_written_with_significant_digits(value, digits, text):
    assert brief(value, digits) == text
