"""Find numbers such as -999 that stand for a missing value."""

import numpy as np
from numpy.typing import NDArray

_CODES = [-float("9" * whole + "." + "9" * part) for whole in range(2, 8) for part in range(5)]


def find_codes(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """The rows that hold a code far below the rest of the column."""
    low = np.flatnonzero(values <= max(_CODES))
    rows = low[np.isin(values[low], _CODES)]
    if not len(rows) or np.isnan(rest := np.delete(values, rows)).all():
        return rows[:0]
    least, greatest = float(np.nanmin(rest)), float(np.nanmax(rest))
    is_far = least - values[rows] > max(greatest - least, -least)
    # In a column with no other negative number, only -99 is likely to be chance.
    return np.extract(is_far | ((least >= 0) & (values[rows] != max(_CODES))), rows)
