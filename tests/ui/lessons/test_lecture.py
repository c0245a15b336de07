"""The built-in lecture's claims, against what its pictures draw."""

import numpy as np
import pytest

from linreg_ui.data.built_in import built_in
from linreg_ui.lab.beats import open_lesson
from linreg_ui.lab.room import Room
from linreg_ui.lab.slips import slips
from linreg_ui.lessons import lecture, write_lesson
from linreg_ui.lessons.lesson import KINDS
from linreg_ui.lessons.words import filled, live_numbers
from pages.topics import SYLLABUS
from tests.ui.scenes import Reader

BEATS = {beat.title: beat for beat in lecture().beats}


def before_and_after(title):
    return Reader(str(BEATS[title].opening)), Reader(str(BEATS[title].revealed()))


def correct(title):
    ask = BEATS[title].ask
    return ask.choices[ask.correct - 1]


def path(reader, panel):
    """The run's own, up to the step on screen."""
    mark = [m for m in reader.marks(panel) if m.shape == "path" and m.upto is not None][-1]
    return reader(mark.points)[: int(reader(mark.upto)) + 1]


def test_it_is_an_ordinary_lesson_that_covers_the_syllabus_and_asks():
    beats = open_lesson(Room(), write_lesson(lecture())).beats
    assert slips(Room(), lecture()) == []
    assert {beat.page for beat in beats} == {topic.path for topic in SYLLABUS}
    assert {beat.ask.kind for beat in beats} == set(KINDS)


@pytest.mark.parametrize("title", BEATS)
def test_all_that_a_beat_names_exists(title):
    beat = BEATS[title]
    assert beat.opening.query["hide"] == ["answers"]
    for reader, text in zip(before_and_after(title), (beat.question, beat.answer), strict=True):
        keys = {getattr(part, "key", "headline") for part in reader.parts}
        assert set(reader.page.view.show) <= keys
        assert "{" not in reader.text(filled(text, live_numbers(reader.scene)))


def test_k_means_finds_the_groups():
    def strays(reader):
        groups = [reader(mark.points) for mark in reader.marks("clusters")[:3]]
        return max(np.nanstd(group, axis=0).max() for group in groups)

    before, after = map(strays, before_and_after("Supervised or not"))
    assert after < 1.2 < 2 < before


def test_the_steps_go_left_and_shrink():
    steps = np.diff(path(before_and_after("Following the slope")[1], "parabola")[:, 0])
    assert correct("Following the slope") == "Left, in shrinking steps"
    assert steps[0] < steps[1] < steps[2] < 0


def test_the_sequential_path_is_visibly_another():
    after = before_and_after("Both θ at once")[1]
    mistake = after(after.mark("contour", "sequential").points)
    assert abs(mistake[1, 1] / path(after, "contour")[1, 1] - 1) > 0.3


def test_a_near_start_ends_in_another_hollow():
    first, second = (path(reader, "contour") for reader in before_and_after("Local minima"))
    assert np.linalg.norm(first[0] - second[0]) < 0.6 < 2 < np.linalg.norm(first[-1] - second[-1])


def test_the_fastest_alpha_is_the_one_marked():
    after = before_and_after("Choosing α")[1]
    assert after(after.mark("needed", "fastest").points)[0] == after.number("fastest")


def test_twice_alpha_climbs():
    before, after = before_and_after("Too large an α")
    assert before.number("cost") == pytest.approx(before.number("minimum"), rel=1e-4)
    assert after.number("alpha") == 2 * before.number("alpha")
    assert (np.diff(path(after, "cost")[:10, 1]) > 0).all()


def test_theta_zigzags_while_j_falls():
    after = before_and_after("Just under the limit")[1]
    hops = np.diff(path(after, "contour")[:10, 0])
    assert (hops[1:] * hops[:-1] < 0).all()
    assert (np.diff(path(after, "cost")[:, 1]) <= 1e-9).all()


def test_j_falls_again_millions_of_steps_after_the_epsilon_test():
    after = before_and_after("A flat J proves nothing")[1]
    costs, steps = path(after, "cost")[:, 1], np.array(after.sliders["step"].stops)
    assert costs[steps < 1e6][-1] > 0.98 * after.number("stop_cost") > 1.4 * costs[-1]


def test_the_prediction_is_that_of_least_squares():
    columns = built_in()["houses"].columns
    X = np.column_stack([np.ones(47), columns["size"], columns["bedrooms"]])
    expected = np.linalg.lstsq(X, columns["price"])[0] @ [1, 1650, 3]
    after = before_and_after("Many features")[1]
    assert after.number("prediction") == pytest.approx(expected, rel=1e-4)


def test_scaling_rounds_the_valley_and_keeps_the_minimum():
    before, after = before_and_after("Feature scaling")
    assert after.number("ratio") < 3 < 100 < before.number("ratio")
    assert after.number("minimum") == pytest.approx(before.number("minimum"))


def test_the_product_wins_the_quadratic_falls_and_degree_8_overfits():
    product = before_and_after("Building a feature")[1]
    assert product.number("product_cost") < product.number("pair_cost")
    quadratic = before_and_after("A quadratic")[1]
    x, y = quadratic(quadratic.mark("curve", "best fit").points).T
    assert x[y.argmax()] == pytest.approx(quadratic.number("turn"), abs=70)
    assert y[-1] < 0.9 * y.max()
    two, eight = before_and_after("Overfitting")
    assert eight.number("training_cost") < two.number("training_cost")
    assert eight.number("held_out_cost") > 2 * two.number("held_out_cost")


@pytest.mark.parametrize("title", ["J is a parabola", "The normal equation"])
def test_the_tangent_ends_level(title):
    before, after = (r(r.mark("parabola", "slope").points)[:, 1] for r in before_and_after(title))
    assert np.ptp(after) < 1e-9 * np.ptp(before)


def test_descent_wins_from_about_ten_thousand_features():
    crossing = before_and_after("Which method?")[1].number("crossing")
    assert float(correct("Which method?").replace(",", "")) == pytest.approx(crossing, rel=0.2)


@pytest.mark.parametrize("title", ["A redundant feature", "Too few rows"])
def test_many_theta_fit(title):
    after = before_and_after(title)[1]
    assert after.number("rank") < after.number("size")
    assert after.mark("valley", "equally good")
