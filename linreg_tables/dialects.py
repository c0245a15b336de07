"""Choose the separator, by trying each on the top of the file."""

import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from linreg_core.messages import DataError

from .cells import is_number, is_word
from .layout import find_layout
from .limits import MB
from .rows import Dialect, Row, join_words, split_rows

SEPARATORS = (",", ";", "\t", "|", " ")
# A tie goes to the separator that is less likely to be part of a cell.
_PREFERENCE = "\t;|, "
_DIALECTS = [
    *(Dialect(separator, separator.encode()) for separator in SEPARATORS),
    Dialect(",", "，".encode()),
    Dialect(" ", b"  "),
]
_HEAD_ROWS = 120
_SEP_LINE = re.compile(rb'"?sep=([,;\t| ])"?[,;\t]*\n', re.IGNORECASE)


class _Trial(NamedTuple):
    dialect: Dialect
    rows: list[Row]
    regular: list[Row]  # Those of the commonest width, among the rows that have a number.
    error: DataError | None

    @property
    def splits(self) -> bool:
        return any(len(row.cells) > 1 for row in self.regular)


def choose_dialect(text: bytes, separator: str | None, skip: int) -> tuple[Dialect, list[Row]]:
    """The dialect that makes most sense of the text, and the first rows that are not empty."""
    if declared := _SEP_LINE.match(text):
        separator, skip = separator or declared[1].decode(), max(skip, 1)
    stream = io.BytesIO(text)
    for _ in islice(stream, min(skip, len(text))):
        pass
    top = stream.read(MB // 4) + stream.readline()
    candidates = [d for d in _DIALECTS if separator in (None, d.separator)]
    present = [d for d in candidates if d.spelling[:1] in top and d.spelling in top]
    trials = [_try(dialect, top, skip + 1) for dialect in present]
    if not any(trial.splits for trial in trials):
        # Any separator that is absent reads the text as a single column.
        trials += [_try(d, top, skip + 1) for d in candidates if d not in present][:1]
    most = max(len(trial.regular) for trial in trials)
    if not most:
        for trial in trials:
            if trial.error:
                raise trial.error
        return trials[0].dialect, trials[0].rows
    finalists = [trial for trial in trials if len(trial.regular) >= 0.6 * most]
    best = max(finalists, key=_merit) if len(finalists) > 1 else finalists[0]
    return best.dialect, best.rows


def _try(dialect: Dialect, top: bytes, first_line: int) -> _Trial:
    rows: list[Row] = []
    body: list[Row] = []
    error = None
    try:
        for row in split_rows(io.BytesIO(top), dialect, first_line):
            if row.cells:
                rows.append(row)
                if not row.is_comment:
                    body.append(row)
            if len(body) == _HEAD_ROWS:
                break
    except DataError as problem:
        error = problem
    if dialect.spelling == b" ":
        rows = _with_whole_names(rows)
    numeric = [row for row in rows if not row.is_comment and any(map(is_number, row.cells))]
    widths = Counter(row.width for row in numeric)
    usual = max(widths, key=widths.__getitem__, default=0)
    return _Trial(dialect, rows, [row for row in numeric if row.width == usual], error)


def _with_whole_names(rows: list[Row]) -> list[Row]:
    """Join names such as New York, if that makes the rows as wide as the header or each other."""
    body = [row for row in rows if not row.is_comment]
    headers = [row for row in body[:10] if not any(map(is_number, row.cells))]
    for model in headers[::-1] or sorted(body, key=lambda row: row.width)[:1]:
        top = model.line if headers else 0
        joined = [join_words(row, model.width) if row.line > top else row for row in rows]
        fit = [row.width == model.width for row in joined if row.line > top and not row.is_comment]
        if sum(fit) > 0.8 * len(fit):
            return joined
    return rows


def _merit(trial: _Trial) -> tuple[int, ...]:
    sample = trial.regular[-20:]
    header = find_layout(trial.rows, trial.dialect).header
    return (
        trial.splits,
        header is not None and sample[0].width in (header.width, len(header.cells)),
        2 * sum(not any(map(is_word, row.cells)) for row in sample) > len(sample),
        -_PREFERENCE.index(trial.dialect.separator),
        len(trial.regular),
    )
