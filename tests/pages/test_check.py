from urllib.parse import urlencode

import numpy as np
import pytest

from linreg_ui.stage.encode import Show, encode
from tests.core.student_loops import STUDENTS, loop, standardised
from tests.ui.scenes import Reader, awkward_tables

RANDOM = np.random.default_rng(4)
X = RANDOM.uniform(1, 9, (25, 2))
Y = X @ [25, -6] + RANDOM.normal(40, 9, 25)


def check(n=1, columns=None, **settings):
    columns = columns or {f"x{j}": X[:, j] for j in range(n)} | {"y": Y}
    return Reader(f"check?{urlencode(settings)}", columns)


@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.parametrize(("name", "student"), STUDENTS)
def test_the_point_lies_at_the_end_of_the_mistakes_path(name, student, n):
    theta = student(X[:, :n], Y, 0.001, 5)
    reader = check(n, theta=theta, alpha=0.001, steps=5)
    said = reader.everything_said()
    assert said.count("like yours") >= 2 and "✓ Right" not in said
    yours, mistake, right = (
        reader.mark("contour", label).points for label in ("your θ", "this mistake", "right code")
    )
    assert yours[0] == pytest.approx(0 if name == "no-intercept" else theta[0])
    if name != "broadcast":  # it leaves the frame, and is drawn no further
        assert mistake == pytest.approx(yours, rel=1e-6)
    assert right[0] == pytest.approx(loop(X[:, :n], Y, 0.001, 5)[0])


def test_a_mistake_that_scaling_hides_is_named():
    theta = loop(standardised(X[:, :1]), Y, 0.01, 5, "in turn")
    said = check(theta=theta, steps=5, scaling="zscore").everything_said()
    assert "Not ruled out: The update is not simultaneous" in said and "unscaled x" in said


def test_an_unknown_mistake_gets_the_first_step():
    said = check(theta="1.2345 6.789", alpha=0.02).everything_said()
    assert "No mistake that we know" in said
    assert "{:.7g}, {:.7g}".format(*loop(X[:, :1], Y, 0.02, 1)) in said


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"theta": "<b>oops"}, "no number in θ"),
        ({"theta": "1 2 3"}, "found 3"),
        ({"theta": "1 2"}, "too few digits"),
        ({"theta": "nan nan", "alpha": 1}, "The run diverges"),
        ({"theta": "nan nan"}, "one or two steps"),
        ({"theta": "1.5 2.25", "start": "1"}, "needs 2 finite"),
        ({"theta": "1.5 2.25", "cost": "1 2"}, "one number for J"),
        ({"theta": "1.500 2.250", "prediction": "6", "at": "2"}, "prediction is right"),
        ({"theta": "1.5 2.25", "prediction": "6"}, "needs its input"),
    ],
)
def test_each_input_gets_a_sentence(settings, said):
    assert said in check(**settings).everything_said()


@pytest.mark.parametrize("name", sorted(awkward_tables().keys() - {"one-column"}))
def test_awkward_tables_and_numbers_are_drawn(name):
    columns = awkward_tables()[name]
    size = len(columns) if len(columns) < 9 else 2
    for value, alpha, steps, scaling in [
        ("nan", 1e100, 10**9, "none"),
        ("0", 1e-300, 1, "zscore"),
        ("1.234e307", 0.01, 1500, "max"),
        ("0.12345", 3, 900, "mean"),
    ]:
        theta = " ".join([value] * size)
        reader = check(
            columns=columns, theta=theta, alpha=alpha, steps=steps, scaling=scaling, cost=value
        )
        assert len(reader.panels) == 2
        for panel in reader.panels.values():
            for axis in ("xaxis", "yaxis"):
                low, high = panel.figure["layout"][axis]["range"]
                assert -np.inf < low < high < np.inf
        assert encode([Show("check", reader.scene, {}, {})])
