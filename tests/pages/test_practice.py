import contextvars
import re
from fractions import Fraction

import numpy as np
import pytest

import linreg_core as lr
from linreg_ui.data.built_in import csv
from linreg_ui.stage import Task
from pages.practice import CHALLENGES, STEPS_GOAL
from pages.practice.bank import SUBJECTS, Place
from pages.practice.marking import mark
from pages.practice.question import Chosen, Typed
from tests.ui.scenes import Reader

KINDS = [(topic, i) for topic, subject in SUBJECTS.items() for i in range(len(subject.kinds))]
READER = Reader("practice")


def questions(topic, index, count=40):
    for number in range(1, count + 1):
        yield contextvars.Context().run(Place(number, topic, index, 0).question)


def numbers_asked(question):
    """As a student reads them off the screen."""
    text = " ".join(map(READER.text, question.ask)).replace("−", "-")
    return [
        Fraction(n.replace(",", "")) for n in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", text, re.A)
    ]


def rows(cells, width=2):
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def cost(a, b, *cells):
    return sum((a + b * x - y) ** 2 for x, y in rows(cells)) / len(cells)


def step(question):
    a, b, alpha, *cells = numbers_asked(question)
    j = "What is θ₁" in READER.text(question.ask[0])
    slopes = [(a + b * x - y) * x**j for x, y in rows(cells)]
    return (a, b)[j] - alpha * sum(slopes) / len(slopes)


def first_small_fall(epsilon, *cells):
    costs = cells[1::2]
    return next(k for k in range(1, len(costs)) if costs[k - 1] - costs[k] < epsilon)


def cell(question):
    asked = re.search("x(.)⁽(.)⁾", READER.text(question.ask[0]))
    j, i = "₁₂₃".index(asked[1]), "¹²³⁴⁵⁶".index(asked[2])
    return rows(numbers_asked(question), READER.text(question.ask[1]).count("x") + 1)[i][j]


def count(question):
    n = READER.text(question.ask[1]).count("x")
    return n if "is n?" in READER.text(question.ask[0]) else len(numbers_asked(question)) / (n + 1)


def curve(question):
    a, b, c, x = numbers_asked(question)
    return a + b * x + c * x ** (0.5 if "√" in READER.text(question.ask[0]) else 2)


def power(question):
    return numbers_asked(question)[1] ** (3 if "³" in READER.text(question.ask[0]) else 2)


def from_numbers(solve):
    return lambda question: solve(*numbers_asked(question))


BY_HAND = {
    ("notation", 0): count,
    ("notation", 1): cell,
    ("hypothesis", 0): from_numbers(lambda a, b, x: a + b * x),
    ("hypothesis", 1): from_numbers(lambda x, y, u, v: (v - y) / (u - x)),
    ("cost", 0): from_numbers(cost),
    ("cost", 1): from_numbers(cost),
    ("descent", 0): from_numbers(lambda theta, slope, alpha: theta - alpha * slope),
    ("descent", 1): step,
    ("minima", 1): from_numbers(lambda theta, *_rest: theta),
    ("alpha", 1): from_numbers(first_small_fall),
    ("features", 0): from_numbers(lambda a, b, c, d, x, u, v: a + b * x + c * u + d * v),
    ("features", 1): from_numbers(lambda _a, x, e, _b, u, f: (x * e + u * f) / 2),
    ("scaling", 0): from_numbers(lambda *v: (v[4] - sum(v[:4]) / 4) / (max(v) - min(v))),
    ("scaling", 1): from_numbers(lambda mean, s, a, b, x: a + b * (x - mean) / s),
    ("polynomial", 0): curve,
    ("polynomial", 1): power,
    ("polynomial", 2): from_numbers(lambda a, b, wide, deep: a + b * wide * deep),
    ("normal", 2): from_numbers(
        lambda *c: sum(x * y for x, y in rows(c)) / sum(x * x for x, _y in rows(c))
    ),
    ("singular", 1): from_numbers(lambda n: n + 1),
}


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_answer_follows_from_what_is_asked_and_each_slip_is_named(kind):
    for question in questions(*kind):
        key = question.key
        if isinstance(key, Chosen):
            marks = [mark(key, str(i)) for i in range(len(key.options))]
            assert [m.outcome for m in marks].count("right") == 1
            assert all(m.remark for m in marks if m.outcome == "wrong")
            assert len({option for option, _remark in key.options}) == len(marks)
            continue
        answer = Fraction(BY_HAND[kind](question))
        for typed in (
            str(answer),
            f"{float(answer):.2f}",
            f"{float(answer):.3f}".replace(".", ","),
        ):
            assert mark(key, typed).outcome == "right"
        for value, remark in key.slips:
            marked = mark(key, f"{value:.2f}")
            assert (marked.outcome, marked.remark) == ("wrong", remark)


