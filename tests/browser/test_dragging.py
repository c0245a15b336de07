"""Sliders, handles, keys and buttons, and the numbers that follow them."""

import numpy as np
import pytest
from pytest import approx

import linreg_core as lr
from benchmarks.harness import slider
from linreg_ui.data.built_in import csv
from tests.browser.driver import numbers

ALPHA = "Learning rate α"
SIZE, PRICE = csv("houses")["size"], csv("houses")["price"]


@pytest.mark.parametrize(
    ("address", "name", "moving"),
    [
        ("", ALPHA, 2),
        ("hypothesis", "Slope θ₁", 1),
        ("cost", "Intercept θ₀", 3),
        ("cost?origin=1", "θ₁", 2),
        ("slope?step=3", ALPHA, 2),
        ("descent?steps=20", "Scaling", 4),
        ("descent", ALPHA, 4),
        ("descent", "Step", 4),
        ("learning-rate", ALPHA, 3),
        ("learning-rate?minibatch=1", ALPHA, 3),
        ("local-minima", ALPHA, 3),
        ("multivariate", ALPHA, 4),
        ("scaling", "Scaling", 3),
        ("polynomial", "Degree", 3),
        ("normal-equation?part=twin", "Ridge λ", 1),
    ],
)
def test_plots_follow_a_drag_with_no_server(tab, address, name, moving):
    before = tab.slow_down("window.late ?? 0").open(address).pictures()
    tab.page.wait_for_timeout(1200)  # for the scenes of a slider's other stops
    tab.page.evaluate("window.late = 1e6")
    tab.hold(name, 0.7 if name in ("Slope θ₁", "θ₁", "Degree", "Scaling") else 0.15)
    tab.page.wait_for_timeout(300)
    assert sum(a != b for a, b in zip(before, tab.pictures(), strict=True)) == moving
    assert tab.page.locator(".stage.waiting").count() == 0


def test_numbers_during_a_drag_are_the_cores(tab):
    tab.open("descent?steps=400")
    for share, word in [
        (0.2, "Slow"),
        (0.7, "Converged"),
        (0.76, "zigzags"),
        (0.82, "Diverges"),
    ]:
        tab.hold(ALPHA, share)
        run = lr.gradient_descent(SIZE, PRICE, float(tab.value(ALPHA)), 400, "max")
        fit = lr.normal_equation(SIZE, PRICE)
        first, second, cost = tab.thetas()
        close = 1e-2 if word == "Diverges" else 1e-4  # huge numbers have three digits
        assert first == approx([run.theta_scaled[0], run.theta[0], fit.theta[0]], rel=close)
        assert second == approx([run.theta_scaled[1], run.theta[1], fit.theta[1]], rel=close)
        assert cost == approx([run.cost, fit.cost], rel=close)
        assert word in tab.text(".headline")
        told = run.alpha_limit if word == "Diverges" else run.steps_needed
        assert approx(told, rel=1e-3) in numbers(tab.text(".headline"))
        tab.release()


def test_the_worked_step_leads_to_the_next_theta(tab):
    tab.open("descent?steps=1500&step=700&alpha=0.0123")
    temps = numbers(tab.text(".worked b"))[1:]
    tab.click("Step forward")
    assert tab.value("Step") == "701"
    assert [row[0] for row in tab.thetas()[:2]] == temps


def test_scaling_changes_before_release_and_keeps_alpha(tab):
    tab.open("descent").hold("Scaling", 0)
    assert "α = 0.3 is above the limit 8.099e-7" in tab.settle().text(".headline")
    assert "nan" not in tab.text().lower()
    tab.release().click("Set a good α")
    assert "needs" in tab.text(".headline")
    slider(tab.page, "Scaling").press("End")
    assert "bounces for ever" in tab.settle().type(ALPHA, 2).text(".headline")


def test_handles(tab):
    tab.open("descent?step=20").sent.clear()
    tab.hold_handle("Start point", 30, -80)
    during = tab.thetas()
    assert "needs … steps" in tab.text(".headline")  # only Python knows how many
    assert tab.release().thetas() == during
    start = [float(v) for v in tab.query["start"]]
    run = lr.gradient_descent(SIZE, PRICE, 0.3, 20, "max", start)
    assert [row[1] for row in tab.thetas()[:2]] == approx(run.theta, rel=1e-4)

    tab.open("hypothesis?squares=1").hold_handle("Right end of the line", 0, -150)
    theta0, theta1, cost = numbers(tab.text(".headline"))
    assert theta1 > 0.02
    assert cost == approx(lr.cost(SIZE, PRICE, [theta0, theta1]), rel=1e-3)
    squares = tab.drawn("line")["strokeRect"]
    assert len(squares) == 48
    assert [abs(width) for _, _, width, _ in squares] == [abs(height) for *_, height in squares]
    assert "best fit" not in tab.release().text(".headline")
    assert "57.702" in tab.click("Best fit", "checkbox").text(".headline")


