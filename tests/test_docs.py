import doctest
import re

import pytest

from benchmarks.harness import ROOT
from linreg_ui.data.built_in import built_in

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
    assert len(page["scene"](page["Settings"](), built_in()["houses"]).panels) == 2


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
