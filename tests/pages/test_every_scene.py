"""Every page, on every built-in and awkward table, under every scaling."""

import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

import linreg_core as lr
from linreg_core.scaling import SCALINGS
from linreg_ui.data.built_in import built_in
from linreg_ui.runs.recipe import Recipe
from linreg_ui.stage import Panel
from linreg_ui.stage.encode import Show, encode
from linreg_ui.stage.scene import parts
from pages.topics import START, SYLLABUS
from tests.ui.scenes import Reader, awkward_tables

VIEWS = [f"{path}?" for path in (topic.path for topic in (START, *SYLLABUS))] + [
    "cost?origin=1",
    "cost?equal=1",
    "descent?sequential=1&equal=1&start=3&start=-2&steps=1500&step=777",
    "learning-rate?minibatch=1&logy=1&pins=0.1",
    "learning-rate?epsilon=0.001&pins=0.1+zscore+1+2",
    "learning-rate?steps=1000000000",
    "scaling?follow=0&mu=1&mu=2&s=3&s=4&blend=3.5",
    "polynomial?degree=9",
    "polynomial?model=root",
    "polynomial?model=product",
    "normal-equation?part=twin",
    "normal-equation?part=few",
    "normal-equation?part=compare",
    "slope?step=3",
    "cost?twin=1",
]
TABLES = {key: table.columns for key, table in built_in().items()} | awkward_tables()
WITHOUT_DATA = ("kinds", "local", "normal-equation?part=compare")


def check(reader):
    scene = reader.scene
    if not scene.panels:
        assert re.search("√x needs x ≥ 0|x is 0 in every row|needs two columns", scene.notices[0])
        return
    encode([Show("", scene, {})])
    for panel in (p for p in scene.panels if isinstance(p, Panel)):
        layout = panel.figure["layout"]
        for name, axis in layout.get("scene", layout).items():
            if name.endswith("axis"):
                assert axis["range"][0] < axis["range"][1], (panel.key, name)
    said = reader.everything_said()
    if not re.search("Diverges|diverges", said):
        assert not re.search(r"\b(nan|inf)\b", said), said
        for mark in (
            m for key, p in reader.panels.items() if isinstance(p, Panel) for m in reader.marks(key)
        ):
            assert np.isfinite(reader(mark.points)).any()


def check_verdict(reader):
    recipe = reader.scene.recipe
    stops = reader.sliders["alpha"].stops if isinstance(recipe, Recipe) else ()
    for alpha in [*stops[::30], *stops[-1:]]:
        reader.values["alpha"] = alpha
        run = lr.gradient_descent(*recipe.rows(), alpha, recipe.steps, recipe.scaling, recipe.start)
        assert run.verdict[:7] in reader.everything_said().lower()
        assert run.verdict == "diverged" or reader.number("cost") == pytest.approx(
            run.cost, rel=1e-6
        )
        check(reader)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("view", [view for view in VIEWS if not view.startswith(WITHOUT_DATA)])
def test_no_table_breaks_a_page(view, name):
    for scaling in SCALINGS:
        reader = Reader(f"{view}&scaling={scaling}", TABLES[name])
        check(reader)
        if "?&" in f"{view}&":
            check_verdict(reader)
        if "alpha" not in reader.sliders:
            break


@pytest.mark.parametrize("view", VIEWS)
def test_figures_are_valid_plotly_and_scenes_are_small(view):
    reader = Reader(view)
    check(reader)
    for panel in (p for p in reader.scene.panels if isinstance(p, Panel)):
        go.Figure(_with_real_colors(panel.figure))
    assert len(encode([Show("", reader.scene, {})])) <= 400_000


def _with_real_colors(thing, key=""):
    if key == "colorscale":
        return "Blues"
    if isinstance(thing, dict):
        return {k: _with_real_colors(v, k) for k, v in thing.items()}
    if isinstance(thing, list):
        return [_with_real_colors(v) for v in thing]
    return "red" if key.endswith("color") else thing


def test_a_hundred_features():
    ticked = "&".join(f"features=f{j}" for j in range(100))
    for page in ("multivariate", "normal-equation"):
        reader = Reader(f"{page}?{ticked}", TABLES["wide"])
        check(reader)
        check_verdict(reader)


@pytest.mark.parametrize("view", VIEWS)
def test_a_topic_has_words_and_keeps_them_under_either_notation(view):
    reader = Reader(f"{view}&notation=wb")
    assert len(reader.text(reader.scene.intro)) > 80
    assert len(reader.scene.tasks) == 2 or "part=" in view
    labels = [reader.text(getattr(part, "label", "")) for part in reader.parts]
    axes = str([p.figure["layout"] for p in reader.scene.panels if isinstance(p, Panel)])
    assert not re.search(r"θ|\bh\b", " ".join([reader.everything_said(), *labels, axes]))


@pytest.mark.parametrize("view", VIEWS)
def test_hidden_answers_are_neither_said_nor_drawn(view):
    reader = Reader(f"{view}&hide=answers")
    scene = replace(reader.scene, intro="", tasks=[])
    reader.scene, labels = scene, [getattr(part, "label", "") for part in parts(scene.panels)]
    ticks = [tick.label for slider in reader.sliders.values() for tick in slider.ticks]
    said = " ".join([reader.everything_said(), *map(reader.text, [*labels, *ticks])])
    telling = "Converged|Diverges|Slow|Singular|Supervised|fastest|The minimum is|needs"
    assert not re.search(telling, said)
    assert not {"minimum", "limit", "global"} & {*map(reader.text, [*labels, *ticks])}


def test_building_scenes_loads_no_large_library():
    code = (
        "import sys; from tests.ui.scenes import Reader; from pages.topics import TOPICS;"
        "[Reader(path) for path in TOPICS];"
        "print({'pandas', 'pyarrow', 'streamlit', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
