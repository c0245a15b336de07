"""Who owns each setting, with replies as late as on a classroom's Wi-Fi."""

import pytest

from benchmarks.harness import free_port, serve, slider

ALPHA = "Learning rate α"


@pytest.fixture
def slow(tab):
    return tab.slow_down("300")


def box(tab, name):
    return tab.page.get_by_role("textbox", name=name)


def test_the_run_is_shared_by_two_topics_and_survives_a_reload_and_back(tab):
    tab.open("descent").choose("Table", "Auto MPG", "data").choose("Feature x", "weight", "data")
    tab.type(ALPHA, 0.777).type("Steps in all", 90).go("The learning rate")
    expected = {"data": ["cars"], "x": ["weight"], "alpha": ["0.777"], "steps": ["90"]}
    assert tab.query == expected
    said = tab.text(".headline")
    tab.page.reload()
    assert (tab.settle().text(".headline"), tab.query) == (said, expected)
    tab.type(ALPHA, 0.5).page.go_back()
    tab.page.get_by_role("heading", name="Gradient descent").wait_for()
    assert tab.settle().value(ALPHA) == "0.777"
    assert tab.go("Many features").query == {"data": ["cars"], "x": ["weight"]}


def test_a_topic_finds_its_settings_as_it_left_them(tab):
    tab.open("multivariate").type("size", 1650).click("frontage", "checkbox")
    tab.go("The normal equation").go("Feature scaling").go("Many features")
    assert tab.page.get_by_role("checkbox", name="frontage").is_checked()
    assert box(tab, "size").input_value() == "1650"
    tab.go("The hypothesis").type("Intercept", 33).go("The cost function")
    assert (
        tab.click("Fix θ₀ at 0", "checkbox").click("Fix θ₀ at 0", "checkbox").value("Intercept θ₀")
        == "33"
    )


def test_quick_changes_all_arrive(slow):
    slow.open("descent?data=generated").menu("data")
    box(slow, "Noise σ").fill("9")
    slow.page.get_by_role("heading", level=1).click()
    slow.hold(ALPHA, 0.3)
    assert slow.release().query["noise"] == ["9"]

    slow.open("multivariate?features=size&features=bedrooms&features=floors&features=age")
    box(slow, "size").focus()
    box(slow, "size").select_text()
    for text in ("1650", "4", "2", "20"):
        slow.page.keyboard.type(text)
        slow.page.keyboard.press("Tab")
    assert slow.settle().query["example"][:4] == ["1650", "4", "2", "20"]

    box(slow.open("learning-rate"), ALPHA).fill("0.255")
    assert slow.click("Pin this run").query["pins"] == ["0.255 max 0 0"]


def test_a_refused_value_changes_nothing(slow):
    slow.open("descent").type(ALPHA, 0.5).type("Steps in all", 70).type(ALPHA, 0)
    assert "must be a number above 0" in slow.text(".refusal")
    slow.type("Steps in all", 0.5)
    assert slow.query == {"alpha": ["0.5"], "steps": ["70"]}
    assert box(slow, "Steps in all").input_value() == "70"


def test_the_start_has_a_way_back(tab):
    tab.open("descent?start=50&start=0.1").page.get_by_text("More", exact=True).click()
    assert tab.click("Start from (0, 0)").query["start"] == ["0", "0"]


def test_the_menus_change_the_table_the_language_and_the_notation(tab):
    tab.open("cost").choose("Table", "Generated", "data").menu("data")
    tab.type("Noise σ", 0).page.keyboard.press("Escape")
    assert "The minimum is 0." in tab.choose("Notation", "f, b, w", "settings").text(".headline")
    assert "θ" not in tab.text(".screen > :not(header)")
    assert tab.choose("Language", "简体中文", "settings").text("h1") == "代价函数"


def test_focus_is_set_from_the_page_and_holds_in_a_link(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("learning-rate?pins=0.1")
    tab.panel("cost").get_by_role("button", name="Fill the screen").click()
    tab.settle().menu("show")
    tab.click("Hide the answers").menu("share")
    tab.click("Copy link").page.keyboard.press("Escape")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    other = new_tab().open(link.removeprefix(tab.url))
    assert other.pictures() == tab.pictures() and len(other.pictures()) == 1
    assert "Converged" not in other.text() and "limit" not in other.text()
    tab.page.keyboard.press("Escape")
    assert len(tab.settle().pictures()) == 3


def test_bad_values_give_way_to_defaults_with_a_notice(tab):
    tab.open("descent?alpha=-1&scaling=<b>x</b>&steps=nan&x=colour&start=1")
    notices = tab.text(".notice")
    assert all(word in notices for word in ("alpha = -1", "<b>x</b>", "steps", "colour", "start"))
    assert (tab.value(ALPHA), tab.query) == ("0.3", {})
    assert "from 1 to 2,000" in tab.open("local-minima?steps=5000").text(".notice")


def test_a_link_taken_during_play_has_the_step_on_screen(tab):
    tab.open("descent").page.keyboard.press("Space")
    tab.page.wait_for_timeout(500)
    address = tab.menu("share").get_by_role("link", name="NumPy").get_attribute("href")
    assert f"step={tab.value('Step')}&" in address


def test_the_page_outlives_its_server(new_tab):
    port = free_port()
    with serve(port=port) as server:
        tab = new_tab(url=server.url).open("scaling")
    slider(tab.page, "Scaling").press("End")
    assert "Converged" in tab.text(".headline")
    box(tab, "Steps in all").fill("5")
    tab.page.keyboard.press("Enter")
    tab.page.get_by_text("The server is away").wait_for()
    tab.page.locator(".stage.waiting").wait_for()
    with serve(port=port):
        assert "at step 5." in tab.settle().text(".headline")
        assert tab.value("Scaling") == "z-score"
        tab.page.goto("about:blank")
    tab.forgive_outage()


@pytest.mark.parametrize(("locale", "read"), [("en-US", "1650"), ("de-DE", "1500")])
def test_a_comma_groups_thousands_unless_it_could_be_a_decimal_mark(new_tab, locale, read):
    tab = new_tab(locale=locale).open("multivariate").type("size", "1,650").type("bedrooms", "2,5")
    assert tab.query["example"][:2] == [read, "2.5"]
