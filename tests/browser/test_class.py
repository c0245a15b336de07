"""A presenter and phones in real browsers, with every reply late."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import follow_link, free_port
from benchmarks.phones import serve_class
from tests.browser.driver import numbers

LESSON = """
format = 1

[[beat]]
page = "descent"
question = "Which way?"
ask = "choice"
choices = ["Up", "<b>Down</b>"]
correct = 2
answer = "Gravity wins."

[[beat]]
page = "cost"
view = "hide=answers&show=line&show=theta0&show=theta1"
question = "Fit it."
ask = "line"

[[beat]]
page = "cost"
view = "hide=answers&show=line"
question = "How many?"
ask = "number"
correct = 47
"""
LATE = "150 + 300 * Math.random()"


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "lesson.toml"
    path.write_text(LESSON)
    return ["--lesson", str(path)]


@pytest.fixture(scope="module")
def hall(tmp_path_factory, options):
    with serve_class(tmp_path_factory.mktemp("class"), options=options) as started:
        yield started


@pytest.fixture(scope="module")
def server(hall):
    return hall[0]


def present(new_tab, hall, address):
    presenter = new_tab(url=hall[0].url).slow_down(LATE).open(f"lead?key={hall[1]}")
    follow_link(presenter.page, address)
    return presenter.settle()


def join(new_tab, hall):
    return new_tab(390, 750, hall[0].url).slow_down(LATE).open("class")


def shows(tab, text, where=".stage"):
    expect(tab.page.locator(where).first).to_contain_text(text, timeout=30_000)
    return tab.settle()


def chosen(tab):
    return tab.page.locator(".asking [aria-pressed=true]")


def test_a_class_answers_a_choice_twice_then_a_line_and_a_number(new_tab, hall):
    presenter = present(new_tab, hall, "?beat=1")
    first, second = (shows(join(new_tab, hall), "Which way?") for _ in range(2))
    assert hall[1] not in presenter.page.url + presenter.page.content()
    assert hall[1] not in presenter.page.evaluate("document.cookie")
    loaded = first.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert not [name for name in loaded if "static/" in name or "streamlit" in name]

    first.click("<b>Down</b>").click("Up")
    second.click("Up")
    shows(presenter, "Answered: 2 of 2").click("Show the class's answers")
    shows(presenter, re.compile(r"Up2 \(100%\)<b>Down</b>0"), ".bars")
    presenter.page.locator(".bars li").last.click()  # fails if a plot covers it
    presenter.click("Ask again")
    expect(chosen(first)).to_have_count(0)
    first.click("<b>Down</b>")
    shows(presenter, "Answered: 1 of 2")
    first.page.reload()
    expect(chosen(first)).to_have_text("<b>Down</b>", timeout=30_000)
    assert "Gravity" not in first.page.content()
    presenter.click("Show the answer")
    shows(presenter, re.compile("Round 1. Right: 0 of 2.*Round 2. Right: 1 of 1"))
    shows(first, "That is right")
    shows(second, "You did not answer")

    presenter.click("Next →")
    for phone, line in ((first, (58, 0.068)), (second, (200, -0.01))):
        shows(phone, "Fit it.").type("Intercept θ₀", line[0]).type("Slope θ₁", line[1])
        phone.click("This is my line")
    shows(presenter, "Answered: 2 of 2").click("Show the answer")
    shows(first, "Well fitted")
    assert numbers(second.value("Intercept θ₀")) == [200]
    shows(presenter, "Right: 1 of 2")
    inked = presenter.panel("class-0-contour").evaluate(
        """(panel, thetas) => {
            const { xaxis: x, yaxis: y } = panel.querySelector(".js-plotly-plot")._fullLayout;
            const pen = panel.querySelector("canvas.marks").getContext("2d");
            return thetas.map(([a, b]) =>
                pen.getImageData(x._offset + x.l2p(a), y._offset + y.l2p(b), 1, 1).data[3] > 0);
        }""",
        [[58, 0.068], [0, 0.02]],
    )
    assert inked == [True, False]

    presenter.click("Next →")
    shows(first, "How many?").type("Your number", 30)
    shows(presenter, "Answered: 1 of 2").click("Show the answer")
    shows(first, "Too low")
    shows(presenter, "✓ 47", ".rounds svg")
    with presenter.page.expect_download() as started:
        presenter.menu("class").get_by_role("link").click()
    assert len(started.value.path().read_text("utf-8-sig").splitlines()) == 1 + 3 + 2 + 1


def test_a_phone_keeps_its_sliders_wanders_and_comes_back(new_tab, hall):
    presenter = present(
        new_tab, hall, "cost?theta0=10&theta1=0.1&show=line&show=theta0&show=theta1"
    )
    phone = shows(join(new_tab, hall), "Intercept").type("Intercept θ₀", 77)
    presenter.type("Intercept θ₀", 20).type("Slope θ₁", 0.05)
    expect(phone.page.get_by_role("textbox", name="Slope θ₁")).to_have_value("0.05", timeout=30_000)
    assert numbers(phone.value("Intercept θ₀")) == [77]

    phone.go("The hypothesis")
    presenter.menu("class")
    presenter.click("Ask for everyone's α")
    shows(phone, "there is a question")
    assert phone.text("h1") == "The hypothesis"
    phone.click("Back to the class: there is a question")
    shows(phone, "Which α").type("Learning rate α", 50).click("This is my α")
    shows(presenter, "Answered: 1 of 1").page.keyboard.press("PageDown")
    shows(phone, "✕ You said 50")
    shows(presenter, "Right: 0 of 1", "[data-panel=class-0-needed]").click("Finish")
    assert presenter.query["theta0"] == ["20"]
    shows(phone, "The cost function", "h1")


def test_a_phone_whose_socket_died_in_its_sleep_still_gets_its_answer_in(new_tab, hall):
    presenter = present(new_tab, hall, "cost?poll=line&data=four-houses")
    phone = new_tab(390, 750, hall[0].url)
    phone.page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            window.first ??= this;
            if (!(window.slept && this === first)) send.call(this, text);
        };"""
    )
    shows(phone.open("class"), "Slope θ₁").page.evaluate("window.slept = true")
    shows(phone.click("This is my line"), "Sending your answer")
    shows(presenter, "Answered: 1 of 1")
    expect(phone.page.locator(".class-bar")).to_be_hidden()


