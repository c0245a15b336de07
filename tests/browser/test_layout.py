"""Labels clear of each other, and nothing clipped, on the screens that a class has."""

from itertools import combinations

import pytest

from benchmarks.harness import follow_link
from linreg_ui.lessons import lecture
from pages.topics import START, SYLLABUS
from tests.ui.scenes import beat_addresses

VIEWS = [topic.path for topic in (START, *SYLLABUS)] + [
    "descent?alpha=2",
    "slope?alpha=0.38&step=4",
    "learning-rate?epsilon=0.001&pins=0.1&pins=0.3",
    "scaling?blend=3",
    "polynomial?degree=8",
    "normal-equation?part=twin",
    "normal-equation?part=compare",
]
CLIPPED = """() => [...document.querySelectorAll(".headline, td, .formula, .one-line, .side, html")]
    .filter((node) => node.checkVisibility())
    .filter((node) => node.scrollWidth > node.clientWidth + 1 ||
        (node.matches(".headline") && node.scrollHeight > node.clientHeight + 1))
    .map((node) => node.innerText.slice(0, 60))"""
AREAS = """() => [...document.querySelectorAll(".area")]
    .filter((node) => node.checkVisibility()).map((node) => node.clientHeight)"""


def views(tab, addresses=VIEWS):
    tab.open("")
    for view in addresses:
        follow_link(tab.page, tab.url + view)
        yield view, tab.settle()


def faults_of(labels, dots):
    def overlap(a, b):
        return all(
            a[at] + a[size] > b[at] + 1 and b[at] + b[size] > a[at] + 1 for at, size in SIDES
        )

    points = [
        {"x": x - r, "y": y - r, "wide": 2 * r, "tall": 2 * r, "text": "dot"}
        for x, y, r, *_ in dots
        if r > 4
    ]
    pairs = [*combinations(labels, 2), *((a, b) for a in labels for b in points)]
    return [(a["text"], b["text"]) for a, b in pairs if overlap(a, b)]


LABELS_AND_ARCS = """(areas) => areas.map((area) => {
    const layers = [...area.querySelectorAll(".marks, .still:not([hidden])")];
    return ["labels", "arc"].map((kind) => layers.flatMap(({ drawn }) => drawn[kind] ?? []));
})"""
SIDES = [("x", "wide"), ("y", "tall")]


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_no_label_lies_on_another_or_on_a_point(new_tab, locale):
    found = []
    for view, tab in views(new_tab(locale=locale), [*VIEWS, *map(str, beat_addresses(lecture()))]):
        for labels, arcs in tab.page.locator(".area").evaluate_all(LABELS_AND_ARCS):
            found += [(view, *pair) for pair in faults_of(labels, arcs)]
        found += [(view, text) for text in tab.page.evaluate(CLIPPED)]
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("size", [(1024, 768), (844, 390), (760, 480), (390, 844)])
def test_nothing_is_clipped_and_plots_have_room(new_tab, size):
    found = []
    for view, tab in views(new_tab(*size)):
        found += [(view, text) for text in tab.page.evaluate(CLIPPED)]
        found += [(view, height) for height in tab.page.evaluate(AREAS) if height < 150]
    assert not found, "\n".join(map(str, found))


def test_on_a_phone_a_topic_opens_at_its_top_with_the_menu_shut(new_tab):
    tab = new_tab(390, 700, has_touch=True, is_mobile=True).open("")
    tab.page.get_by_role("link", name="Start learning").tap()
    assert tab.settle().page.evaluate("scrollY") == 0
    tab.go("Feature scaling")
    assert tab.page.locator("details[open]").count() == 0
    assert tab.panel("scaled").is_visible()


def test_a_term_explains_itself_and_a_task_ticks_itself_off(tab):
    tab.open("descent").page.locator(".intro dfn", has_text="α").hover()
    assert "learning rate" in tab.page.get_by_role("tooltip").inner_text()
    assert tab.page.locator(".task.done").count() == 0
    tab.type("Learning rate α", 2).page.reload()
    assert "diverge" in tab.settle().type("Learning rate α", 0.1).text(".task.done")
