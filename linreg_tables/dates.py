"""Dates as years, so that they can be x."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from linreg_core.messages import Message

from .cells import YEAR_SUFFIX

_DAYS_IN_A_YEAR = 365.25
_ORIGIN_YEAR = 2000
_MARKS = r"[-/., 年月]+"
_TIME = r"[T ]\d\d?:\d\d.*$"
_DATE = re.compile(rf"(\d{{1,4}}|[A-Za-z]{{3,9}})({_MARKS}\w{{1,9}}){{1,2}}({_TIME})?").fullmatch
_FORMATS = [
    *("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%Y-%m", "%m-%Y", "%d-%m-%y", "%m-%d-%y"),
    *(f.format(m) for m in ("%b", "%B") for f in ("%d-{}-%Y", "%d-{}-%y", "{}-%d-%Y", "{}-%Y")),
]


def add_years(frame: pd.DataFrame) -> Iterator[Message]:
    """Add a numeric column for each column of dates, at the end so that no other moves."""
    for name in frame.select_dtypes(exclude="number").columns:
        cells, new_name = frame[name], name + YEAR_SUFFIX
        top = [cell for cell in cells[:20].tolist() if cell]
        if new_name in frame or 2 * sum(bool(_DATE(cell)) for cell in top) <= len(top):
            continue
        places, spellings = pd.factorize(cells)
        readings = _readings(pd.Series(spellings[spellings != ""], spellings[spellings != ""]))
        if any(not other.equals(readings[0]) for other in readings[1:]):
            yield Message(
                "The dates in “{column}”, such as “{cell}”, could have the day or the month "
                "first, so they stay text. To use them as x, write them like 2024-01-31.",
                column=name,
                cell=top[0],
            )
        elif readings:
            days = (readings[0] - pd.Timestamp(_ORIGIN_YEAR, 1, 1)) / pd.Timedelta(days=1)
            years = _ORIGIN_YEAR + days.reindex(spellings).to_numpy(float) / _DAYS_IN_A_YEAR
            frame[new_name] = years[places]
            yield Message(
                "“{years}” gives {count:,} dates of “{column}” in years, for use as x.",
                years=new_name,
                column=name,
                count=np.count_nonzero(~np.isnan(years[places])),
            )


def _readings(cells: "pd.Series[str]") -> list["pd.Series[pd.Timestamp]"]:
    """The cells under each format that reads as many as any does, and at least nine in ten."""
    if cells[:20].str.match(r"\d{4}-\d\d-\d\d").all():
        times = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
        readings = [times.dt.tz_localize(None)]
    else:
        days = cells.str.replace(_TIME, "", regex=True).str.replace(_MARKS, "-", regex=True)
        days = days.str.rstrip("-日")
        readings = [
            pd.to_datetime(days, format=form, errors="coerce")
            for form in _FORMATS
            if pd.to_datetime(days[:20], format=form, errors="coerce").count()
        ]
    most = max([0.9 * len(cells), *(reading.count() for reading in readings)])
    return [reading for reading in readings if reading.count() >= most]
