"""The history of a visitor's table: each time that it was replaced, and the edits in between."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from linreg_ui.data.as_text import table_from_text, table_to_text
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.edits import Edit, edited
from linreg_ui.data.files import Origin
from linreg_ui.data.once import once

MOST_TABLES = 20  # replacements that Undo goes back through; it reverses every edit of each
MOST_TEXT = 2_000_000  # characters that a browser's tab is asked to keep
CELL_BYTES = 400  # counted for each edited cell

Choice = Mapping[str, str | None]  # `data`, `x` and `y`, as in an address


def table_bytes(table: Dataset, shared: Dataset | None = None) -> int:
    """The memory that it takes, but for the columns that it has in common with `shared`."""

    def column_bytes(column: np.ndarray) -> int:
        if column.dtype.kind == "f":
            return column.nbytes
        # NumPy keeps a long string outside the array.
        sample = column[:: 1 + len(column) // 500].tolist()
        outside = sum(size for cell in sample if (size := len(cell.encode())) > 15)
        return column.nbytes + outside * len(column) // len(sample)

    others = shared.columns if shared else {}
    own = [column for name, column in table.columns.items() if column is not others.get(name)]
    return sum(map(column_bytes, own)) + 8 * table.length  # row ids, and which rows a fit uses


@dataclass(frozen=True, eq=False)
class Start:
    """A table takes the place of the one before."""

    base: Dataset
    edits: Sequence[Edit] = ()  # made in the same act
    origin: Origin | None = None
    opens: Choice = field(default_factory=dict)
    back: Choice | None = None  # what Undo opens. None once that has been let go

    @once
    def nbytes(self) -> int:
        return table_bytes(self.base) + CELL_BYTES * sum(edit.size for edit in self.edits)

    @once
    def text(self) -> str | None:
        """None if a tab could not keep it."""
        if self.base.length * len(self.base.columns) > MOST_TEXT // 2:
            return None
        text = table_to_text(self.base)
        return text if len(text) <= MOST_TEXT else None


Step = Start | Edit


@dataclass(frozen=True, eq=False)
class History:
    steps: tuple[Step, ...] = ()
    done: int = 0  # the steps after these have been undone

    @once
    def _starts(self) -> list[int]:
        return [i for i, step in enumerate(self.steps) if isinstance(step, Start)]

    @property
    def _current(self) -> int:
        return max((i for i in self._starts if i < self.done), default=0)

    @property
    def start(self) -> Start | None:
        step = self.steps[self._current] if self.done else None
        return step if isinstance(step, Start) else None

    @property
    def edits(self) -> list[Edit]:
        """All that lie between the start's base and the table."""
        since = [step for step in self.steps[self._current : self.done] if isinstance(step, Edit)]
        return [*self.start.edits, *since] if self.start else []

    @once
    def table(self) -> Dataset | None:
        return edited(self.start.base, self.edits) if self.start else None

    @property
    def can_undo(self) -> bool:
        last = self.steps[self.done - 1] if self.done else None
        return isinstance(last, Edit) or bool(last and last.back is not None)

    @property
    def can_redo(self) -> bool:
        return self.done < len(self.steps)

    def after(self, step: Step) -> "History":
        longer = History((*self.steps[: self.done], step), self.done + 1)
        starts = longer._starts
        return longer._only(starts[-MOST_TABLES], None) if len(starts) > MOST_TABLES else longer

    def moved(self, by: int) -> "History":
        return History(self.steps, self.done + by)

    def without_other_tables(self) -> "History":
        if not self.start:
            return History()
        return self._only(self._current, next((i for i in self._starts if i >= self.done), None))

    def since_table_before(self) -> "History":
        """Without the tables older than the one that this replaced."""
        earlier = [i for i in self._starts if i < self.done][-2:]
        return self._only(earlier[0], None) if earlier else self

    def _only(self, first: int, end: int | None) -> "History":
        start, *rest = self.steps[first:end]
        if first and isinstance(start, Start):
            start = replace(start, back=None)
        shorter = History((start, *rest), self.done - first)
        vars(shorter)["table"] = self.table  # the same table, which need not be made again
        return shorter

    @once
    def nbytes(self) -> int:
        """Of the tables and edits, but not of the files that they were read from."""
        steps = (s.nbytes if isinstance(s, Start) else CELL_BYTES * s.size for s in self.steps)
        if not (self.start and self.table and self.edits):
            return sum(steps)
        return sum(steps) + table_bytes(self.table, self.start.base)

    def dump(self) -> str | None:
        """With the earlier tables too, if they fit. None if even this one does not."""
        for history in (self, self.without_other_tables()):
            texts = [step.text for step in history.steps if isinstance(step, Start)]
            if all(texts) and sum(len(text or "") for text in texts) <= MOST_TEXT:
                steps = json.dumps(
                    [history.done, *map(_plain, history.steps)], separators=(",", ":")
                )
                if len(whole := "\n".join([steps, *filter(None, texts)])) <= MOST_TEXT:
                    return whole
        return None

    @classmethod
    def read(cls, text: str) -> "History":
        """The reverse of `dump`: a line for the steps, then one for each table."""
        first, *lines = text.split("\n")
        done, *plain = json.loads(first)
        steps: list[Step] = []
        for step in plain:
            if isinstance(step, dict):
                base, edits = table_from_text(lines.pop(0)), [_edit(*e) for e in step["edits"]]
                back = step["back"] and dict(step["back"])
                steps.append(Start(base, edits, None, dict(step["opens"]), back))
            else:
                steps.append(_edit(*step))
        if not isinstance(steps[0], Start):
            raise ValueError("edits to no table")
        return cls(tuple(steps), range(len(steps) + 1)[done])


def _plain(step: Step) -> object:
    if isinstance(step, Edit):
        return [step.cells, step.deleted]
    return {"edits": list(map(_plain, step.edits)), "opens": step.opens, "back": step.back}


def _edit(cells: Mapping[str, Mapping[str, float | str]], deleted: Sequence[int]) -> Edit:
    return Edit({int(row): dict(changed) for row, changed in cells.items()}, tuple(deleted))
