"""Playing a lesson, and writing one, as a browser's requests do."""

import contextvars
import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset
from linreg_ui.lab.answer import answer
from linreg_ui.lab.beats import open_lesson
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.lessons import Ask, Beat, Lesson, lecture, read_lesson
from linreg_ui.lessons.asking import read_answer
from linreg_ui.lessons.words import plain
from linreg_ui.settings import Address
from linreg_ui.stage.encode import encode
from linreg_ui.stage.evaluate import Evaluator
from tests.ui.scenes import awkward_tables, beat_addresses

FORMAT_1 = (Path(__file__).parents[1] / "lessons" / "format-1.toml").read_text("utf-8")
HOURS, MARKS = np.array([1.0, 2, 4, 5, 8]), np.array([52.0, 55, 68, 71, 90])
IDS = count()


class Browser:
    def __init__(self, room=None, kept=None):
        self.room, self.visitor, self.kept = room or Room(), Visitor(), {} if kept is None else kept

    def show(self, address):
        run = contextvars.copy_context().run
        return run(show_at, self.room, self.visitor, Address.read(str(address)))

    def banner(self, address):
        show = self.show(address)
        evaluate, items = Evaluator(show.scene), show.chrome["banner"]
        return {i.key: plain(i.body, evaluate) if hasattr(i, "body") else i.values for i in items}

    def send(self, *actions, given=()):
        request = {
            "id": "",
            "addresses": ["lesson"],
            "actions": actions,
            "held": [],
            "locale": "en",
        }
        request["kept"] = {name: copy["version"] for name, copy in self.kept.items()}
        request["given"] = {name: self.kept[name]["text"] for name in given}
        data = contextvars.copy_context().run(answer, self.room, self.visitor, request)
        reply = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
        if reply["needs"]:
            return self.send(*actions, given=reply["needs"])
        self.kept |= reply["keep"]
        return reply["notices"]

    def act(self, name, address="lesson", **values):
        action = {"id": next(IDS), "name": f"lesson.{name}", "values": values, "address": address}
        return self.send(action)

    def set(self, key, value, at=1):
        return self.act("set", at=at, key=key, value=value)

    @property
    def beats(self):
        return self.visitor.draft.lesson.beats


@pytest.fixture
def student():
    return Browser(Room(lesson=open_lesson(Room(), FORMAT_1)))


def test_a_teachers_text_stays_as_written(student):
    said = student.banner("?beat=2&notation=wb&lang=zh")["question"]
    assert said == "Fit the 5 students. The set {x, y} and {unknown} are text, as is <b>3 h</b>."


def test_the_first_page_offers_the_teachers_lesson(student):
    scene = student.show("").scene
    assert plain(scene.side[0], Evaluator(scene)).endswith("第一课: revision & <marks>")
    assert scene.side[1].address == "?beat=1"
    assert b"Teaching?" not in encode([student.show("")])


def test_the_lecture_follows_the_language_and_notation():
    assert Browser().banner("?beat=4&notation=wb")["question"].startswith("With b = 0, each w has")
    assert "切线" in Browser().banner("?beat=4&lang=zh")["question"]


def test_the_question_keeps_its_numbers_when_the_reveal_changes_them(student):
    said = student.banner("?beat=3&answer=1")
    assert (said["question"], said["answer"]) == (
        "α = 0.5 收敛。α = 3 呢？",
        "α = 3 发散。\n界限是 2。",
    )


def test_the_reveal_keeps_what_was_dragged(student):
    dragged = Address.read(student.show("?beat=2&present=1").address).changed({"theta1": 4.5})
    query = Address.read(student.show(dragged.changed({"answer": "now"})).address).query
    assert [query[name] for name in ("theta1", "reveal", "answer", "present")] == [
        ["4.5"],
        *[["1"]] * 3,
    ]
    assert "hide" not in query


def test_the_answer_is_not_sent_before_the_reveal(student):
    sent = encode([student.show("?beat=3&given=2")]).decode(errors="ignore")
    assert "界限" not in sent
    assert '"result":null' in sent
    assert "correct" not in sent


