"""One table from two files: x in the first, y in the second."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

import pandas as pd

from linreg_core.messages import DataError, Message

from .choice import rank_features
from .limits import check_shape
from .names import unique_names
from .source import Source
from .table import Table


def read_pair(
    sources: Sequence[Source], read: Callable[[Source], Table], report: Callable[[float], object]
) -> Table:
    if len(sources) != 2:
        raise DataError("Give one file, or two: x in the first and y in the second.")
    files = [_file_name(source) or axis for source, axis in zip(sources, "xy", strict=True)]
    first = read(sources[0])
    report(0.5)
    second = read(sources[1])
    if len(first.frame) != len(second.frame):
        raise DataError(
            "“{x}” has {x_rows:,} rows and “{y}” has {y_rows:,}. Each x needs its own y.",
            x=files[0],
            y=files[1],
            x_rows=len(first.frame),
            y_rows=len(second.frame),
        )
    outcomes = [n for n in second.frame.select_dtypes("number") if n not in second.index_columns]
    if len(outcomes) != 1:
        raise DataError("The second file, “{y}”, must have one column of numbers: y.", y=files[1])
    frame = pd.concat([first.frame, second.frame[outcomes]], axis=1)
    check_shape(*frame.shape)
    x_names = [str(name) for name in first.frame]
    if not first.reading.header:
        x_names = [files[0]] if len(x_names) == 1 else [f"{files[0]} {n}" for n in x_names]
    names = unique_names([*x_names, str(outcomes[0]) if second.reading.header else files[1]])
    frame.columns = pd.Index(names)
    notes = (
        Message("x is from “{x}” and y from “{y}”, row by row.", x=files[0], y=files[1]),
        *dict.fromkeys(first.notes + second.notes),
    )
    reading = replace(
        first.reading,
        totals=first.reading.totals + second.reading.totals,
        codes=first.reading.codes + second.reading.codes,
    )
    counters = tuple(names[list(first.frame).index(name)] for name in first.index_columns)
    report(1.0)
    return Table(frame, notes, reading, counters, (rank_features(frame, names[-1])[0], names[-1]))


def _file_name(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return PurePath(name).name if isinstance(name, str | os.PathLike) else ""
