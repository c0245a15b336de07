import pytest

from linreg_core.messages import DataError
from linreg_tables import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, read_table


def test_the_largest_tables_are_read():
    assert read_table(b"x,y\n" + b"1,2\n" * MAX_ROWS).frame.shape == (MAX_ROWS, 2)
    assert read_table((b"1," * MAX_COLUMNS + b"\n") * 3).frame.shape == (3, MAX_COLUMNS)


def test_bare_separators_at_the_end_are_not_rows():
    assert read_table(b"x,y\n1,2\n" + b",\n" * 2 * MAX_ROWS).frame.shape == (1, 2)


@pytest.mark.parametrize(
    ("piece", "copies", "end", "cause"),
    [
        (b"1", MAX_BYTES + 1, b"", "50 MB"),
        (b"1,2\n", MAX_ROWS + 1, b"", "1,000,000 rows"),
        (b"1,2\n", 3 * MAX_ROWS, b"", "1,000,000 rows"),
        (b"1,", MAX_COLUMNS, b"1", "500 columns"),
        (b"1,", 2_000_000, b"1", "too long"),
        (b"1,2\n", 60_000, b"1," * MAX_COLUMNS, "cells"),
    ],
    ids=["bytes", "one row over", "rows", "columns", "line", "cells"],
)
def test_past_a_limit(piece, copies, end, cause):
    with pytest.raises(DataError, match=cause):
        read_table(piece * copies + end)
