"""What a panel draws when it is zoomed, turned, reused or saved."""

import io

import numpy as np
from PIL import Image
from pytest import approx

import linreg_core as lr
from benchmarks.harness import box_of, slider
from linreg_ui.data.built_in import csv
from tests.browser.driver import Tab

SIZE, PRICE = csv("houses")["size"], csv("houses")["price"]


def pixels_of(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"), int)


def blue(pixels):
    return pixels[..., 2] - pixels[..., 0] > 40


def surface_as_png(tab):
    with tab.page.expect_download() as saved:
        tab.panel("surface").get_by_role("button", name="Save as PNG").click()
    return saved.value.path().read_bytes()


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
        """The middle of the smallest contour, which Plotly drew."""
        left, top, width, height = box_of(tab.panel("contour").locator(".js-fill").last)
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
    tab.settle().type("Learning rate α", 0.9).type("Steps in all", 6000)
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
    pixels = pixels_of(picture)
    rows, columns = np.nonzero(np.abs(pixels - [255, 0, 255]).sum(axis=-1) < 90)
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == head(tab, "surface")


def blue_share(tab):
    return blue(pixels_of(tab.panel("surface").screenshot())).mean()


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


def test_axes_stay_still_during_a_drag_and_then_make_room_for_the_hops(tab):
    def ranges():
        axes = "[plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range]"
        return [tab.figure(key, axes) for key in ("line", "contour", "cost")]

    def labels(key):
        return {label["text"] for label in tab.drawn(key)["labels"]}

    before = tab.open("descent") and ranges()
    tab.hold("Learning rate α", 0.83)
    assert "Diverges" in tab.text(".headline")
    assert ranges() == before
    tab.release()
    assert all(a != b for a, b in zip(before, ranges(), strict=True))
    assert labels("contour") >= {"1", "2", "3", "start"}
    assert labels("line") >= {"step 1", "step 2", "step 3"}
    tab.type("Learning rate α", 0.3)
    assert ranges() == before


def test_without_webgl_the_surface_is_its_draft(browser, server):
    page = browser.new_page()
    page.add_init_script(
        """const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind.includes("webgl") ? null : get.call(this, kind, ...rest);
        };"""
    )
    tab = Tab(page, server.url).open("descent")
    assert blue_share(tab) > 0.03
    assert blue(pixels_of(surface_as_png(tab))).mean() > 0.03
    before = tab.pictures()
    tab.hold("Learning rate α", 0.2)
    assert [a != b for a, b in zip(before, tab.pictures(), strict=True)] == [True] * 4
    assert tab.faults == []
    page.close()


def test_a_png_of_a_turned_upright_surface_matches_the_screen(tab):
    def blue_centre(picture, scale):
        pixels = pixels_of(picture)
        rows, columns = np.nonzero(blue(pixels))
        assert columns.min() > 0 and columns.max() < pixels.shape[1] - 1
        return np.array([columns.mean(), len(pixels) - rows.mean(), columns.std()]) / scale

    tab.page.set_viewport_size({"width": 920, "height": 1200})
    tab.open("local-minima?show=surface")
    sweep_across(tab, "surface")
    tab.page.wait_for_timeout(500)
    area = tab.panel("surface").locator(".area")
    saved = surface_as_png(tab)
    on_screen = blue_centre(area.screenshot(), 1)
    assert blue_centre(saved, 1600 / box_of(area)[2]) == approx(on_screen, abs=3)


def test_a_png_has_the_moving_marks(tab):
    tab.open("descent")
    pixels = pixels_of(surface_as_png(tab))
    assert pixels.shape[1] == 1600
    assert (np.abs(pixels - [0xA9, 0x52, 0]).sum(axis=-1) < 10).sum() > 2000
    assert blue(pixels).mean() > 0.03  # the blue surface