def test_a_restart_loses_no_answer_nor_the_shared_table(new_tab, tmp_path):
    port, table = free_port(), tmp_path / "marks.csv"
    table.write_text("hours,mark\n1,52\n2,61\n3,64\n4,75\n")
    with serve_class(tmp_path, port) as hall:
        presenter = present(new_tab, hall, "data")
        presenter.page.locator("input[type=file]").set_input_files(table)
        presenter.page.wait_for_url(re.compile("data=own"))
        presenter.settle().menu("class")
        presenter.click("Ask for everyone's line")
        early, late = (shows(join(new_tab, hall), "not shared") for _ in range(2))
        assert "hours" not in early.page.content()
        shows(presenter, "Phones cannot see this yet").click("Share my table with the class")
        for phone in (early, late):
            shows(phone, "hours", "[data-panel=line]")
        early.type("Slope θ₁", 7).click("This is my line")
        shows(presenter, "Answered: 1 of 2")

    expect(late.page.locator(".stage.disconnected")).to_be_visible()
    late.page.get_by_role("button", name="This is my line").click()
    shows(late, "Sending your answer")
    with serve_class(tmp_path, port) as again:
        assert again[1] == hall[1]
        shows(presenter, "Answered: 2 of 2").click("Show the answer")
        for phone in (early, late):
            shows(phone, "Your line has J")
            shows(phone, "hours", "[data-panel=line]")
        assert "best fit" in str(early.drawn("line")["labels"])
        assert numbers(early.value("Slope θ₁")) == [7]
        for tab in (presenter, early, late):
            tab.page.goto("about:blank")
            tab.faults[:] = [f for f in tab.faults if not re.search("WebSocket|net::ERR", f)]
