"""The picture before Plotly has come, and while a held slider goes from figure to figure."""

import pytest
from pytest import approx

from benchmarks.harness import slider
from pages.topics import SYLLABUS
from tests.browser.test_panels import head

# For each flat panel: its words, and the middle of each, as the draft or as Plotly wrote them.
DRAFTED = """() => Object.fromEntries([...document.querySelectorAll(".area")].map((area) => [
    area.parentElement.dataset.panel,
    (area.querySelector(".still").drawn?.labels ?? []).filter(({ size }) => size === 12)
        .map(({ text, x, y, wide, tall }) => [text, x + wide / 2, y + tall / 2]),
]))"""
PLOTTED = """() => Object.fromEntries([...document.querySelectorAll(".js-plotly-plot")]
    .filter(({ _fullLayout: { yaxis } }) => yaxis)
    .map((plot) => {
        const { left, top } = plot.getBoundingClientRect();
        const ticks = [...plot.querySelectorAll(".xtick text, .ytick text")].map((tick) => {
            const { x, y, width, height } = tick.getBoundingClientRect();
            const raised = (_, power) => [...power].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻").join("");
            const text = tick.dataset.unformatted.replace(/<sup>(.*)<.sup>/, raised);
            return [text, x + width / 2 - left, y + height / 2 - top];
        });
        return [plot.closest(".panel").dataset.panel, ticks];
    }))"""


def open_without_plotly(tab, address):
    """Returns what lets it through."""
    held = []
    tab.page.route("**/plotly.min.js", lambda route: held.append(route))
    with tab.page.expect_request("**/plotly.min.js"):
        tab.page.goto(tab.url + address, wait_until="commit")
    tab.page.wait_for_timeout(300)
    return lambda: held[0].continue_()


def test_the_picture_is_live_before_plotly_comes_and_stays_put_when_it_does(tab):
    let_through = open_without_plotly(tab, "descent")
    before = tab.pictures()
    tab.hold("Learning rate α", 0.6)
    tab.page.mouse.up()
    assert [a != b for a, b in zip(before, tab.pictures(), strict=True)] == [True] * 4
    tab.page.wait_for_timeout(200)
    places = {key: head(tab, key) for key in ("contour", "cost", "surface")}
    let_through()
    tab.settle()
    assert {key: head(tab, key).expected for key in places} == places
    assert tab.page.locator(".backdrop .main-svg").first.is_visible()


@pytest.mark.parametrize(
    "address",
    [
        *(topic.path for topic in SYLLABUS),
        "normal-equation?part=compare",
        "descent?scaling=none&steps=1000000",
        "polynomial?degree=6&data=engel",
        "descent?alpha=4",
        "descent?scaling=none&alpha=0.3",
        "polynomial?degree=10&scaling=none&alpha=0.3",
        "descent?equal=1",
    ],
)
def test_a_drafts_ticks_are_plotlys(tab, address):
    let_through = open_without_plotly(tab, address)
    drafted = tab.page.evaluate(DRAFTED)
    let_through()
    plotted = tab.settle().page.evaluate(PLOTTED)
    assert plotted
    assert max(map(len, plotted.values())) < 20
    for key, ticks in plotted.items():
        assert [text for text, *_ in drafted[key]] == [text for text, *_ in ticks], key
        for ours, theirs in zip(drafted[key], ticks, strict=True):
            hidden = theirs[1] < 0
            slack = 3 if ours[0][-1].isascii() else 6  # Plotly's powers are wider
            assert hidden or ours[1:] == approx(theirs[1:], abs=slack), (key, ours[0])


def test_a_held_scaling_slider_shows_each_stop_with_no_call_to_plotly(tab, new_tab):
    tab.open("descent?scaling=max").page.wait_for_timeout(1000)
    tab.page.evaluate(
        """() => document.querySelectorAll(".js-plotly-plot").forEach((plot) =>
            plot.on("plotly_react", () => (window.redrawn = true)))"""
    )
    tab.hold("Scaling", 1)
    assert "z-score" in tab.text(".headline")
    assert not tab.page.evaluate("window.redrawn")
    wanted = new_tab().open("descent?scaling=zscore&alpha=0.3")
    assert tab.thetas() == wanted.thetas()
    for key in ("contour", "surface"):
        assert not tab.panel(key).locator(".main-svg").first.is_visible()
        assert head(tab, key).expected == head(wanted, key)
    tab.release()
    assert slider(tab.page, "Scaling").input_value() == "3"
    assert tab.panel("contour").locator(".still").is_hidden()
    axes = "[plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range]"
    assert tab.figure("contour", axes) == wanted.figure("contour", axes)


def test_the_room_made_for_a_run_that_diverges_is_given_back_at_the_next_stop(tab, new_tab):
    tab.open("descent?scaling=none&alpha=0.3").page.wait_for_timeout(1000)
    wanted = new_tab().open("descent?scaling=zscore&alpha=0.3")
    tab.hold("Scaling", 1)
    assert "z-score" in tab.text(".headline")
    drafted, first = tab.page.evaluate(DRAFTED), tab.pictures()
    for key, ticks in wanted.page.evaluate(PLOTTED).items():
        assert [text for text, *_ in drafted[key]] == [text for text, *_ in ticks]
    for x in (0, 1279):  # to "none" and back, where the pictures are those that were kept
        tab.page.mouse.move(x, 0)
        tab.page.wait_for_timeout(200)
        assert (tab.pictures() == first) == bool(x)
