import pytest

from benchmarks.harness import ROOT, box_of, follow_link, slider
from pages.topics import SYLLABUS, TOPICS

AXE = ROOT / "node_modules/axe-core/axe.min.js"
OUT_OF_SIGHT = """() => {
    const main = document.documentElement;
    const faults = main.scrollHeight > main.clientHeight + 1 ? ["the page scrolls"] : [];
    for (const node of document.querySelectorAll(".stage :is(.panel, .slider, .headline)")) {
        const { bottom, right, height } = node.getBoundingClientRect();
        if (bottom > innerHeight || right > innerWidth) faults.push(node.textContent);
        if (node.matches(".panel:not(.card)") && height < 170) faults.push(node.textContent);
        const clipped = node.scrollHeight > node.clientHeight + 2;
        if (node.matches(".headline") && clipped) faults.push("the headline is clipped");
    }
    return faults;
}"""


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_every_topic_fits_a_projector(new_tab, size):
    tab = new_tab(*size).open("?present=1")
    for topic in SYLLABUS:
        assert tab.go(topic.title).page.evaluate(OUT_OF_SIGHT) == [], topic.path


def test_a_filled_screen_stays_live(tab):
    tab.open("descent").panel("contour").get_by_role("button", name="Fill the screen").click()
    assert box_of(tab.settle().panel("contour"))[2] > 900
    before = tab.pictures()
    tab.hold("Learning rate α", 0.7)
    assert tab.pictures() != before
    tab.release().page.keyboard.press("Escape")
    assert tab.panel("line").is_visible()


@pytest.mark.parametrize("size", [(390, 780), (768, 1024)])
def test_a_finger_moves_the_plot_and_not_the_page(new_tab, size):
    tab = new_tab(*size, has_touch=True, is_mobile=True, locale="zh-CN").open("descent")
    assert tab.text("h1") == "梯度下降"
    touch = tab.page.context.new_cdp_session(tab.page)
    for name in ("学习率 α", "第几步"):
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
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_a_phone_turns_to_the_plot_that_a_slider_moves(new_tab):
    tab = new_tab(390, 780).open("kinds-of-learning")
    assert not tab.panel("clusters").is_visible()
    tab.hold("Round of k-means", 0.3)
    assert tab.panel("clusters").is_visible()


@pytest.mark.skipif(not AXE.exists(), reason="axe comes with `npm ci`")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_tab, scheme):
    tab = new_tab(color_scheme=scheme).open("")
    tab.page.add_script_tag(path=AXE)
    for address in [*TOPICS, "lesson", "?beat=1", "?beat=21&answer=1"]:
        follow_link(tab.page, tab.url + address)
        tab.settle().page.wait_for_timeout(200)
        faults = tab.page.evaluate("axe.run('.stage').then((result) => result.violations)")
        serious = [f for f in faults if f["impact"] in ("serious", "critical")]
        assert [(f["id"], f["nodes"][0]["html"]) for f in serious] == [], address
        for summary in tab.page.locator("canvas.marks").all():
            assert ". " in summary.get_attribute("aria-label")
