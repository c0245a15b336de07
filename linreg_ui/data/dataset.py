"""A table, and the rows and columns of it that one fit uses."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from linreg_core.exact.summary import Summary, summarise
from linreg_core.features import MAX_FEATURES
from linreg_core.messages import DataError, Message
from linreg_core.support.inputs import Floats
from linreg_ui.i18n import _, language
from linreg_ui.settings import View

Result = TypeVar("Result")

MAX_DRAWN = 400  # points in a plot; the maths always uses every row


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
class Training:
    """The training set: chosen columns, without the rows that lack one of them."""

    names: tuple[str, ...]  # the features, then y
    columns: Sequence[Floats]
    usable: np.ndarray
    units: Mapping[str, str]
    memo: Memo = field(default_factory=Memo)

    def rows(self) -> tuple[Floats, Floats]:
        kept = slice(None) if self.usable.all() else self.usable
        values = np.array([column[kept] for column in self.columns]).T
        return values[:, :-1], values[:, -1]

    @cached_property
    def summary(self) -> Summary:
        return summarise(*self.rows(), self.names[:-1])

    def summary_of(self, key: Hashable, features: Callable[[Floats], Floats]) -> Summary:
        """The summary of features made from these, remembered under `key`."""

        def compute() -> Summary:
            X, y = self.rows()
            return summarise(features(X), y)

        return self.memo(key, compute)

    @cached_property
    def drawn_rows(self) -> np.ndarray:
        rows = np.flatnonzero(self.usable)
        if len(rows) <= MAX_DRAWN:
            return rows
        return np.sort(np.random.default_rng(0).choice(rows, MAX_DRAWN, replace=False))

    @cached_property
    def drawn(self) -> Floats:
        """The rows that plots show: the features, then y."""
        return np.column_stack([column[self.drawn_rows] for column in self.columns])

    def title(self, column: int) -> str:
        return column_title(self.units, self.names[column])

    def label(self, column: int) -> str:
        """A column's name and unit, for an axis."""
        name = self.names[column]
        return _(self.units[name]) if name in self.units else name

    @cached_property
    def left_out(self) -> tuple[Message, ...]:
        rows = np.flatnonzero(~self.usable) + 1
        if not len(rows):
            return ()
        return (
            Message(
                "Rows left out because a chosen column is missing there: {count} (row {rows}).",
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
    columns: Mapping[str, np.ndarray]  # floats with NaN for a gap, or objects for text
    source: str = ""  # with its licence
    units: Mapping[str, str] = field(default_factory=dict)  # column → its label on an axis
    preferred: tuple[str, ...] = ()  # by default x is the first of these, and y the last
    memo: Memo = field(default_factory=Memo)

    @cached_property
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
        return [name for name in candidates if name in (ticked or ())] or candidates[:default]

    def training(self, view: View, features: Sequence[str] | None = None) -> Training:
        """The training set for `features`, by default the chosen x alone."""
        names = (*(features or self.candidates(view)[:1]), self.y_name(view))
        if len(names) > MAX_FEATURES + 1:
            raise DataError("A fit takes at most {most} features.", most=MAX_FEATURES)
        return self.memo(names, lambda: self._training(names))

    def _training(self, names: tuple[str, ...]) -> Training:
        columns = [self.columns[name] for name in names]
        usable = ~np.any([np.isnan(column) for column in columns], axis=0)
        if not usable.any():
            raise DataError("No row has a number in each of: {names}.", names=", ".join(names))
        return Training(names, columns, usable, self.units)
