"""A table, and the rows and columns of it that one fit uses."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from linreg_core.exact.summary import Summary, summarise
from linreg_core.features import MAX_FEATURES
from linreg_core.messages import DataError, Message
from linreg_core.support.inputs import Floats
from linreg_ui.data.once import once
from linreg_ui.i18n import _, language
from linreg_ui.settings import View

Result = TypeVar("Result")

MAX_DRAWN = 400  # points in a plot; the maths always uses every row
TEXT = np.dtypes.StringDType()  # of a column that holds no numbers
LONG = 200_000  # cells

_LONG_PASS = threading.RLock()


def column_title(units: Mapping[str, str], name: str) -> str:
    """A column's name for the screen. Only built-in columns have translations."""
    if language.get() == "en" or name not in units:
        return name
    return _(units[name]).partition("（")[0]


class Memo:
    """Results of passes over the rows. They live and die with the table that they describe."""

    def __init__(self) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(16)
        self._lock = threading.RLock()

    def __call__(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._lock:
            if key not in self._results:
                self._results[key] = compute()
            return cast(Result, self._results[key])


@dataclass(frozen=True, eq=False)
class RowIds:
    """What rows are known by, whatever is deleted above them.

    A row's id is its place before any edit. Added rows count down from −1.
    """

    ids: np.ndarray | None = None  # None until there is an edit
    edited: tuple[int, ...] = ()  # the latest last; plots draw these
    unused: int = -1  # the id of the next row to be added

    def of(self, rows: np.ndarray) -> np.ndarray:
        return rows if self.ids is None else self.ids[rows]


@dataclass(frozen=True, eq=False)
class Training:
    """The training set: chosen columns, without the rows that lack one of them."""

    names: tuple[str, ...]  # the features, then y
    table: Mapping[str, np.ndarray]
    usable: np.ndarray
    units: Mapping[str, str]
    row_ids: RowIds = field(default_factory=RowIds)
    memo: Memo = field(default_factory=Memo)

    @property
    def columns(self) -> list[Floats]:
        return [self.table[name] for name in self.names]

    def rows(self) -> tuple[Floats, Floats]:
        kept = slice(None) if self.usable.all() else self.usable
        values = np.array([column[kept] for column in self.columns]).T
        return values[:, :-1], values[:, -1]

    @once
    def summary(self) -> Summary:
        with self._turn():
            return summarise(*self.rows(), self.names[:-1])

    def _turn(self) -> AbstractContextManager[object]:
        """A pass over a long table copies it several times, so such passes queue."""
        return _LONG_PASS if len(self.usable) * len(self.names) > LONG else nullcontext()

    def summary_of(self, key: Hashable, features: Callable[[Floats], Floats]) -> Summary:
        """The summary of features made from these, remembered under `key`."""

        def compute() -> Summary:
            with self._turn():
                X, y = self.rows()
                return summarise(features(X), y)

        return self.memo(key, compute)

    @once
    def drawn_rows(self) -> np.ndarray:
        rows = np.flatnonzero(self.usable)
        if len(rows) <= MAX_DRAWN:
            return rows
        # Each row draws its own lot, so an edit leaves the rest of the sample as it was.
        ids = self.row_ids.of(rows)
        lots = np.random.default_rng(0).random(np.abs(ids).max() + 1)[np.abs(ids)]
        lots[np.isin(ids, self.row_ids.edited[-MAX_DRAWN // 2 :])] = -1
        return np.sort(rows[np.argpartition(lots, MAX_DRAWN)[:MAX_DRAWN]])

    @once
    def drawn(self) -> Floats:
        """The rows that plots show: the features, then y."""
        return np.column_stack([column[self.drawn_rows] for column in self.columns])

    def title(self, column: int) -> str:
        return column_title(self.units, self.names[column])

    def label(self, column: int) -> str:
        """A column's name and unit, for an axis."""
        name = self.names[column]
        return _(self.units[name]) if name in self.units else name

    @once
    def left_out(self) -> tuple[Message, ...]:
        rows = np.flatnonzero(~self.usable) + 1
        if not len(rows):
            return ()
        return (
            Message(
                "Left out of the fit, for a gap in a chosen column: row {rows} ({count} in all).",
                count=f"{len(rows):,}",
                rows=", ".join(map(str, rows[:10])) + (", …" if len(rows) > 10 else ""),
            ),
        )

    @property
    def notices(self) -> list[str]:
        return [_(note) for note in (*self.left_out, *self.summary.notes)]


@dataclass(frozen=True, eq=False)
class Dataset:
    title: str
    columns: Mapping[str, np.ndarray]  # floats with NaN for a gap, or TEXT
    source: str = ""  # with its licence
    units: Mapping[str, str] = field(default_factory=dict)  # column → its label on an axis
    preferred: tuple[str, ...] = ()  # by default x is the first of these, and y the last
    row_ids: RowIds = field(default_factory=RowIds)
    memo: Memo = field(default_factory=Memo)
    short_credit: str = ""  # the source, for a file's name

    @once
    def length(self) -> int:
        return len(next(iter(self.columns.values())))

    @once
    def numeric(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.dtype.kind == "f"]

    @property
    def _ranked(self) -> list[str]:
        ranked = [name for name in self.preferred if name in self.numeric]
        return ranked if len(ranked) > 1 else self.numeric

    def y_name(self, view: View) -> str:
        return view.y if view.y in self.numeric else self._ranked[-1]

    def candidates(self, view: View) -> list[str]:
        """The columns that can be features, the chosen x first."""
        y = self.y_name(view)
        chosen = [view.x] if view.x in self.numeric else []
        others = [name for name in self._ranked + self.numeric if name != y]
        return list(dict.fromkeys(chosen + others)) or [y]

    def features(self, view: View, ticked: Sequence[str] | None, default: int) -> list[str]:
        """The features that the user ticked, or else the first `default` candidates."""
        candidates = self.candidates(view)
        sensible = [name for name in candidates if name in (candidates[0], *self._ranked)]
        return [name for name in candidates if name in (ticked or ())] or sensible[:default]

    def training(self, view: View, features: Sequence[str] | None = None) -> Training:
        """The training set for `features`, by default the chosen x alone."""
        names = (*(features or self.candidates(view)[:1]), self.y_name(view))
        if len(self.numeric) < 2:
            raise DataError(
                "A line needs two columns of numbers, x and y, but only “{column}” has any.",
                column=names[-1],
            )
        if len(names) > MAX_FEATURES + 1:
            raise DataError("A fit takes at most {most} features.", most=MAX_FEATURES)
        return self.memo(names, lambda: self._training(names))

    def _training(self, names: tuple[str, ...]) -> Training:
        columns = [self.columns[name] for name in names]
        usable = ~np.any([np.isnan(column) for column in columns], axis=0)
        if not usable.any():
            raise DataError("No row has a number in each of: {names}.", names=", ".join(names))
        if usable.all():
            usable = np.broadcast_to(True, len(usable))  # takes no memory
        return Training(names, self.columns, usable, self.units, self.row_ids)
