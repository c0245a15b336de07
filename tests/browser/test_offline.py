import contextvars

import numpy as np
import pytest

from linreg_ui.data.dataset import Dataset
from linreg_ui.export.offline import offline_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.settings import Address
from pages.topics import SYLLABUS

MOVE = """(slider, share) => {
    slider.value = Number(slider.min) + share * (slider.max - slider.min);
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
}"""


@pytest.fixture
def open_file(new_tab, tmp_path):
    tab = new_tab(url=tmp_path.as_uri(), offline=True)

    def export(address, room=None):
        given = (room or Room(), Visitor(), Address.read(address))
        (tmp_path / "view.html").write_bytes(contextvars.copy_context().run(offline_page, *given))
        return tab.open("/view.html")

    return export


def move(tab, key, share):
    tab.page.locator(f"input[type=range][name={key}]").evaluate(MOVE, share)
    tab.settle()


@pytest.mark.parametrize("topic", [topic.path for topic in SYLLABUS])
def test_no_control_waits_for_python_and_no_link_leads_away(open_file, topic):
    tab = open_file(topic)
    before = (tab.text(), tab.pictures())
    controls = tab.page.locator(".screen > :not(header) :is([type=range], [type=checkbox], button)")
    controls.evaluate_all(
        f"""(all) => [0.3, 0.7].forEach((share) => all.forEach((control) => {{
            if (control.type === "range") ({MOVE})(control, share);
            else if (share > 0.5 && !control.querySelector("svg")) control.click();
        }}))"""
    )
    tab.settle()
    assert (tab.text(), tab.pictures()) != before or not tab.page.get_by_role("slider").count()
    assert tab.page.locator(".waiting, a[href]").count() == 0
    assert tab.page.locator("[data-menu]").count() == 2


def test_a_moved_file_says_what_python_says_of_that_view(open_file):
    tab = open_file("polynomial?degree=2&scaling=zscore&alpha=0.1")
    first = tab.text(".headline")
    degrees = tab.page.locator("[name=degree]").evaluate("(slider) => Number(slider.max)")
    move(tab, "degree", 6 / degrees)
    move(tab, "scaling", 2 / 3)
    moved = tab.text(".screen")
    assert tab.text(".headline") != first
    assert moved == open_file("polynomial?degree=7&scaling=mean&alpha=0.1").text(".screen")


def test_focus_hidden_answers_language_and_notation_hold_at_every_stop(open_file):
    shown = "show=line&show=scaling&show=headline"
    tab = open_file(f"descent?{shown}&hide=answers&lang=zh&notation=wb")
    for share in (0, 1):
        move(tab, "scaling", share)
        assert tab.page.locator("[data-panel]").count() == 1
        assert "梯度下降" in tab.text("h1")
        assert "θ" not in tab.text()
        assert "收敛" not in tab.text(".headline")
    assert "收敛" in open_file(f"descent?{shown}&lang=zh").text(".headline")


def test_it_credits_the_data_that_it_shows_and_no_other(open_file):
    assert "Quinlan" in open_file("hypothesis?data=cars").text("body > footer")
    assert "Quinlan" not in open_file("local-minima?data=cars").text("body > footer")


def test_a_beat_becomes_its_view(open_file):
    tab = open_file("?beat=3")
    assert tab.page.locator("[data-panel]").count() > 0
    assert tab.text(".banner") == ""


def test_a_users_words_stay_text(open_file):
    name = "</script><img src=x onerror=alert(1)>"
    table = Dataset(name, {name: np.arange(5.0), "y": np.arange(5.0) ** 2}, name)
    tab = open_file("hypothesis?data=t", Room({"t": table}))
    assert name in tab.text("body > footer")
    assert tab.page.locator("img").count() == 0