@pytest.mark.parametrize(
    ("beat", "given", "right", "words"),
    [
        (3, "2", True, "That is right"),
        (3, "1", False, "The answer is “发散”"),
        (4, "2.1", True, "Close enough: the answer is 2"),
        (4, "1", False, "Too low"),
        (4, "3", False, "Too high"),
        (5, "1", True, "Steps needed with that α: 1."),
        (5, "2.5", False, "diverges"),
        (2, "45 5.5", True, f"J = {np.mean((45 + 5.5 * HOURS - MARKS) ** 2) / 2:.5g};"),
        (2, "40 0", False, f"has {np.polyfit(HOURS, MARKS, 1, full=True)[1][0] / 10:.5g}."),
        (2, "1e100 1e100", False, "the best has"),
    ],
)
def test_an_answer_is_told_how_it_did(student, beat, given, right, words):
    result = student.banner(f"?beat={beat}&answer=1&given={given}")["ask"]["result"]
    assert result["right"] is right
    assert words in result["text"]


@pytest.mark.parametrize("value", [None, "1", [], [0], [3], [1.5], [True], [1, 2], [float("nan")]])
def test_what_is_no_answer_is_refused(value):
    with pytest.raises(DataError):
        read_answer(Ask("choice", ("a", "b")), value)


@pytest.mark.parametrize("beat", ["0", "7", "x"])
def test_a_beat_that_is_not_there_says_so(student, beat):
    show = student.show(f"descent?beat={beat}&alpha=0.2")
    assert show.address == "descent?alpha=0.2"
    assert show.chrome["refusals"] == [f"There is no beat {beat}: the lesson has 5."]


@pytest.mark.parametrize("name", ["one-row", "constant-x", "zero-y", "huge", "gaps"])
def test_the_lectures_beats_play_on_any_table(name):
    beats = [
        Beat(b.page, b.question, "data=t&hide=answers", answer=b.answer, ask=b.ask)
        for b in {beat.page: beat for beat in lecture().beats if beat.ask.kind != "choice"}.values()
    ]
    room = Room({"t": Dataset("t", awkward_tables()[name])}, Lesson("", tuple(beats)))
    for address in beat_addresses(room.taught):
        beat = dict(enumerate(beats, 1)).get(int(address.query["beat"][0]))
        given = "1 1" if beat and beat.ask.kind == "line" else "1"
        sent = encode([Browser(room).show(address.changed({"given": given}))])
        assert b'"key":"question"' in sent


def test_a_beat_carries_the_teachers_table_to_a_room_without_it():
    table = Dataset("week 1", {"mark": MARKS, "hours": HOURS}, preferred=("hours", "mark"))
    teacher = Browser(Room({"week1": table}))
    for page in ("hypothesis", "cost"):
        assert teacher.act("add", f"{page}?data=week1&lang=zh&present=1") == []
    teacher.set("question", "{best_theta1}")
    assert [beat.view for beat in teacher.beats] == ["data=week-1"] * 2
    elsewhere = Browser(Room(lesson=open_lesson(Room(), teacher.visitor.draft.text)))
    assert elsewhere.banner("?beat=1")["question"] == f"{np.polyfit(HOURS, MARKS, 1)[0]:.5g}"
    teacher.act("delete", at=1)
    teacher.act("delete", at=1)
    assert "[table" not in teacher.visitor.draft.text


def test_the_reveal_holds_only_what_differs():
    teacher = Browser()
    teacher.act("add", "descent?alpha=0.3&steps=20&step=5&hide=answers")
    teacher.act("view", "descent?alpha=2&steps=20&beat=1&lesson=mine&edit=1&answer=1", at=1)
    assert teacher.beats[0].reveal == "alpha=2&step="