def test_the_point_on_the_contours_moves_all_three_panels(tab):
    before = tab.open("cost").pictures()
    tab.hold_handle("(θ₀, θ₁)", -40, -100)
    assert all(a != b for a, b in zip(before, tab.pictures(), strict=True))
    theta = [float(tab.value(name)) for name in ("Intercept θ₀", "Slope θ₁")]
    assert numbers(tab.text(".headline"))[2] == approx(lr.cost(SIZE, PRICE, theta), rel=1e-3)


def test_with_reduced_motion_play_moves_in_whole_steps(new_tab):
    tab = new_tab(reduced_motion="reduce").open("descent?step=0")
    tab.page.get_by_label("Speed").select_option("0.1")
    tab.page.get_by_role("button", name="Play").click()
    assert len({tab.pictures()[1] for _ in range(8)}) <= int(tab.value("Step")) + 1


def test_a_row_and_its_point_are_linked(tab):
    tab.open("hypothesis?theta0=10&theta1=0.1").page.get_by_role("row", name="3 1855 187").click()
    assert numbers(tab.settle().text("[aria-current=true]")) == [3, 1855, 187, 195.5, 8.5, 72.25]
    assert numbers(tab.text("tfoot")) == approx([sum((10 + 0.1 * SIZE - PRICE) ** 2)], rel=1e-4)
    tab.page.keyboard.press("End")
    assert numbers(tab.settle().text("[aria-current=true]"))[:2] == [47, SIZE[-1]]
    tab.panel("line").locator(".point").nth(SIZE.argmin()).click(force=True)
    assert numbers(tab.settle().text("[aria-current=true]"))[1] == SIZE.min()
    assert "h = 210" in tab.type("Predict", 2000).text(".side")


def test_play_pause_and_keys(tab):
    keys = tab.open("descent").page.keyboard
    tab.page.wait_for_timeout(1200)  # for the scenes of the other scalings
    tab.sent.clear()
    keys.press("Space")
    tab.page.wait_for_timeout(900)
    assert tab.sent == []
    keys.press("Space")
    paused = int(tab.settle().value("Step"))
    assert 0 < paused < 100
    keys.press("ArrowLeft")
    assert tab.settle().query["step"] == [str(paused - 1)]
    keys.press("?")
    assert "PageDown" in tab.text("dialog")


def test_dragging_the_scaling_gives_what_python_then_confirms(tab):
    tab.open("scaling").hold("Scaling", 0.2)
    during = tab.text(".headline, .side")
    tab.release().page.reload()
    assert tab.settle().text(".headline, .side") == during
    tab.page.get_by_text("More", exact=True).click()
    tab.type("μ₁", 1000).type("s₁", 2000).page.wait_for_timeout(300)  # summaries trail
    assert "size: −0.254 … 1.04" in tab.panel("ranges").locator(".marks").get_attribute(
        "aria-label"
    )
    assert tab.value("Scaling") == "typed"


def test_a_sound_button_plays_its_own_samples(tab):
    tab.page.add_init_script(
        """window.played = [];
        AudioBufferSourceNode.prototype.start = function () {
            played.push([...this.buffer.getChannelData(0)]);
        };
        window.stopped = 0;
        AudioBufferSourceNode.prototype.stop = () => stopped++;"""
    )
    tab.open("kinds-of-learning")
    for name in ("source 1", "source 2", "mixed 1", "separated 1"):
        tab.click(f"▶ {name}")
    *sources, mixed, separated = np.array(tab.page.evaluate("played"))
    likeness = np.abs(np.corrcoef([mixed, separated], sources)[:2, 2:]).max(axis=1)
    assert likeness[0] < 0.95 and likeness[1] > 0.999
    assert tab.page.evaluate("stopped") == 3  # each stops the one before
    assert 0.05 < np.abs(separated).max() <= 1
