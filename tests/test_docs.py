import doctest
import re

import pytest

from benchmarks.harness import ROOT
from linreg_ui.data.built_in import built_in
from linreg_ui.lecture import beats
from linreg_ui.state import ENTRIES, View

DOCS = ROOT / "docs"


def test_the_api_examples():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert result.failed == 0


def test_the_example_topic_builds_a_scene():
    page = {}
    exec(
        re.search("```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.S)[1],
        page,
    )
    assert len(page["scene"](View(), built_in()["houses"]).panels) == 2


def test_the_teachers_page_lists_every_name_and_beat():
    text = (DOCS / "teaching.md").read_text("utf-8")
    assert {name for name in ENTRIES if f"`{name}`" not in text} == {"to"}  # never in a link
    assert f"{len(beats())} beats" in text


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
