import re

from benchmarks.harness import ROOT
from linreg_ui.lab.beats import Place, open_lesson
from linreg_ui.lab.room import Room
from linreg_ui.lab.showing import PAGES
from linreg_ui.lessons import lecture
from linreg_ui.settings import entries
from tests.ui.scenes import Reader

LESSONS, TEACHING = ((ROOT / "docs" / n).read_text("utf-8") for n in ("lessons.md", "teaching.md"))


def test_the_example_lesson_opens():
    assert len(open_lesson(Room(), re.search("```toml\n(.*?)```", LESSONS, re.S)[1]).beats) == 3


def test_the_listed_numbers_are_published():
    rows = re.findall(r"^\| (`.*) \| (.*) \|$", LESSONS.partition("| Pages | Names |")[2], re.M)
    assert rows
    for pages, names in ([re.findall("`(.+?)`", cell) for cell in row] for row in rows):
        for page in pages:
            assert set(names) <= Reader(page).scene.numbers.keys(), page


def test_the_teachers_page_lists_every_name_in_links():
    kinds = [Place, *(topic.settings for topic in PAGES.values())]
    assert {
        name for kind in kinds for name in entries(kind) if f"`{name}`" not in TEACHING
    } == set()
    assert f"{len(lecture().beats)} beats" in TEACHING
