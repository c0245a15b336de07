import random

from benchmarks.harness import free_port, serve, slider
from linreg_ui.topics import LESSONS

ALPHA = "Learning rate α"


def test_state_survives_a_page_change_a_reload_and_back(tab):
    tab.open("descent").choose("Data", "Auto MPG").choose("Feature x", "weight")
    tab.type("alpha", 0.777).type("Steps", 90).go("The learning rate")
    expected = {"data": ["cars"], "x": ["weight"], "alpha": ["0.777"], "steps": ["90"]}
    assert tab.query == expected
    said = tab.text(".verdict")
    tab.page.reload()
    assert (tab.settle().text(".verdict"), tab.query) == (said, expected)
    tab.page.go_back()
    tab.page.get_by_role("heading", name="Gradient descent").wait_for()
    assert tab.settle().value(ALPHA) == "0.777"


def test_the_generator_and_the_language_follow_the_sidebar(tab):
    tab.open("data").choose("Data", "Generated")
    for label, value in [("Noise σ", "0"), ("Slope", "-3")]:
        tab.page.get_by_role("spinbutton", name=label).fill(value)
        tab.page.keyboard.press("Enter")
        tab.settle()
    tab.page.get_by_text("h(x) = 5 − 3 x").wait_for()
    assert tab.choose("Language", "简体中文").text("h1") == "你的数据"
    assert (tab.query["slope"], tab.query["lang"]) == (["-3"], ["zh"])


def test_copy_link_restores_the_view(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("learning-rate")
    tab.click("Pin this run").click("Log J", "checkbox").hold(ALPHA, 0.7)
    tab.release().click("Copy link")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert new_tab().open(link.removeprefix(tab.url)).pictures() == tab.pictures()


def test_bad_values_give_way_to_defaults_with_a_notice(tab):
    tab.open("descent?alpha=-1&scaling=<b>x</b>&steps=nan&x=colour&start=1")
    notices = tab.text(".notice")
    assert all(word in notices for word in ("alpha = -1", "<b>x</b>", "steps", "colour", "start"))
    assert (tab.value(ALPHA), tab.query) == ("0.1", {})


def test_the_page_outlives_its_server(new_tab):
    port = free_port()
    with serve(port=port) as server:
        tab = new_tab(url=server.url).open("descent?data=engel").type("Steps", 77)
    tab.page.get_by_text("The server is away").wait_for()
    tab.page.wait_for_timeout(6000)  # Streamlit would now put up its own error box
    before = tab.pictures()
    tab.hold(ALPHA, 0.7)
    tab.page.mouse.up()
    assert tab.pictures() != before
    shown = tab.text(".verdict"), tab.thetas()
    with serve(port=port):
        tab.page.get_by_text("The server is away").wait_for(state="hidden", timeout=90_000)
        tab.page.wait_for_timeout(1500)
        assert (tab.settle().text(".verdict"), tab.thetas()) == shown
        assert "this run has 5" in tab.type("Steps", 5).text(".verdict")
        assert tab.query["data"] == ["engel"]
        tab.page.goto("about:blank")
    # Streamlit logs the outage to the console, as it should.
    tab.faults[:] = [fault for fault in tab.faults if fault.startswith(("uncaught", "asked"))]


def test_fast_changes_during_play(tab):
    dice, page = random.Random(1), tab.open("descent").page
    for _ in range(25):
        page.get_by_test_id("stSidebarNav").get_by_role(
            "link", name=dice.choice(LESSONS).title
        ).click()
        for _ in range(3):
            page.evaluate(
                """([choice, share]) => {
                    document.querySelector(".player .primary")?.click();
                    const all = document.querySelectorAll(".stage input:not([type=text])");
                    const input = all[Math.floor(choice * all.length)];
                    if (!input) return; // between two pages
                    if (input.type !== "range") return input.click();
                    input.value = +input.min + share * (input.max - input.min);
                    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
                }""",
                [dice.random(), dice.random()],
            )
            page.wait_for_timeout(dice.choice([0, 20, 80]))
        page.locator(".stage h1").wait_for()
    tab.go("The hypothesis").go("Gradient descent")
    slider(page, "Iteration").press("End")
    readouts = ".verdict, .side, .footer"
    shown = tab.settle().text(readouts)
    assert "data" not in tab.query  # no page's default table passed for the user's choice
    page.reload()
    assert tab.settle().text(readouts) == shown
    assert "NaN" not in shown
