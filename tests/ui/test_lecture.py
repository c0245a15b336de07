from urllib.parse import parse_qs

import pytest

from linreg_ui import lecture
from linreg_ui.state import View, read_query


def test_every_row_of_the_syllabus_has_a_beat_in_order():
    rows = [beat.syllabus for beat in lecture.beats()]
    assert rows == sorted(rows)
    assert set(rows) == set(range(1, 13))


@pytest.mark.parametrize("number", range(1, len(lecture.beats()) + 1))
def test_a_beat_pins_its_view_and_its_premises_hold(number):
    beat = lecture.beats()[number - 1]
    assert {"data", "scaling", "steps"} <= parse_qs(beat.view).keys()
    assert read_query(parse_qs(beat.view) | parse_qs(beat.reveal))[1] == []
    assert beat.before or beat.after
    for answered, premises in enumerate([beat.before, beat.after]):
        facts = lecture.Facts(beat.state(answered))
        assert {name: facts[name] for name in premises} == premises
    banner = lecture.banner(View(beat=number, answer=True))
    assert "{" not in banner["question"] + banner["answer"]
