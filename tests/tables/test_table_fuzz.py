import contextlib
import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linreg_core.messages import DataError, Message
from linreg_tables import SEPARATORS, read_table

PIECES = [*',,;\t| \n\n\n\r"#%$-.(0112x，\0\x02', "1,234", "2.5", "NA", "Total", "kg", "sep=;\n"]
PIECES += ["-999", "2020", "2021-03-04", "x,y\n", "1,2\n", "[[", "]]", " y "]
table_like = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)
options = st.fixed_dictionaries(
    {},
    optional={
        "separator": st.sampled_from(SEPARATORS),
        "decimal": st.sampled_from(".,"),
        "header": st.booleans(),
        "skip": st.integers(0, 3),
        "keep_totals": st.booleans(),
        "transpose": st.booleans(),
    },
)


@given(
    st.binary() | (st.text() | table_like).map(io.StringIO) | table_like.map(str.encode), options
)
def test_anything_gives_a_table_or_a_data_error(source, options):
    try:
        table = read_table(source, **options)
    except DataError:
        return
    frame = table.frame
    assert len(frame) and frame.columns.is_unique and all(frame.columns)
    assert set(frame.dtypes.astype(str)) <= {"float64", "str"}
    assert not np.isinf(frame.select_dtypes("number")).any(axis=None)
    assert all(isinstance(note, Message) for note in table.notes)
    with contextlib.suppress(DataError):
        x, y = table.default_columns
        assert x != y and frame[x].count() and frame[y].count()
        assert table.feature_columns[0] == x and y not in table.feature_columns


@given(
    rows=st.integers(2, 5).flatmap(
        lambda width: st.lists(
            st.lists(
                st.floats(allow_nan=False, allow_infinity=False), min_size=width, max_size=width
            ),
            min_size=2,
            max_size=8,
        )
    ),
    separator=st.sampled_from(SEPARATORS),
    decimal=st.sampled_from(".,"),
    spelling=st.sampled_from(["{!r}", "{:.17e}", "{:,}", "€{!r}"]),
    header=st.booleans(),
    title=st.sampled_from(["", "Results\n\n", "# by hand, in 2024: 3 runs\n\n"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_table_in_any_style_reads_back(
    rows, separator, decimal, spelling, header, title, line_end, quoting, encoding
):
    rows = [[0.5] * len(rows[0]), *rows]  # No column is ambiguous.
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator="\n", quoting=quoting)
    names = [f"{'größe' if header else 'column'} {i + 1}" for i in range(len(rows[0]))]
    if header:
        writer.writerow(names)
    writer.writerows([spelling.format(value).translate(marks) for value in row] for row in rows)
    content = (title + file.getvalue()).replace("\n", line_end).encode(encoding)
    table = read_table(content, keep_totals=True, keep_codes=True)
    assert list(table.frame) == names
    assert table.frame.to_numpy().tolist() == rows
