"""Playing the built-in lecture."""

import re

import numpy as np
import pytest

from linreg_ui.data.built_in import built_in
from linreg_ui.lessons import lecture
from tests.browser.driver import numbers

QUESTION, ANSWER = (f".banner [data-key={key}]" for key in ("question", "answer"))
TELLING = re.compile("minimum$|fastest|limit|diverges|global|local|equally good|sequential")

MEASURE = """() => {
    const sizes = { question: [], other: [] };
    const stage = document.querySelector(".stage");
    const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (!walker.currentNode.data.trim() || !parent.checkVisibility()) continue;
        if (parent.closest("tspan[dy], sup, sub, msub, msup")) continue; // powers, indices
        const size = parseFloat(getComputedStyle(parent).fontSize);
        sizes[parent.closest("[data-key=question]") ? "question" : "other"].push(size);
    }
    const labels = [...stage.querySelectorAll(".marks, .still:not([hidden])")]
        .flatMap((canvas) => canvas.drawn?.labels ?? []);
    const areas = [...document.querySelectorAll(".js-plotly-plot")].map(({ _fullLayout: l }) =>
        l.scene ? l._size.w * l._size.h : l.xaxis._length * l.yaxis._length);
    const below = stage.scrollHeight - innerHeight;
    return { ...sizes, labels, areas, below };
}"""


def press(tab, key="PageDown"):
    tab.page.keyboard.press(key)
    return tab.settle()


def test_every_beat_reads_from_the_back_row_and_bears_out_its_answer(tab):
    faults = []
    tab.open("?beat=1")
    for number, beat in enumerate(lecture().beats, 1):
        if beat.ask.kind == "number":  # a verdict takes a line from the plots, so answer each
            tab.type("Your number", 1)
        else:
            tab.page.locator(".asking button").first.click()
        screens = []
        for _screen in ("asked", "revealed"):
            around = tab.text(".headline, .board, .side, .footer")
            seen = tab.page.evaluate(MEASURE)
            labels = [label["text"] for label in seen["labels"]]
            others = seen["other"] + [label["size"] for label in seen["labels"]]
            holds = {
                "plots": len(seen["areas"]) in (1, 2),
                f"area {sum(seen['areas']) / 9216:.0f}%": sum(seen["areas"]) >= 0.4 * 1280 * 720,
                "question": min(seen["question"]) >= 28 > max(others),
                f"type {min(others)}": min(others) >= 16,
                "fits": seen["below"] <= 1,
            }
            faults += [(number, name) for name, fine in holds.items() if not fine]
            screens.append((labels, numbers(" | ".join([around, *labels])), tab.text(ANSWER)))
            press(tab)
        (labels, before, hidden), (_labels, after, answer) = screens
        faults += [(number, label) for label in labels if TELLING.match(label)]
        assert not hidden
        # What the answer quotes is on its picture, and was not there before. Two quote a place.
        written = numbers(re.sub(r"\{\w+\}", "", beat.answer) + beat.question)
        for quoted in set(numbers(answer)) - set(written) if number not in (9, 16) else ():
            if quoted not in after:
                faults.append((number, f"{quoted} is not drawn"))
            if quoted in before and not (quoted.is_integer() and quoted < 10):
                faults.append((number, f"{quoted} is given away"))
    assert faults == []
    assert tab.text(QUESTION) == "Recap"
    choices = [beat.ask for beat in lecture().beats if beat.ask.kind == "choice"]
    right = sum(ask.correct == 1 for ask in choices)
    assert numbers(tab.text(".score")) == [right, len(lecture().beats)]


def test_eight_quick_presses_move_eight_screens(tab):
    tab.slow_down("300").open("?beat=3&present=1")
    for key, query in (("PageDown", "7"), ("PageUp", "3")):
        for _press in range(8):
            tab.page.keyboard.press(key)
        assert tab.settle().query["beat"] == [query]
        assert (tab.text(ANSWER), tab.query["present"]) == ("", ["1"])
    assert "Drag the line" in tab.text(QUESTION)


def test_the_button_keeps_the_keyboards_focus(tab):
    tab.open("?beat=2").page.get_by_role("button", name="Show the answer", exact=True).focus()
    for beat, label in (("2", "Next →"), ("3", "Show the answer"), ("3", "Next →")):
        assert press(tab, "Enter").query["beat"] == [beat]
        assert tab.text(":focus") == label


def test_the_reveal_marks_the_correct_choice(tab):
    assert press(tab.open("?beat=8")).text(".asking strong") == "✓ In another hollow"


def test_the_dragged_line_is_kept_and_marked_and_ends_with_its_beat(tab):
    tab.slow_down("300").open("?beat=3").hold_handle("Right end of the line", 0, -120)
    dragged = [tab.release().query[name] for name in ("theta0", "theta1")]
    press(tab)
    assert [tab.query[name] for name in ("theta0", "theta1")] == dragged
    houses, (theta0, theta1) = built_in()["houses"].columns, np.array(dragged, float).ravel()
    cost = np.mean((theta0 + theta1 * houses["size"] - houses["price"]) ** 2) / 2
    verdict = tab.text(".verdict")
    assert numbers(verdict)[0] == pytest.approx(cost, rel=1e-3)
    tab.page.reload()
    assert tab.settle().text(".verdict") == verdict
    press(tab)
    assert [press(tab, "PageUp").query["theta0"], tab.query["theta1"]] == dragged
    assert tab.text(".verdict") == verdict
    assert tab.go("The hypothesis").query == {}
    assert tab.text(".banner") == ""


def test_a_number_and_an_alpha_can_be_changed_until_the_reveal(tab):
    tab.open("?beat=2").type("Your number", 20)
    tab.page.get_by_role("textbox", name="Your number").fill("185")
    assert press(tab).text(".verdict") == "✓ You said 185. Close enough: the answer is 187."
    tab.click("2 / 21 ▾").click("Choosing α").type("Learning rate α", 3).click("This is my α")
    assert "diverges" in tab.click("Show the answer").text(".verdict")
    tab.page.go_back()
    tab.settle().type("Learning rate α", 1.5)
    assert press(tab).text(".verdict").startswith("✓ You said 1.5.")


def test_a_phone_opens_on_the_plot_that_the_beat_speaks_of(new_tab):
    phone = new_tab(390, 844, has_touch=True, is_mobile=True)
    for beat, panel in ((1, "clusters"), (5, "contour"), (17, "overfit")):
        box = phone.open(f"?beat={beat}").panel(panel).bounding_box()
        assert box["y"] + box["height"] <= 844
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_menu_leads_back_to_the_beat_as_it_was_left(tab):
    back = tab.open("descent").menu("lesson").get_by_role("button", name="Go back to beat")
    assert back.is_hidden()
    tab.open("?beat=2").type("Your number", 185)
    verdict, left = press(tab).text(".verdict"), tab.query
    tab.go("Local minima").page.reload()
    tab.settle().menu("lesson")
    assert tab.click("Go back to beat 2").query == left
    assert tab.text(".verdict") == verdict
