"""The static site, under a sub-path of a file server that sends no special headers."""

import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, box_of, follow_link
from benchmarks.site import WATCH, serve_files, wait_until_kept
from pages.topics import SYLLABUS
from tests.browser.driver import Tab, numbers
from tests.programs import program

UNDER = "courses/ml%20101/"
LESSON = """format = 1
title = "Week one"

[[beat]]
page = "hypothesis"
view = "data=marks"
question = "Which line fits our marks?"
"""
# None of these is built ahead, so the worker's Python must answer.
ADDRESSES = [
    *(f"{topic.path}?data=cars&notation=wb" for topic in SYLLABUS),
    "descent?data=generated&m=300&outliers=4&seed=9&scaling=none&lang=zh",
    "practice?set=987654321&q=17&shown=1",
    "check?data=three-points&alpha=0.1&steps=1&theta=0.2+0.42667",
    "data?data=engel&show=headline&show=grid",
    "?beat=5&answer=1",
]


def build(folder, *options):
    command = [sys.executable, "-m", "linreg_ui.host.command", "--site", folder, *options]
    return subprocess.check_output(command, cwd=ROOT, text=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    program("npm", "npm")
    root = tmp_path_factory.mktemp("www")
    build(root / "courses" / "ml 101")
    return root


@pytest.fixture(scope="module")
def site(built):
    with serve_files(built) as url:
        yield url + UNDER


def visit(browser, url):
    tab = Tab(browser.new_page(viewport={"width": 1280, "height": 720}), url)
    tab.page.add_init_script(WATCH)
    return tab


@pytest.fixture(scope="module")
def running(browser, site):
    """One tab with Python up, since that takes seconds."""
    tab = visit(browser, site).open("")
    tab.page.evaluate("pythonIsUp")
    yield tab
    tab.page.close()
    assert tab.faults == []


def go(tab, address):
    follow_link(tab.page, tab.url + address)
    return tab.settle()


def test_each_pages_numbers_equal_the_servers(running, tab):
    tab.open("")
    for address in ADDRESSES:
        ours, theirs = (
            go(one, address).text(":is(.banner, .headline, .panels, .side, .footer)")
            for one in (running, tab)
        )
        assert numbers(ours) == numbers(theirs), address
        assert numbers(ours), address


def test_downloads_embedding_and_what_stays_with_the_installed_app(running, tab):
    address = "descent?data=engel&show=line"
    script = go(running, address).download("A NumPy script for this run")
    assert numbers(script.decode()) == pytest.approx(
        numbers(tab.open(address).download("A NumPy script for this run").decode())
    )
    running.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    running.menu("share").get_by_role("button", name="Copy embed code").click()
    code = running.page.evaluate("navigator.clipboard.readText()")
    assert f'src="{running.url}descent/?data=engel&amp;show=line"' in code
    assert "needs the installed app" in running.text("[data-menu=share]")
    running.page.keyboard.press("Escape")
    assert "installed app" in go(running, "data").text(".screen > :not(header)")


def test_the_offline_file_can_be_downloaded(running, new_tab, tmp_path):
    said = go(running, "hypothesis?data=cars").text(".headline")
    (tmp_path / "view.html").write_bytes(running.download("Download this view"))
    assert new_tab(url=tmp_path.as_uri()).open("/view.html").text(".headline") == said


def test_an_added_point_outlasts_a_reload(running):
    go(running, "data?data=three-points")
    left, top, width, height = box_of(running.panel("edit").locator("canvas.marks"))
    running.page.mouse.click(left + 0.3 * width, top + 0.2 * height)
    expect(running.page.locator(".headline")).to_contain_text("m = 4")
    said = running.settle().text(".headline")
    running.page.reload()
    assert running.settle().text(".headline") == said


def test_a_failed_start_says_so_and_is_tried_again(new_tab, site):
    tab = new_tab(url=site, service_workers="block")
    tab.page.context.route("**/numpy-tar.*", lambda route: route.abort(), times=1)
    tab.page.goto(f"{site}hypothesis?data=cars&hide=answers")
    expect(tab.page.locator("#status")).to_contain_text("Python could not start", timeout=30_000)
    assert tab.page.locator("[data-panel]").count() == 0  # the view at hand has the answers in it
    assert "power (hp)" in tab.settle().page.locator(".panels").text_content()
    tab.faults.clear()


def test_first_views_are_live_before_python_and_a_waiting_control_loses_nothing(new_tab, site):
    tab, held = new_tab(url=site, locale="zh-CN", service_workers="block"), []
    tab.page.context.route("**/pyodide-asm-wasm.*", lambda route: held.append(route))
    tab.page.add_init_script(WATCH)
    plotly = []
    tab.page.route("**/lab/plotly.*", lambda route: plotly.append(route))
    with tab.page.expect_request("**/lab/plotly.*"):
        tab.page.goto(site)
    assert tab.page.evaluate("firstPicture")[1] < 550_000
    tab.page.wait_for_timeout(100)
    plotly[0].continue_()
    tab.settle()
    assert tab.page.locator("html").get_attribute("lang") == "zh"
    assert go(tab, "?beat=4&lang=en").text(".banner")
    assert len(tab.query) > 2  # the beat's view is filled in

    before = go(tab, "descent/?lang=en&show=line&show=alpha&show=scaling&show=headline").pictures()
    tab.hold("Scaling", 1)
    assert "z-score" in tab.release().text(".headline")
    tab.hold("Learning rate α", 0.1)
    assert tab.release().pictures() != before

    tab.menu("data").get_by_role("combobox", name="Table").select_option(label="Auto MPG")
    expect(tab.page.locator(".stage.waiting")).to_be_visible()
    expect(tab.page.locator("#status")).to_contain_text("Python, which is starting")
    held[0].continue_()
    tab.settle()
    assert (tab.query["data"], tab.query["scaling"]) == (["cars"], ["zscore"])
    assert "power (hp)" in tab.panel("line").text_content()
    expect(tab.page.locator("#status")).to_be_hidden()


def kept_files(tab):
    return tab.page.evaluate(
        """async () => {
            const [name] = await caches.keys();
            return (await (await caches.open(name)).keys()).map(({ url }) => url);
        }"""
    )


def test_a_new_build_replaces_the_old_and_then_works_with_no_server(browser, built, tmp_path):
    folder = shutil.copytree(built / "courses" / "ml 101", tmp_path / "www" / "lab")
    (tmp_path / "marks.csv").write_text("hours,mark\n1,52\n2,57\n3,66\n4,71\n")
    (tmp_path / "week.toml").write_text(LESSON)
    with serve_files(tmp_path / "www") as url:
        tab = visit(browser, f"{url}lab/").open("")
        wait_until_kept(tab.page)
        old = kept_files(tab)
        tab.page.add_init_script(
            "navigator.serviceWorker.oncontrollerchange = () => window.replaced = true"
        )
        said = build(folder, "--data", tmp_path / "marks.csv", "--lesson", tmp_path / "week.toml")
        assert "marks: 4 rows of hours, mark" in said
        assert "our marks" in tab.open("?beat=1").text(".banner")
        tab.page.wait_for_function(
            "window.replaced && navigator.serviceWorker.controller.state === 'activated'"
        )
        new = kept_files(tab)
        assert set(old) - set(new)
        assert all((tmp_path / "www" / urlsplit(file).path[1:]).exists() for file in new)

    assert tab.faults == []
    tab.open("descent?data=marks&show=theta-table")
    assert [row[-1] for row in tab.thetas()] == pytest.approx([45, 6.6, 0.4])  # θ₀, θ₁ and J
    tab.page.close()
