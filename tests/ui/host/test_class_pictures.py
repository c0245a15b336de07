"""What the class is sent and the projector shows, with no server."""

import asyncio
import json
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phones import finish
from linreg_core import gradient_descent
from linreg_core.messages import DataError
from linreg_ui.data.built_in import built_in
from linreg_ui.host.classroom import projector, scenes
from linreg_ui.host.classroom.hall import Hall
from linreg_ui.host.classroom.record import Record
from linreg_ui.host.classroom.tallies import NumberLine, piled
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.lessons import lecture
from linreg_ui.settings import Address, View
from linreg_ui.stage import Live
from linreg_ui.stage.encode import encode


@pytest.fixture
def hall():
    presenter = Visitor()
    made = Hall(Room(), lambda: presenter, Record())
    made.room.dress = partial(projector.dress, made)
    return made


def say(hall, browser, value):
    hall.take(browser, "127.0.0.1", hall.news_for(browser)["ballot"], value)


def press(hall, name, visitor=None):
    address = Address.read(hall.record.address)
    return projector.act(hall, hall.room, visitor or hall.presenter(), name, {}, address)


@pytest.mark.parametrize("number", [n for n, b in enumerate(lecture().beats, 1) if b.ask])
def test_each_question_of_the_lecture_can_be_asked_twice_and_shown(hall, number):
    answer = [1, 1] if lecture().beats[number - 1].ask.kind == "line" else [1]
    hall.lead(f"?beat={number}")
    say(hall, "a", answer)
    press(hall, "again")
    say(hall, "a", answer)
    say(hall, "b", answer)
    hall.lead(f"?beat={number}&answer=1")
    show = show_at(hall.room, hall.presenter(), Address.read(hall.record.address))
    ours = [part.key for part in show.scene.panels if part.key.startswith("class-")]
    assert ours
    assert set(ours) <= set(Address.read(show.address).query.get("show", ours))
    assert encode([show])
    values = json.loads(json.dumps(hall.tally(), allow_nan=False))["values"]
    assert (values["class0_count"], values["class1_count"]) == (1, 2)


def test_an_alpha_stands_where_its_run_arrives(hall):
    hall.lead("learning-rate?poll=alpha&scaling=zscore")
    for browser, alpha in enumerate([0.1, 0.3, 5]):
        say(hall, str(browser), [alpha])
    press(hall, "show")
    slow, quick, lost = hall.tally()["values"]["class0_y"]
    X, y = built_in()["houses"].training(View()).rows()
    for alpha, steps in ((0.1, slow), (0.3, quick)):
        run = gradient_descent(X, y, alpha, 1000, "zscore")
        assert steps == pytest.approx(run.steps_needed)
    assert lost > slow
    assert hall.tally()["values"]["class_tried"] == [0.1, 0.3]
    show = show_at(hall.room, hall.presenter(), Address.read(hall.record.address))
    assert all(isinstance(mark.points, Live) for mark in show.scene.panels[0].marks)  # no truth


def test_a_thousand_phones_share_one_build(hall, monkeypatch):
    built, build = [], scenes.follower_show
    monkeypatch.setattr(scenes, "follower_show", lambda *given: built.append(1) or build(*given))
    hall.lead("?beat=2")

    async def ask():
        cache, address = scenes.Scenes(hall.room), str(hall.leading.address)
        return await asyncio.gather(*(cache.reply(hall.leading, [address]) for _ in range(1000)))

    assert (len(set(finish(ask()))), len(built)) == (1, 1)


def test_a_student_in_the_full_app_neither_reveals_nor_acts(hall):
    hall.lead("?beat=1")
    for address in ("?beat=1&answer=1", f"?beat={len(lecture().beats) + 1}"):
        plain = encode(
            [show_at(replace(hall.room, dress=Room().dress), Visitor(), Address.read(address))]
        )
        dressed = encode([show_at(hall.room, Visitor(), Address.read(address))])
        words = lecture().beats[0].answer.partition("{")[0][:30].encode()
        assert words in plain
        assert words not in dressed
    with pytest.raises(DataError, match="Only the presenter"):
        press(hall, "show", Visitor())


def test_a_rehearsal_closes_nothing_and_a_new_class_forgets_all(hall):
    for address in ("?beat=1&answer=1", "?beat=1"):
        hall.lead(address)
    say(hall, "a", [1])
    ballot = hall.news_for("a")["ballot"]
    press(hall, "new")
    assert hall.news_for("a")["mine"] is None
    with pytest.raises(DataError, match="closed"):
        hall.take("a", "127.0.0.1", ballot, [1])


def test_a_restart_with_another_lesson_does_not_go_to_the_same_number(hall):
    hall.lead("?beat=2")
    assert Hall(Room(), Visitor, hall.record).record.address == "?beat=2"
    other = Room(lesson=replace(lecture(), beats=lecture().beats[3:]))
    assert Hall(other, Visitor, hall.record).record.address is None


@given(st.lists(st.floats(-1e100, 1e100), max_size=30), st.lists(st.floats(-1e9, 1e9), max_size=1))
def test_a_dot_plot_holds_every_answer_and_the_truth(answers, truth):
    axis = NumberLine.around(np.array(answers), truth)
    assert sum(axis.piles(np.array(answers))) == len(answers)
    assert all(0 <= axis.share(value) <= 1 for value in truth)
    assert json.dumps(axis.ticks, allow_nan=False)


def test_one_wild_answer_does_not_squash_the_rest():
    answers = np.array([10, 12, 15, 17, 20, 1e50])
    piles = NumberLine.around(answers).piles(answers)
    assert (max(piles), piles[-1]) == (1, 1)


def test_equal_alphas_do_not_hide_each_other():
    heights = piled(np.ones(200), np.full(200, 5.0), 1, 1000)
    assert len(set(heights)) == 200
    assert heights.min() == pytest.approx(5)
    assert heights.max() < 1000
