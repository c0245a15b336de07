import io

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import linreg_core as lr
from benchmarks.harness import box_of, slider
from linreg_ui.data.built_in import csv
from tests.browser.driver import Tab, numbers

ALPHA = "Learning rate α"
SIZE, PRICE = csv("houses")["size"], csv("houses")["price"]


@pytest.mark.parametrize(
    ("address", "name", "moving"),
    [
        ("", ALPHA, 3),
        ("hypothesis", "θ₁", 1),
        ("cost", "θ₀", 3),
        ("cost?origin=1", "θ₁", 2),
        ("descent", ALPHA, 4),
        ("descent", "Iteration", 4),
        ("learning-rate", ALPHA, 3),
        ("learning-rate?minibatch=1", ALPHA, 3),
        ("local-minima", ALPHA, 3),
        ("multivariate", ALPHA, 4),
        ("scaling", "Scaling", 3),
        ("polynomial", "Degree", 2),
        ("normal-equation?part=twin", "Ridge λ", 1),
    ],
)
def test_plots_follow_a_drag_with_no_message(tab, address, name, moving):
    before = tab.open(address).pictures()
    tab.sent.clear()
    tab.hold(name, 0.7 if name in ("θ₁", "Degree") else 0.15)
    assert sum(a != b for a, b in zip(before, tab.pictures(), strict=True)) == moving
    assert tab.sent == []
    assert tab.release().sent


def test_numbers_during_a_drag_are_the_cores(tab):
    tab.open("descent")
    for share, word in [
        (0.2, "Slow"),
        (0.7, "Converged"),
        (0.76, "zigzagging"),
        (0.82, "Diverged"),
    ]:
        tab.hold(ALPHA, share)
        run = lr.gradient_descent(SIZE, PRICE, float(tab.value(ALPHA)), 400, "max")
        fit = lr.normal_equation(SIZE, PRICE)
        first, second, cost = tab.thetas()
        assert first == approx([run.theta_scaled[0], run.theta[0], fit.theta[0]], rel=1e-4)
        assert second == approx([run.theta_scaled[1], run.theta[1], fit.theta[1]], rel=1e-4)
        assert cost == approx([run.cost, fit.cost], rel=1e-4)
        assert word in tab.text(".verdict")
        told = run.alpha_limit if word == "Diverged" else run.steps_needed
        assert approx(told, rel=1e-3) in numbers(tab.text(".verdict"))
        tab.release()


def test_the_worked_step_leads_to_the_next_theta(tab):
    tab.open("descent?steps=1500&step=700&alpha=0.0123")
    temps = numbers(tab.text(".worked b"))
    tab.click("Step forward")
    assert tab.value("Iteration") == "701"
    assert [row[0] for row in tab.thetas()[:2]] == temps


def test_scaling_changes_before_release_and_keeps_alpha(tab):
    tab.open("descent").hold("Scaling", 0)
    assert "α = 0.1 is above the limit 8.099e-7" in tab.settle().text(".verdict")
    assert "nan" not in tab.text().lower()
    tab.release().click("Set a good α")
    assert "needs about" in tab.text(".verdict")
    slider(tab.page, "Scaling").press("End")
    assert "bounces for ever" in tab.settle().type("alpha", 2).text(".verdict")


def test_handles(tab):
    tab.open("descent").hold_handle("Start point", 30, -80)
    during = tab.settle().thetas()
    assert tab.release().thetas() == during
    start = [float(v) for v in tab.query["start"]]
    run = lr.gradient_descent(SIZE, PRICE, 0.1, 400, "max", start)
    assert [row[1] for row in tab.thetas()[:2]] == approx(run.theta, rel=1e-4)

    tab.open("hypothesis").hold_handle("Right end of the line", 0, -150)
    theta0, theta1, cost = numbers(tab.text(".verdict"))
    assert theta1 > 0.02
    assert cost == approx(lr.cost(SIZE, PRICE, [theta0, theta1]), rel=1e-3)
    squares = tab.drawn("line")["fillRect"][:47]
    assert [abs(width) for _, _, width, _ in squares] == [abs(height) for *_, height in squares]
    assert "best fit" not in tab.release().text(".verdict")
    assert "57.702" in tab.click("Reveal", "checkbox").text(".verdict")


def test_the_point_on_the_contours_moves_all_three_panels(tab):
    before = tab.open("cost").pictures()
    tab.hold_handle("(θ₀, θ₁)", -40, -150)
    assert all(a != b for a, b in zip(before, tab.pictures(), strict=True))
    theta = [float(tab.value(name)) for name in ("θ₀", "θ₁")]
    assert numbers(tab.text(".verdict"))[2] == approx(lr.cost(SIZE, PRICE, theta), rel=1e-3)


