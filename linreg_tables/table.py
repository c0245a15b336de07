"""What the reader returns."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from linreg_core.messages import Message

from .choice import choose_columns, rank_features


@dataclass(frozen=True)
class Reading:
    """How a file was read. Given back to `read_table` as options, it gives the same table."""

    separator: str | None
    decimal: str
    header: bool
    skip: int
    sheet: str | None
    sheets: tuple[str, ...]
    totals: int
    transpose: bool = False
    codes: int = 0


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    notes: tuple[Message, ...]
    reading: Reading
    index_columns: tuple[str, ...]
    # The x and y that the layout itself gives: years across the top, or one file for each.
    stated_columns: tuple[str, str] | None = None

    @cached_property
    def default_columns(self) -> tuple[str, str]:
        """The x and y to open with. Raises `DataError` if the table has no such pair."""
        return self.stated_columns or choose_columns(self.frame)

    @cached_property
    def feature_columns(self) -> tuple[str, ...]:
        """The columns that could explain the default y, best first."""
        x, y = self.default_columns
        return (x, *(name for name in rank_features(self.frame, y) if name != x))