def test_the_correct_choice_follows_its_words():
    teacher = Browser()
    teacher.act("add", "descent")
    for key, value in [("ask", "choice"), ("correct", "2"), ("choices", "No\n\nMaybe\nYes")]:
        assert teacher.set(key, value) == []
    assert teacher.beats[0].ask == Ask("choice", ("No", "Maybe", "Yes"), correct=1)


def test_a_beat_shows_the_slider_that_it_asks_about():
    teacher = Browser()
    teacher.act("add", "descent?show=contour")
    teacher.set("ask", "slider")
    assert teacher.beats[0].view == "show=contour&show=alpha&hide=answers"


def test_a_refused_change_or_file_leaves_the_lesson_as_it_was():
    teacher = Browser()
    teacher.act("add", "local-minima")
    text = teacher.visitor.draft.text
    assert teacher.set("question", " ") == ["It needs a question."]
    assert teacher.set("ask", "line") == ["This view has no line to ask for."]
    assert teacher.act("delete", at=2) == ["That beat is no longer in the lesson."]
    assert teacher.act("open", text=FORMAT_1.replace("alpha=3", "alpha=x"))[0].startswith(
        "The file was not opened. Beat 3"
    )
    assert teacher.visitor.draft.text == text


def test_likely_slips_are_pointed_out_but_the_file_opens():
    teacher, text = Browser(), FORMAT_1
    assert teacher.act("open", text=text) == []
    for meant, typed in (("{limit}", "{limt}"), ("show=cost", "show=costs"), ("= 0.25", "= 10")):
        text = text.replace(meant, typed)
    assert teacher.act("open", text=text)[1:] == [
        "Beat 3: {limt} will show as typed. Did you mean {limit}?",
        "Beat 5: This view has nothing called “costs” to show.",
        "Beat 5: An answer that is 1000% off counts as right. In a file, 10% is tolerance = 0.1.",
    ]
    assert teacher.beats == read_lesson(text).beats


def test_the_reveal_of_a_line_draws_the_best_one():
    teacher = Browser()
    teacher.act("add", "hypothesis")
    teacher.set("ask", "line")
    assert b"Right within" in encode([teacher.show("lesson")])
    assert "reveal=1" in teacher.show("?beat=1&answer=1&lesson=mine").address


def test_undo_brings_back_a_lesson_that_was_replaced():
    teacher = Browser()
    teacher.act("open", text=FORMAT_1)
    teacher.act("start", **{"from": "lecture"})
    assert teacher.beats == lecture().beats
    teacher.act("undo")
    assert teacher.beats == read_lesson(FORMAT_1).beats
    assert "marks" in teacher.visitor.draft.lesson.tables


def test_an_opened_lesson_plays_until_the_server_has_another():
    teacher = Browser()
    teacher.act("add", "descent")
    assert len(teacher.banner("?beat=1")["turner"]["beats"]) == len(lecture().beats)
    teacher.act("open", text=FORMAT_1)
    other = Lesson("", (Beat("cost", "The server's"),))
    for room, question in ((Room(), "Only a page"), (Room(lesson=other), "The server's")):
        restarted = Browser(room, teacher.kept)
        restarted.send()
        assert restarted.banner("?beat=1")["question"].startswith(question)


def test_two_tabs_write_one_draft():
    first = Browser()
    second = Browser(kept=first.kept)
    for tab, page in ((first, "cost"), (second, "slope"), (first, "descent")):
        tab.act("add", page)
    assert [beat.page for beat in first.beats] == ["cost", "slope", "descent"]


def test_a_draft_of_a_newer_format_is_not_overwritten():
    copy = {"version": 4, "text": json.dumps(["", "format = 2"])}
    teacher = Browser(kept={"lesson": copy})
    assert "format 2" in teacher.act("add", "descent")[0]
    assert teacher.kept["lesson"] == copy


def test_a_student_cannot_copy_the_lesson_that_a_class_is_on(student):
    for browser, source in ((student, "taught"), (Browser(), "lecture")):
        browser.room.trusts = lambda _visitor: False
        assert browser.act("start", **{"from": source})[0].startswith("A class is on")
        assert not browser.beats