def test_with_reduced_motion_play_moves_in_whole_steps(new_tab):
    tab = new_tab(reduced_motion="reduce").open("descent?step=0")
    tab.page.get_by_label("Speed").select_option("0.1")
    tab.page.get_by_role("button", name="Play").click()
    assert len({tab.pictures()[1] for _ in range(8)}) <= int(tab.value("Iteration")) + 1


def test_a_row_and_its_point_are_linked(tab):
    tab.open("hypothesis").page.get_by_role("row", name="3 1855 187").click()
    assert "Example 3: h(1855)" in tab.settle().text(".footer")
    tab.panel("line").locator(".point").nth(SIZE.argmin()).click(force=True)
    assert numbers(tab.settle().text("[aria-current=true]"))[1] == SIZE.min()
    assert "h = 110" in tab.type("Predict", 2000).text(".side")


def test_play_pause_and_keys(tab):
    keys = tab.open("descent").page.keyboard
    tab.sent.clear()
    keys.press("Space")
    tab.page.wait_for_timeout(900)
    assert tab.sent == []
    keys.press("Space")
    paused = int(tab.settle().value("Iteration"))
    assert 0 < paused < 100
    keys.press("ArrowLeft")
    assert tab.settle().query["step"] == [str(paused - 1)]
    keys.press("?")
    assert "PageDown" in tab.text("dialog")


def head(tab, key):
    """Where the overlay drew the run's current point, on the page."""
    left, top, *_ = box_of(tab.panel(key).locator("canvas.marks"))
    x, y, *_ = max(tab.drawn(key)["arc"], key=lambda arc: arc[2])
    return approx((left + x, top + y), abs=1.5)


def sweep_across(tab, key):
    left, top, width, height = box_of(tab.panel(key).locator(".area"))
    tab.page.mouse.move(left + 0.75 * width, top + 0.2 * height)
    tab.page.mouse.down()
    tab.page.mouse.move(left + 0.4 * width, top + 0.55 * height, steps=5)
    tab.release()


def test_marks_sit_on_plotlys_points_after_zoom_and_resize(tab):
    def plotlys_minimum():
        left, top, width, height = box_of(tab.panel("contour").locator(".point"))
        return left + width / 2, top + height / 2

    def span():
        return np.ptp(tab.figure("contour", "plot._fullLayout.xaxis.range"))

    tab.open("descent?alpha=1&steps=5000")
    home = span()
    assert plotlys_minimum() == head(tab, "contour")
    sweep_across(tab, "contour")
    zoomed = span()
    assert zoomed < home / 2
    assert plotlys_minimum() == head(tab, "contour")
    tab.page.set_viewport_size({"width": 1100, "height": 800})
    tab.settle().type("alpha", 0.9).click("Draw the sequential-update mistake", "checkbox")
    assert span() == approx(zoomed)
    assert plotlys_minimum() == head(tab, "contour")


def test_marks_sit_on_plotlys_points_after_rotation(tab):
    def eye():
        return tab.figure("surface", "plot._fullLayout.scene._scene.getCamera().eye")

    tab.open("descent?alpha=1&steps=5000")
    home = eye()
    sweep_across(tab, "surface")
    tab.page.wait_for_timeout(500)
    turned = eye()
    slider(tab.page, "Scaling").press("ArrowRight")
    tab.settle()
    assert eye() == approx(turned, abs=1e-3)
    assert turned != approx(home, abs=0.1)
    for _ in range(2):
        tab.panel("surface").get_by_role("button", name="Reset").click()
        assert eye() == approx(home, abs=1e-3)
        sweep_across(tab, "surface")
        tab.page.wait_for_timeout(300)

    # Plotly draws a dot of its own at the minimum, alone, and a screenshot shows where.
    run = lr.gradient_descent(SIZE, PRICE, 1, 5000, "mean")
    place = enumerate([*run.theta_scaled, run.cost])
    x, y, z = (f"[{float(v)} - plot.layout.meta[{i}].range[0]]" for i, v in place)
    dot = f"{{type: 'scatter3d', x: {x}, y: {y}, z: {z}, marker: {{color: '#f0f', size: 4}}}}"
    tab.figure("surface", f"Plotly.react(plot, [{dot}], plot.layout).then(() => 0)")
    tab.page.wait_for_timeout(500)
    picture = tab.page.screenshot(style="canvas.marks { visibility: hidden }")
    pixels = np.array(Image.open(io.BytesIO(picture)).convert("RGB"), int)
    rows, columns = np.nonzero(np.abs(pixels - [255, 0, 255]).sum(axis=-1) < 90)
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == head(tab, "surface")


def blue_share(tab):
    pixels = np.array(Image.open(io.BytesIO(tab.panel("surface").screenshot())).convert("RGB"), int)
    return (pixels[..., 2] - pixels[..., 0] > 40).mean()


