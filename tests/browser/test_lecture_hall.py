import re

import pytest

from benchmarks.harness import ROOT, box_of, slider
from linreg_ui.lecture import beats
from linreg_ui.topics import LESSONS, TOPICS

AXE = ROOT / "node_modules/axe-core/axe.min.js"
OUT_OF_SIGHT = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    const faults = main.scrollHeight > main.clientHeight + 1 ? ["the page scrolls"] : [];
    for (const node of document.querySelectorAll(".stage :is(.panel, .slider, .verdict)")) {
        const { bottom, right, height } = node.getBoundingClientRect();
        if (bottom > innerHeight || right > innerWidth) faults.push(node.textContent);
        if (node.matches(".panel:not(.card)") && height < 170) faults.push(node.textContent);
        const clipped = node.scrollHeight > node.clientHeight + 2;
        if (node.matches(".verdict") && clipped) faults.push("the verdict is clipped");
    }
    return faults;
}"""


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_every_topic_fits_a_projector(new_tab, size):
    tab = new_tab(*size)
    for topic in LESSONS:
        tab.open(f"{topic.path}?present=1")
        assert tab.page.evaluate(OUT_OF_SIGHT) == [], topic.path
        assert not tab.page.get_by_test_id("stSidebar").is_visible()


def test_a_clicker_walks_the_lecture(tab):
    tab.open("").click("Present").click("Start the guided lecture", "link")
    for number, beat in enumerate(beats(), 1):
        for answered in (False, True):
            words = beat.answer if answered else beat.question
            tab.page.get_by_text(max(re.split("{.*?}", words), key=len).strip()).wait_for()
            assert f"{number} / {len(beats())}" in tab.settle().text(".beat")
            assert tab.text("h1") == TOPICS[beat.page].title
            assert tab.page.evaluate(OUT_OF_SIGHT) == [], number
            premise = (beat.after if answered else beat.before).get("run_verdict")
            assert not premise or premise in tab.text(".verdict").lower()
            tab.page.keyboard.press("PageDown")
    tab.page.keyboard.press("PageUp")
    tab.page.get_by_role("link", name="Show the answer").wait_for()


def test_a_filled_screen_stays_live(tab):
    tab.open("descent").panel("contour").get_by_role("button", name="Fill the screen").click()
    assert box_of(tab.settle().panel("contour"))[2] > 900
    before = tab.pictures()[1]
    tab.hold("Learning rate α", 0.7)
    assert tab.pictures()[1] != before
    tab.release().page.keyboard.press("Escape")
    assert tab.panel("line").is_visible()


@pytest.mark.parametrize("size", [(390, 780), (768, 1024)])
def test_a_finger_moves_the_plot_and_not_the_page(new_tab, size):
    tab = new_tab(*size, has_touch=True, is_mobile=True, locale="zh-CN").open("descent")
    assert tab.text("h1") == "梯度下降"
    touch = tab.page.context.new_cdp_session(tab.page)
    for name in ("学习率 α", "迭代"):
        slider(tab.page, name).scroll_into_view_if_needed()
        left, top, width, height = where = box_of(slider(tab.page, name))
        _, plot_top, _, plot_height = box_of(tab.panel("line"))
        assert 0 <= plot_top < plot_top + plot_height <= top < size[1] - height
        before = tab.pictures()
        for kind, share, down in [("Start", 0.5, 0), ("Move", 0.4, -20), ("Move", 0.2, -50)]:
            points = [{"x": left + share * width, "y": top + height / 2 + down}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        assert tab.pictures() != before
        assert box_of(slider(tab.page, name)) == where
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (
        tab.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= size[0]
    )


def test_a_phone_turns_to_the_plot_that_a_slider_moves(new_tab):
    tab = new_tab(390, 780).open("scaling")
    assert not tab.panel("scaled").is_visible()
    tab.hold("Scaling", 0.3)
    assert tab.panel("scaled").is_visible()


@pytest.mark.skipif(not AXE.exists(), reason="axe comes with `npm ci`")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_tab, scheme):
    tab = new_tab(color_scheme=scheme)
    for address in [*TOPICS, "normal-equation?beat=21&answer=1"]:
        tab.open(address).page.add_script_tag(path=AXE)
        faults = tab.page.evaluate("axe.run('.stage').then((result) => result.violations)")
        serious = [f for f in faults if f["impact"] in ("serious", "critical")]
        assert [(f["id"], f["nodes"][0]["html"]) for f in serious] == [], address
        for summary in tab.page.locator("canvas.marks").all():
            assert ". " in summary.get_attribute("aria-label")


@pytest.mark.parametrize("path", [topic.path for topic in LESSONS])
def test_a_downloaded_view_works_from_disk(new_tab, tmp_path, path):
    online = new_tab().open(path)
    file = tmp_path / "view.html"
    file.write_bytes(online.download("Download this view"))
    assert file.stat().st_size <= 10_000_000
    tab = new_tab(url=file.as_uri(), offline=True).open("")
    assert tab.text(".verdict") == online.text(".verdict")
    for name in tab.page.locator(".slider label").all_inner_texts():
        before = tab.pictures(), tab.text()
        tab.hold(name, 0.3 if name != "Scaling" else 0.67)
        assert (tab.release().pictures(), tab.text()) != before, name
    if slider(tab.page, "Scaling").count():
        seen = set()
        for share in (0, 0.33, 0.67, 1):
            tab.hold("Scaling", share)
            seen.add(tab.release().text())
        assert len(seen) == 4
        tab.page.get_by_role("button", name="Play").click()
        before = tab.pictures()
        tab.page.wait_for_timeout(400)
        assert tab.pictures() != before