def test_the_pictured_answers_are_those_of_the_pictures():
    for question in questions("minima", 0):
        path, *valleys, start = question.figure.marks
        theta, J = path.points.T
        at = start.points[0]
        for _ in range(300):
            at -= 0.01 * np.interp(at, theta, np.gradient(J, theta))
        assert at == pytest.approx(valleys[question.key.right].points[0], abs=0.05)
    for question in questions("alpha", 0):
        *alphas, asked = numbers_asked(question)
        middle, small, large = np.argsort([m.points[-1, 1] for m in question.figure.marks[::2]])
        assert question.key.right == [small, middle, large][alphas.index(asked)]


def test_each_singular_table_has_just_the_cause_named():
    for question in questions("singular", 0):
        x1, x2, _y = np.array(rows(numbers_asked(question), 3), float).T
        causes = [np.ptp(x2 / x1) == 0, len(x1) <= 2, np.ptp(x2) == 0]
        assert np.flatnonzero(causes).tolist() == [question.key.right]


@pytest.mark.parametrize(
    ("value", "typed", "outcome"),
    [
        *((7 / 6, t, "right") for t in ("7/6", "1 1/6", "1,17", "1.16", "J = 1.1667", "１．１７")),
        *((-1500, t, "right") for t in ("-1,500", "− 1500", "-1 500", "-1.5e3", "-1.5×10³")),
        (1.5, "1,500", "right"),
        *((7 / 6, t, "again") for t in ("1.2", "abc", "1/0", "nan", "1 2", "9e999", "<b>")),
        *((7 / 6, t, "wrong") for t in ("1", "1.18", "-7/6", "1.168")),
        (0.25, "0.24", "wrong"),
    ],
)
def test_forms_of_an_answer(value, typed, outcome):
    assert mark(Typed(value), typed).outcome == outcome


def test_a_link_always_gives_the_same_question():
    """Teachers hand links out, so these numbers must not change with the release or the machine."""
    for room in ("", "&lang=zh&notation=wb"):
        for address in ("practice?set=1&q=16", "practice?topic=cost&q=2"):
            reader = Reader(address + room)
            assert "0 3 1 5 4 7" in " ".join(reader.text(reader.scene.headline).split())


@pytest.mark.parametrize(("topic", "index"), KINDS)
def test_the_live_picture_opens(topic, index):
    for address in {question.live for question in questions(topic, index, 2)}:
        assert Reader(address).scene.panels  # and a Reader accepts no refused value


@pytest.mark.parametrize(
    ("key", "met", "missed"),
    [
        ("challenge/fit", "theta0=57&theta1=0.0685", "theta0=0&theta1=0.1"),
        ("challenge/steps", "alpha=1.8", "alpha=1.2"),
        ("challenge/limit", "alpha=1.5", "alpha=1.7"),
    ],
)
def test_a_challenge_starts_unmet_and_can_be_met(key, met, missed):
    def done(change):
        reader = Reader(f"{CHALLENGES[key][1]}&{change}")
        return bool(
            reader(next(p for p in reader.parts if isinstance(p, Task) and p.key == key).done)
        )

    assert [done(""), done(met), done(missed)] == [False, True, False]


def test_the_goal_for_steps_needs_a_good_alpha():
    x, y = csv("houses")["size"], csv("houses")["price"]
    needed = [lr.gradient_descent(x, y, a, 1, "mean").steps_needed for a in np.arange(1, 20) / 10]
    assert min(needed) < STEPS_GOAL < 1.25 * min(needed)