def test_a_3d_plot_serves_the_next_page_as_a_new_one_would(tab, new_tab):
    tab.open("local-minima")
    tab.figure("surface", "plot.seen = true")
    sweep_across(tab, "surface")
    tab.go("The learning rate").go("Gradient descent").page.wait_for_timeout(300)
    fresh = new_tab().open("descent")
    assert tab.figure("surface", "plot.seen")
    assert head(tab, "surface").expected == head(fresh, "surface")
    assert blue_share(tab) == approx(blue_share(fresh), rel=0.02)


def test_the_surface_comes_back_after_the_browser_takes_webgl_away(tab):
    tab.open("descent").page.wait_for_timeout(300)
    before, place = blue_share(tab), head(tab, "surface")
    gl = "plot._fullLayout.scene._scene.glplot.gl"
    tab.figure("surface", f"{gl}.getExtension('WEBGL_lose_context').loseContext()")
    tab.page.wait_for_timeout(1500)
    assert not tab.figure("surface", f"{gl}.isContextLost()")
    assert blue_share(tab) == approx(before, rel=0.02)
    sweep_across(tab, "surface")
    assert head(tab, "surface").expected != place


def test_axes_stay_still_while_a_run_diverges(tab):
    def ranges():
        axes = "[plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range]"
        return [tab.figure(key, axes) for key in ("line", "contour", "cost")]

    tab.open("descent")
    before = ranges()
    assert "too large" in tab.type("alpha", 10).text(".thetas")
    assert ranges() == before


def test_without_webgl_the_surface_says_why(browser, server):
    page = browser.new_page()
    page.add_init_script(
        """const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind.includes("webgl") ? null : get.call(this, kind, ...rest);
        };"""
    )
    tab = Tab(page, server.url).open("descent")
    assert "needs WebGL" in tab.text("[data-panel=surface]")
    before = tab.pictures()
    tab.hold("Learning rate α", 0.2)
    assert [a != b for a, b in zip(before, tab.pictures(), strict=True)] == [True] * 3
    assert tab.faults == []
    page.close()


def test_dragging_the_scaling_gives_what_python_then_confirms(tab):
    tab.open("scaling").hold("Scaling", 0.2)
    during = tab.text(".verdict"), tab.text(".side table"), tab.value(ALPHA)
    tab.release()
    assert (tab.text(".verdict"), tab.text(".side table"), tab.value(ALPHA)) == during
    tab.type("μ₁", 1000).type("s₁", 2000)
    assert "(size − 1000) / 2000" in tab.text(".footer")
    assert tab.value("Scaling") == "typed"


def test_a_sound_button_plays_its_own_samples(tab):
    tab.page.add_init_script(
        """window.played = [];
        AudioBufferSourceNode.prototype.start = function () {
            played.push([...this.buffer.getChannelData(0)]);
        };"""
    )
    tab.open("kinds-of-learning")
    for name in ("source 1", "source 2", "mixed 1", "separated 1"):
        tab.click(f"▶ {name}")
    *sources, mixed, separated = np.array(tab.page.evaluate("played"))
    likeness = np.abs(np.corrcoef([mixed, separated], sources)[:2, 2:]).max(axis=1)
    assert likeness[0] < 0.95 and likeness[1] > 0.999
    assert 0.05 < np.abs(separated).max() <= 1


def test_a_png_of_a_turned_upright_surface_matches_the_screen(tab):
    def blue_centre(picture, scale):
        pixels = np.array(Image.open(picture).convert("RGB"), int)
        rows, columns = np.nonzero(pixels[..., 2] - pixels[..., 0] > 40)
        assert columns.min() > 0 and columns.max() < pixels.shape[1] - 1
        return np.array([columns.mean(), len(pixels) - rows.mean(), columns.std()]) / scale

    tab.open("local-minima")
    sweep_across(tab, "surface")
    tab.page.wait_for_timeout(500)
    area = tab.panel("surface").locator(".area")
    with tab.page.expect_download() as saved:
        tab.panel("surface").get_by_role("button", name="Save as PNG").click()
    on_screen = blue_centre(io.BytesIO(area.screenshot()), 1)
    assert blue_centre(saved.value.path(), 1600 / box_of(area)[2]) == approx(on_screen, abs=3)


def test_a_png_has_the_moving_marks(tab):
    tab.open("descent")
    with tab.page.expect_download() as saved:
        tab.panel("surface").get_by_role("button", name="Save as PNG").click()
    pixels = np.array(Image.open(saved.value.path()).convert("RGB"), int)
    assert pixels.shape[1] == 1600
    assert (np.abs(pixels - [0xA9, 0x52, 0]).sum(axis=-1) < 10).sum() > 2000
    assert (pixels[..., 2] - pixels[..., 0] > 40).mean() > 0.04  # the blue surface
