"""Find the rows at the foot of a table that are not data: totals and remarks."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .columns import Numbers
from .grid import Grid

_FOOT_ROWS = 12
_TOTAL = (
    "total|totals|grand total|subtotal|sum|summe|gesamt|insgesamt|totale|totalt|totaal|suma|somme"
    "|soma|razem|итого|всего|合计|总计|小计|合計|總計|합계|σ|∑"
)
_MEAN = "mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|среднее|平均值?"
_is_total, _is_mean = (
    re.compile(rf"({words})( ?\(.*\))?[ .:：]*", re.IGNORECASE).fullmatch
    for words in (_TOTAL, _MEAN)
)
# These count only below a total: Max may be the last student of the class.
_is_statistic = re.compile(
    r"(min|max)(imum)?|median|count|n|s\.?d|st(d|\.)? ?(dev)?|var(iance)?", re.IGNORECASE
).fullmatch


class Footer(NamedTuple):
    totals: list[int]  # Row numbers, from 0.
    remarks: list[int]


def find_footer(grid: Grid, numbers: list[Numbers | None]) -> Footer:
    height = len(grid.lines)
    start = max(1, height - _FOOT_ROWS)
    numeric = [column.values for column in numbers if column]
    foot = zip(*(column[start:].to_pylist() for column in grid.columns), strict=True)
    footer = Footer([], [])
    statistics: list[int] = []
    for row, cells in reversed(list(enumerate(foot, start))):
        place, label = next(((i, cell) for i, cell in enumerate(cells) if cell), (0, ""))
        parsed = numbers[place]
        if all(np.isnan(values[row]) for values in numeric):
            # A name with no values is still a row of data.
            if (parsed and row in parsed.words) or grid.lines[row] in grid.uneven[-_FOOT_ROWS:]:
                footer.remarks.append(row)
        elif _is_labelled(grid, cells, place) or _sums(numeric, row):
            footer.totals.extend([*statistics, row])
            statistics.clear()
        elif _is_statistic(label):
            statistics.append(row)
        else:
            break
    return Footer(sorted(footer.totals), sorted(footer.remarks))


def labelled_totals(grid: Grid, numbers: list[Numbers | None]) -> NDArray[np.intp]:
    """Every row that starts with a word for "total", wherever it is."""
    rows = numbers[0].words if numbers[0] else np.arange(len(grid.lines))
    labels = grid.columns[0].take(rows) if numbers[0] else grid.columns[0]
    spellings = [case(w) for w in _TOTAL.split("|") for case in (str.lower, str.title, str.upper)]
    found = pc.is_in(labels, pa.array(spellings + [f"{word}:" for word in spellings]))
    return np.compress(np.array(found, bool), rows)


def _is_labelled(grid: Grid, cells: tuple[str, ...], first_filled: int) -> bool:
    for place, cell in enumerate(cells):
        is_label = _is_total(cell) or (place == first_filled and _is_mean(cell))
        # A word that comes up again is one of the column's categories.
        if is_label and pc.sum(pc.equal(grid.columns[place], cell)).as_py() == 1:
            return True
    return False


def _sums(numeric: list[NDArray[np.float64]], row: int) -> bool:
    """Whether most of the row's numbers are the sums of those above them."""
    filled = [values for values in numeric if not np.isnan(values[row])]
    return 2 * sum(_is_sum(values[:row], values[row]) for values in filled) > len(filled)


def _is_sum(above: NDArray[np.float64], value: float) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        # A total of unrounded values differs a little from the total of those shown.
        close = abs(np.nansum(above) - value) < 1e-3 * abs(value)
    # With fewer terms it is too often chance, as in 1, 2, 3.
    return bool(close and np.count_nonzero(np.nan_to_num(above)) >= 3)
