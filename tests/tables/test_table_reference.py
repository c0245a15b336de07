import json

import numpy as np
import pytest

from linreg_tables import read_table


def test_real_uploads_give_their_rows_and_line(reference):
    uploads = json.loads((reference / "uploads/expected.json").read_text(encoding="utf-8"))
    assert len(uploads) == 10
    for name, expected in uploads.items():
        frame = read_table(reference / "uploads" / name).frame
        x, y = frame.iloc[:, [expected["x_index"], expected["y_index"]]].dropna().to_numpy().T
        assert len(x) == expected["usable_rows"], name
        line = [expected["slope"], expected["intercept"]]
        assert np.polyfit(x, y, 1) == pytest.approx(line, rel=1e-9), name


def test_the_course_file(reference):
    path = reference / "course/ex1data1.txt"
    table = read_table(path)
    np.testing.assert_array_equal(table.frame, np.loadtxt(path, delimiter=","))
    assert (list(table.frame), table.notes) == (["column 1", "column 2"], ())
