import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset
from linreg_ui.lab.beats import open_lesson
from linreg_ui.lab.room import Room
from linreg_ui.lessons import Ask, Beat, Lesson, lecture, read_lesson, write_lesson
from linreg_ui.lessons.lesson import MOST_BEATS, MOST_BYTES, MOST_CELLS

FORMAT_1 = Path(__file__).with_name("format-1.toml")
GOOD = 'format = 1\n[[beat]]\npage = "descent"\nquestion = "Why?"\n'
SECOND = GOOD + '[[beat]]\npage = "descent"\nquestion = "How?"\n'


def test_a_format_1_file_opens():
    lesson = open_lesson(Room(), FORMAT_1.read_bytes())
    assert lesson.title == "第一课: revision & <marks>"
    assert lesson.beats[0] == Beat("descent", "Only a page and a question.")
    assert [beat.ask for beat in lesson.beats[1:]] == [
        Ask("line", tolerance=0.2),
        Ask("choice", ("收敛", "发散"), correct=2),
        Ask("number", correct="limit"),
        Ask("slider", slider="alpha", correct=1, tolerance=0.25),
    ]
    assert (
        str(lesson.beats[2].revealed())
        == "descent?data=marks&x=hours&y=mark&scaling=zscore&alpha=3"
    )
    np.testing.assert_array_equal(lesson.tables["marks"].columns["sleep"], [7.5, np.nan, 6, 8, 7])


@pytest.mark.parametrize("lesson", [lecture, lambda: read_lesson(FORMAT_1.read_bytes())])
def test_what_is_written_reads_back(lesson):
    text = write_lesson(lesson())
    assert read_lesson(text).beats == lesson().beats
    assert write_lesson(read_lesson(text)) == text


@given(st.text(min_size=1).filter(str.strip), st.lists(st.floats(-1e100, 1e100), min_size=1))
def test_any_text_and_number_survives_the_file(text, numbers):
    table = Dataset(text, {text: np.array(numbers)})
    written = write_lesson(Lesson(text, (Beat("cost", text),), {f"t{text}": table}))
    assert tomllib.loads(written)["beat"] == [{"page": "cost", "question": text}]
    assert read_lesson(written).tables[f"t{text}"].columns[text].tolist() == numbers


def test_a_file_from_notepad_opens():
    assert read_lesson(GOOD.replace("\n", "\r\n").encode("utf-8-sig")).beats[0].question == "Why?"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('view = "alpha=-1"', "alpha = -1"),
        ('reveal = "scaling=big"', "none, max, mean, zscore"),
        ('view = "alpah=2"', "“alpah”"),
        ('view = "data=week9"', "no table called “week9”"),
        ('view = "x=height"', "“height”"),
        ('anser = "So."', "“anser”"),
        ("answer = 3", "must be text"),
        ('answer = "unclosed', "not valid TOML"),
        (f'answer = "{"a" * 2001}"', "at most 2,000"),
        ('ask = "essay"', "choice, number, slider, line"),
        ('ask = "choice"\nchoices = ["a"]', "from 2 to 8"),
        ('ask = "choice"\nchoices = ["a", "b"]\ncorrect = 0', "from 1 to 2"),
        ('ask = "number"\ncorrect = "speed"', "no number called “speed”. It has: alpha"),
        ('ask = "number"\ncorrect = nan', "must be a number"),
        ('ask = "line"\ntolerance = -1', "tolerance"),
        ('ask = "slider"\nslider = "degree"', "no slider called “degree”"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_beat_is_named_with_its_cause(more, cause):
    with pytest.raises(DataError, match=r"^Beat 2: ") as refusal:
        open_lesson(Room(), f"{SECOND}{more}\n")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format = 1"),
        ("format = 1", "no beats"),
        ("format = 2\nslides = 3", "format 2, and this Linreg Lab reads format 1"),
        (b"\xff\xfe\x00", "UTF-8"),
        ("x,y\n1,2", "not valid TOML"),
        ("format = 1\nbeat = " + "[" * 5000, "not valid TOML"),
        ("format = 1\n[beat]", "[[beat]]"),
        (GOOD.replace("descent", "decent"), "Beat 1: “page” must be one of"),
        (GOOD.replace("Why?", " "), "Beat 1: It needs a question"),
        (GOOD.replace("descent", "local-minima") + 'ask = "line"', "Beat 1: This view has no line"),
        (GOOD + '[table.t]\ncolumns = ["x", "y"]\nrows = [[1, 2], [3]]', "Table “t”: Row 2"),
        (GOOD + '[table.t]\ncolumns = ["x"]\nrows = [[inf]]', "Table “t”: Row 1"),
        (GOOD + '[table.t]\ncolumns = ["x", "x"]\nrows = [[1, 2]]', "a different name"),
        (GOOD + "[table.houses]", "uses this name"),
        (GOOD + GOOD.removeprefix("format = 1") * MOST_BEATS, "at most 200 beats"),
        (
            GOOD + f"[table.t]\ncolumns = ['x']\nrows = [{'[1],' * (MOST_CELLS + 1)}]",
            "150,000 cells",
        ),
        (GOOD + "#" * MOST_BYTES, "at most 4 MB"),
    ],
    ids=lambda value: ascii(value[-25:]),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(DataError) as refusal:
        open_lesson(Room(), text)
    assert cause in str(refusal.value)
