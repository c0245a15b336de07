"""Each script is run, and must print what the screen shows."""

import contextvars
import csv
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from linreg_core import DataError, gradient_descent
from linreg_ui.data.dataset import Dataset
from linreg_ui.export import sheets
from linreg_ui.export.downloads import download, offers
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.settings import Address
from tests.programs import program
from tests.ui.scenes import Reader

AWKWARD = {
    'a"""\nraise SystemExit(1)\n%}\nexit(1)': np.array([1.0, 2, 4]),
    "=1+1": np.array([0.1] * 3),
    "y": np.array([-2.0, 3, 7]),
}


def saved(name, address, columns=None, source=""):
    """The file's name and content."""
    room, address = Room(), Address.read(address)
    if columns is not None:
        room.tables["t"] = Dataset("t", columns, source)
        address = address.changed({"data": "t"})

    def save():
        file = download(room, Visitor(), name, address, "")
        return file.name, b"".join(file.write())

    return contextvars.Context().run(save)


@pytest.fixture(params=["descent.py", "descent.m"])
def printed(request, tmp_path):
    """What the script for an address prints, as {name: numbers}."""
    in_python = request.param.endswith("py")
    command = [sys.executable] if in_python else [program("octave"), "--no-gui", "--quiet"]

    def run(address, columns=None, source=""):
        name, content = saved(request.param, address, columns, source)
        (tmp_path / name).write_bytes(content)
        lines = subprocess.check_output([*command, name], cwd=tmp_path, text=True).splitlines()
        return {words[0]: [*map(float, words[2:])] for words in map(str.split, lines)}

    return run


def on_screen(address, columns=None):
    reader = Reader(address, columns)
    run = reader.scene.recipe
    if "theta0" in reader.scene.numbers:
        return [reader.number(f"theta{j}") for j in range(len(run.names))]
    settings = run.alpha, run.step, run.scaling, run.start, int(run.ddof)
    return gradient_descent(*run.rows(), *settings).theta  # the closed form, which the page draws


@pytest.mark.parametrize(
    "address",
    [
        "descent?scaling=none&alpha=1e-7&steps=300",
        "descent?start=20&start=0.1&step=17",
        "multivariate?scaling=mean&features=size&features=age&features=floors",
        "polynomial?degree=3&ddof=1",
        "normal-equation?data=houses&features=size&features=age",
        "normal-equation?features=size&features=bedrooms&features=floors&features=age",
    ],
)
def test_a_script_prints_the_theta_on_screen(printed, address):
    assert printed(address)["theta"] == approx(on_screen(address), rel=1e-6)


@pytest.mark.parametrize("address", ["descent?step=9", "normal-equation?features=size"])
def test_a_script_follows_the_notation(printed, address):
    in_wb = printed(f"{address}&notation=wb")
    assert in_wb["b"] + in_wb["w"] == approx(on_screen(address), rel=1e-6)
    for name in ("descent.py", "descent.m"):
        assert b"theta" not in saved(name, f"{address}&notation=wb")[1]


@pytest.mark.parametrize("page", ["multivariate", "normal-equation"])
@pytest.mark.parametrize("rows", [1, 3])
def test_a_script_survives_names_a_constant_column_and_one_row(printed, page, rows):
    columns = {name: column[:rows] for name, column in AWKWARD.items()}
    theta = printed(page, columns, "from\nexit(1)\rexit(1)")["theta"]
    assert theta == approx(on_screen(page, columns), rel=1e-6, abs=1e-12)


def test_the_run_has_every_step_unless_it_is_very_long():
    run = pd.read_csv(io.BytesIO(saved("run.csv", "descent?steps=70000&alpha=0.0001")[1]))
    assert list(run.step) == list(range(70_001))
    assert list(run.iloc[17][["theta0", "theta1"]]) == approx(
        on_screen("descent?alpha=0.0001&step=17"), rel=1e-6
    )
    long = pd.read_csv(io.BytesIO(saved("run.csv", "descent?steps=1e9&notation=wb")[1]))
    assert (len(long), long.step.max(), list(long)) == (2000, 10**9, ["step", "b", "w", "J"])


def test_files_are_named_after_their_topic_and_credit_their_data():
    names = ["table.csv", "run.csv", "descent.py", "descent.m"]
    files = dict(saved(name, "learning-rate?data=cars") for name in names)
    table, _run, *scripts = files.values()
    assert list(files) == [
        "learning-rate-table-Quinlan1993-CC-BY-4.0.csv",
        "learning-rate-run.csv",
        "learning_rate.py",
        "learning_rate.m",
    ]
    assert all(b"CC BY 4.0" in content for content in scripts)
    rows, frame = (
        np.loadtxt(io.BytesIO(table), delimiter=",", skiprows=1),
        pd.read_csv(io.BytesIO(table)),
    )
    assert (rows.shape, frame.columns[-1]) == ((392, 6), "mpg")
    assert rows == approx(frame.to_numpy())


@pytest.mark.parametrize("repeats", [1, 40_000], ids=["by Python", "by Arrow"])
def test_no_cell_of_a_table_is_a_formula(repeats):
    texts = np.array(["@SUM(A1)", ' -2+"3",\n', ""], np.dtypes.StringDType())
    table = {"=1+1": np.array([-1.5, 1 / 3, np.nan]), "面积": texts}
    content = b"".join(sheets.table_csv({k: np.tile(v, repeats) for k, v in table.items()}))
    rows = [["-1.5", "'@SUM(A1)"], ["0.3333333333333333", '\' -2+"3",\n'], ["", ""]]
    found = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert found == [["'=1+1", "面积"], *rows * repeats]


def test_a_student_in_a_class_cannot_download_a_beat_of_the_lesson():
    def name(room):
        file = download(room, Visitor(), "linreg-lab.html", Address.read("?beat=3&answer=1"), "")
        return file.name

    assert contextvars.Context().run(name, Room()) != "linreg-lab.html"  # the beat's own topic
    assert contextvars.Context().run(name, Room(trusts=lambda _visitor: False)) == "linreg-lab.html"


def test_a_view_offers_only_what_it_can_make():
    def names(address):
        page = Reader(address).page
        return [link.split("/")[-1].split("?")[0] for link, _ in offers(page.topic, page.scene)]

    assert names("normal-equation") == ["linreg-lab.html", "table.csv", "descent.py", "descent.m"]
    assert names("local-minima") == ["linreg-lab.html"]
    with pytest.raises(DataError, match="no such download"):
        saved("run.csv", "normal-equation")
    with pytest.raises(DataError, match="no table called “gone”"):
        saved("table.csv", "descent?data=gone")
