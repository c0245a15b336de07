"""A seeded share of page × table × scaling, drawn for real. LINREG_CROSSINGS sets how many."""

import itertools
import os
import random
import re

import pandas as pd

from benchmarks.harness import follow_link, serve, slider
from linreg_core.scaling import SCALINGS
from linreg_ui.data.built_in import built_in
from tests.pages.test_every_scene import VIEWS, WITHOUT_DATA
from tests.ui.scenes import awkward_tables

BLANK_PANELS = """() => [...document.querySelectorAll(".panel:not(.card)")].filter((panel) => {
    const { width, height } = panel.querySelector("canvas.marks");
    const pen = panel.querySelector("canvas.marks").getContext("2d");
    const marked = pen.getImageData(0, 0, width, height).data.some(Boolean);
    const traced = panel.querySelector(".point, .js-line");
    return !panel.querySelector(".main-svg") || !(marked || traced);
}).map((panel) => panel.dataset.panel)"""


def test_no_crossing_shows_nan_a_blank_panel_or_an_error(new_tab, tmp_path):
    options = []
    tables = {name: table for name, table in awkward_tables().items() if len(table) > 1}
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(tmp_path / f"{name}.csv", index=False)
        options += ["--data", str(tmp_path / f"{name}.csv")]
    views = [view for view in VIEWS if not view.startswith(WITHOUT_DATA)]
    crossings = list(itertools.product(views, [*tables, *built_in()], SCALINGS))
    chosen = random.Random(0).sample(crossings, int(os.environ.get("LINREG_CROSSINGS", 30)))
    with serve(options=options) as server:
        tab = new_tab(url=server.url).open("")
        for view, data, scaling in sorted(chosen):
            address = f"/{view}&data={data}&scaling={scaling}"
            follow_link(tab.page, address)
            tab.settle()
            assert tab.page.evaluate(BLANK_PANELS) == [], address
            alpha = slider(tab.page, "Learning rate α")
            for key in ("End", "Home") if alpha.count() else ("",):
                if key:
                    alpha.press(key)
                said = tab.settle().page.locator(".stage").text_content()
                assert not re.search("NaN|undefined|Infinity|fault of its own", said), address
                assert key == "End" or "too large" not in said or "iverge" in said, address
            assert tab.faults == [], address
        tab.page.goto("about:blank")
