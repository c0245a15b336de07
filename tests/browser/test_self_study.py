"""/practice and /check, on a phone with replies 300 ms late."""

import pytest


@pytest.fixture
def phone(new_tab):
    return new_tab(390, 844, has_touch=True, is_mobile=True).slow_down("300")


def answer(tab, text, box="Your answer"):
    tab.page.get_by_role("textbox", name=box).fill(text)
    return tab.click("Check")


def ticks(tab, title):
    return tab.text(f".side .row:has(a:text-is('{title}'))").removeprefix(title).strip()


def fits_the_screen(tab):
    return tab.page.evaluate("document.documentElement.scrollWidth <= 390")


def test_a_wrong_answer_a_right_one_and_the_ticks(phone):
    phone.open("practice?topic=cost&q=2")  # J = 12/6
    assert "Worked solution" not in phone.text()
    assert "Type one number" in answer(phone, "two").text()
    assert "Worked solution" not in phone.text()
    assert "You divided by m, not 2m" in answer(phone, "4").text()
    assert "Worked solution" in phone.text() and fits_the_screen(phone)
    assert "You have seen this solution" in answer(phone, "2").text()
    assert ticks(phone, "▸ The cost function") == ""

    first = phone.text(".headline")
    phone.click("Another like this", "link")
    assert phone.text(".headline") != first
    assert phone.page.get_by_role("textbox", name="Your answer").input_value() == ""
    phone.page.go_back()
    assert phone.settle().text(".headline") == first

    phone.open("practice?q=3").type("Your answer", "-8/2")
    phone.click("Next question →", "link").page.reload()
    assert "question 4" in phone.settle().text(".headline")
    assert ticks(phone, "The hypothesis") == "✓ 1"
    assert "Set 3, question 1" in phone.click("New set of questions").text(".headline")


def test_an_option_is_marked_only_on_check(phone):
    phone.open("practice")
    phone.click("Unsupervised", "radio")
    assert "Not right" not in phone.text()
    phone.page.get_by_role("radio", name="Supervised: regression").click()
    phone.click("Check")  # without waiting for the reply to the choice
    assert ticks(phone, "Kinds of learning") == "✓ 1"


def test_a_challenge_is_ticked_off(tab):
    tab.open("practice").click("Find the largest α that converges", "link")
    tab.type("Learning rate α", 1.5).page.go_back()
    assert ticks(tab.settle(), "Find the largest α that converges") == "✓ 1"
    assert ticks(tab, "Fit a line by hand") == ""


def test_a_pasted_theta_is_named_and_drawn(phone):
    phone.open("check?data=three-points").type("α", 0.1).type("Steps", 1)
    answer(phone, "theta =\n\n   0.2000\n   0.4267\n", "Your θ")
    assert "not simultaneous" in phone.text(".headline") and fits_the_screen(phone)
    labels = {label["text"] for label in phone.drawn("contour")["labels"]}
    assert {"your θ", "this mistake", "right code"} <= labels
    phone.page.reload()
    assert "not simultaneous" in phone.settle().text(".headline")
    assert "✓ Right" in answer(phone, "[0.2 0.46666667]", "Your θ").text(".headline")
    assert "x is missing" in phone.open("check").click("Show me an example").text(".headline")
