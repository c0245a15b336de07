"""Small files with one habit each of real homework, and the line that each should give."""

import json
from pathlib import Path

import numpy as np
import pytest

from linreg_tables import read_table

FOLDER = Path(__file__).with_name("awkward")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
# Where the file gives a description in place of a name.
NAMES = {
    "comment-words-as-names.txt": ("column 2", "column 3"),
    "date-x.csv": ("date (as year)", "y"),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_default_columns_give_the_right_line(name):
    expected = EXPECTED[name]
    source = [FOLDER / name, FOLDER / "pair-y.dat"] if name == "pair-x.dat" else FOLDER / name
    table = read_table(source, **expected.get("options", {}))
    names = NAMES.get(name, (expected["x"], expected["y"]))
    if "options" not in expected:  # That file has two good features.
        assert table.default_columns == names
    assert table.reading.sheet == expected.get("sheet", table.reading.sheet)
    assert len(table.frame) == expected.get("rows", len(table.frame))
    x, y = table.frame[list(names)].dropna().to_numpy().T
    if name == "date-x.csv":
        x = (x - 2020) * 365.25
    assert len(x) == expected["usable_rows"]
    assert np.polyfit(x, y, 1) == pytest.approx([expected["slope"], expected["intercept"]])
