"""Writing a lesson in the app."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import serve

FORMAT_1 = Path(__file__).parents[1] / "ui" / "lessons" / "format-1.toml"
QUESTION, ANSWER = (f".banner [data-key={key}]" for key in ("question", "answer"))


def add(tab):
    tab.menu("lesson").get_by_role("button", name="Add to my lesson").click()
    return tab.settle()


def write(tab, label, text):
    tab.page.get_by_role("textbox", name=label).fill(text)


def saved(tab):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Save as a file").click()
    return tomllib.loads(Path(started.value.path()).read_text("utf-8"))


def upload(tab, content):
    file = {"name": "lesson.toml", "mimeType": "text/plain", "buffer": content}
    tab.page.locator(".lesson-file input").set_input_files(file)
    tab.page.wait_for_timeout(100)  # for the browser to read it
    return tab.settle()


def test_a_teacher_writes_a_beat_and_tries_it(tab):
    add(tab.slow_down("300").open("descent?scaling=max").type("Learning rate α", 0.25))
    write(tab, "Question", "<i>{a}</i> 为什么 α = ")
    numbers = tab.page.get_by_role("combobox", name="Insert a live number…")
    numbers.first.select_option("alpha")
    tab.choose("Ask the students for", "a choice")
    write(tab, "The choices", "Slow\nDiverges")
    write(tab, "Answer, shown", "Past {limit}.")
    tab.settle().choose("Correct", "Diverges")
    for name in ("Data and hypothesis", "Surface of J"):
        tab.page.get_by_role("checkbox", name=name).uncheck()
    tab.click("Set the view after the reveal", "link").type("Learning rate α", 2)
    tab.click("Keep this as the view after the reveal")
    write(tab, "A short name", "Typed last")
    (beat,) = saved(tab)["beat"]
    assert (beat["title"], beat["reveal"], beat["correct"]) == ("Typed last", "alpha=2", 2)

    assert tab.click("Try this beat", "link").text(QUESTION) == "<i>{a}</i> 为什么 α = 0.25"
    assert tab.page.locator(".panel").count() == 2
    assert tab.click("Diverges").click("Show the answer").text(ANSWER) == "Past 1.623."
    assert "That is right" in tab.text(".verdict")


def test_words_are_kept_with_the_caret_still_in_their_box(tab):
    add(tab.slow_down("300").open("cost"))
    box = tab.page.get_by_role("textbox", name="Question")
    box.fill("Why ")
    expect(tab.page.locator(".beat-list li")).to_contain_text("1. Why")
    tab.settle().page.keyboard.type("not?")
    tab.page.reload()
    tab.settle()
    expect(box).to_have_value("Why not?")


def test_quick_presses_move_and_delete_the_beat_that_was_meant(tab):
    before = saved(tab.slow_down("300").open("lesson").click("Start from the built-in lecture"))
    tab.page.get_by_role("button", name="4. J is a parabola").click()
    for name in ["↑ Move up"] * 5 + ["↓ Move down", "Duplicate", "↓ Move down", "Delete", "Delete"]:
        tab.page.get_by_role("button", name=name).click()
    beats = before["beat"]
    assert saved(tab)["beat"] == [beats[0], beats[3], beats[1], *beats[4:]]
    assert tab.click("Undo").text(".beat-list li:nth-child(4)").startswith("4. Fit a line")


def test_an_opened_lesson_outlasts_a_bad_file_a_reload_and_a_restart(new_tab):
    with serve() as first:
        tab = upload(new_tab(url=first.url).open("lesson"), FORMAT_1.read_bytes())
        upload(tab, FORMAT_1.read_bytes().replace(b"correct = 2", b"correct = 5"))
        assert tab.text(".notice").startswith("The file was not opened. Beat 3: “correct”")
        assert "UTF-8" in upload(tab, b"\xff\xfe").text(".notice")
        assert tab.open("?beat=2").text(QUESTION).startswith("Fit the 5 students.")
        tab.page.goto("about:blank")
    with serve(port=first.port):
        assert tab.open("?beat=2").text(QUESTION).endswith("<b>3 h</b>.")
        assert saved(tab.open("lesson"))["table"]["marks"]["rows"][-1] == [8, 7, 90]
        tab.page.goto("about:blank")
