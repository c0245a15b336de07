"""Every page, on every built-in and awkward table, under every scaling."""

import re

import numpy as np
import plotly.graph_objects as go
import pytest

import linreg_core as lr
from linreg_core.scaling import SCALINGS
from linreg_ui.data.built_in import built_in
from linreg_ui.stage import Mark, Panel
from linreg_ui.stage.chrome import chrome
from linreg_ui.stage.encode import encode
from linreg_ui.topics import TOPICS
from tests.ui.scenes import Reader, awkward_tables

VIEWS = [f"{path}?" for path in TOPICS] + [
    "cost?origin=1",
    "cost?equal=1",
    "descent?sequential=1&equal=1&start=3&start=-2&steps=1500&step=777",
    "learning-rate?minibatch=1&logy=1&pins=0.1",
    "learning-rate?steps=1000000000",
    "scaling?follow=0&mu=1&mu=2&s=3&s=4&blend=3.5",
    "polynomial?degree=9",
    "polynomial?model=root",
    "polynomial?model=product",
    "normal-equation?part=twin",
    "normal-equation?part=few",
    "normal-equation?part=compare",
    "data?to=1&to=2",
]
TABLES = {key: table.frame for key, table in built_in().items()} | awkward_tables()
WITHOUT_DATA = ("kinds", "local", "normal-equation?part=compare")


def check(reader):
    scene = reader.scene
    if not scene.panels:
        assert "√x needs x ≥ 0" in scene.notices[0]
        return
    encode(scene, chrome([], False))
    for panel in (p for p in scene.panels if isinstance(p, Panel)):
        layout = panel.figure["layout"]
        for name, axis in layout.get("scene", layout).items():
            if name.endswith("axis"):
                assert axis["range"][0] < axis["range"][1], (panel.key, name)
    said = reader.everything_said()
    if not re.search("Diverged|diverges", said):
        assert not re.search(r"\b(nan|inf)\b", said), said
        for mark in (m for m in reader.parts if isinstance(m, Mark)):
            assert np.isfinite(reader(mark.points)).any()


def check_verdict(reader):
    recipe = reader.scene.recipe
    for alpha in np.array(reader.sliders["alpha"].stops)[[0, 40, 90, 100, -1]] if recipe else ():
        reader.values["alpha"] = alpha
        run = lr.gradient_descent(*recipe.rows(), alpha, recipe.steps, recipe.scaling, recipe.start)
        assert run.verdict in reader.text(reader.scene.verdict).lower()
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
    assert len(encode(reader.scene, chrome([], False))) <= 400_000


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
