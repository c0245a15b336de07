import csv
import io
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from linreg_ui.downloads.scripts import numpy_script, octave_script
from linreg_ui.downloads.sheets import run_csv, table_csv
from tests.ui.scenes import Reader

RUNS = [
    "descent?scaling=none&alpha=1e-7&steps=300",
    "descent?start=20&start=0.1&step=17",
    "multivariate?scaling=mean&features=size&features=age&features=floors",
    "polynomial?degree=3&ddof=1",
]
HOSTILE = pd.DataFrame(
    {'a"""\nraise SystemExit(1)\n%}\nexit(1)': [1.0, 2, 4], "=1+1": [0.1] * 3, "y": [-2.0, 3, 7]}
)


@pytest.fixture(params=["numpy", "octave"])
def theta_from_script(request, tmp_path):
    if request.param == "octave" and not shutil.which("octave"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Octave is not on PATH")
    write, command = {
        "numpy": (numpy_script, [sys.executable, "descent.py"]),
        "octave": (octave_script, ["octave", "--no-gui", "--quiet", "descent.m"]),
    }[request.param]

    def run(recipe):
        (tmp_path / command[-1]).write_bytes(write(recipe))
        printed = subprocess.check_output(command, cwd=tmp_path, text=True)
        return [float(word) for word in printed.splitlines()[0].split()[2:]]

    return run


def core_theta(recipe):
    settings = recipe.alpha, recipe.step, recipe.scaling, recipe.start, int(recipe.ddof)
    return lr.gradient_descent(*recipe.rows(), *settings).theta


@pytest.mark.parametrize("address", RUNS)
def test_scripts_reproduce_the_run(theta_from_script, address):
    recipe = Reader(address).scene.recipe
    assert theta_from_script(recipe) == approx(core_theta(recipe), rel=1e-8)


@pytest.mark.parametrize("rows", [1, 3])
def test_scripts_survive_names_a_constant_column_and_one_row(theta_from_script, rows):
    recipe = Reader("multivariate", HOSTILE[:rows]).scene.recipe
    assert theta_from_script(recipe) == approx(core_theta(recipe), rel=1e-8)


def test_the_run_has_every_step_unless_it_is_very_long():
    recipe = Reader("descent").scene.recipe
    run = pd.read_csv(io.BytesIO(run_csv(recipe)))
    assert list(run.step) == list(range(401))
    assert list(run.iloc[-1][["theta0", "theta1"]]) == approx(core_theta(recipe))
    long = pd.read_csv(io.BytesIO(run_csv(Reader("descent?steps=1e9").scene.recipe)))
    assert (len(long), long.step.max()) == (2000, 10**9)


def test_no_cell_of_a_download_is_a_formula():
    frame = pd.DataFrame({"=1+1": [-1.5, 1 / 3, None], "面积": ["@SUM(A1)", " -2+3", None]})
    assert list(csv.reader(table_csv(frame).decode("utf-8-sig").splitlines())) == [
        ["'=1+1", "面积"],
        ["-1.5", "'@SUM(A1)"],
        ["0.3333333333333333", "' -2+3"],
        ["", ""],
    ]
