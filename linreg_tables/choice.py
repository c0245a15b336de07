"""Choose the columns that make the most sensible x and y."""

import re
from enum import IntEnum

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg_core.messages import DataError

from .cells import YEAR_SUFFIX
from .names import is_index_name

_SAMPLE_SIZE = 2000
_is_x, _is_y = (
    re.compile(rf"({names})( ?[(\[（].*)?", re.IGNORECASE).fullmatch
    for names in ("x_?[1₁]?", "y|target|response")
)
_is_outcome = re.compile(
    r"(?<![a-z])(price|sales|salary|rent|profit|revenue|yield|mpg)(?![a-z])"
    r"|[房总售]价|价格|销量|销售额|工资|利润",
    re.IGNORECASE,
).search


class _Flaw(IntEnum):
    """Why a column makes a poor variable, from the least serious."""

    NONE = 0
    DATE = 1
    COUNTER = 2
    CATEGORY = 3
    MOSTLY_MISSING = 4
    ID = 5
    COPY = 6
    CONSTANT = 7


def choose_columns(frame: pd.DataFrame) -> tuple[str, str]:
    """Among the best columns, x is the first and y the last, unless their names say otherwise."""
    flaws = _flaws(frame)
    if len(flaws) < 2:
        raise _no_pair(frame, list(flaws))
    names = list(flaws)

    def unfit_as_y(name: str) -> tuple[int, ...]:
        is_x = bool(_is_x(name)) or name.endswith(YEAR_SUFFIX)
        flaw = flaws[name]
        return not _is_y(name), flaw >= _Flaw.ID, is_x, flaw, not _is_outcome(name)

    y = min(reversed(names), key=unfit_as_y)
    features = _features(frame, flaws, y)
    x = next(iter(features))
    if (
        _is_outcome(y)
        and not _is_x(x)
        and any(flaws[n] == _Flaw.NONE for n in names[names.index(y) + 1 :])
    ):
        # The columns are not laid out as features, then y, so their order says nothing of x.
        x = _closest(frame, [name for name in features if features[name] == features[x]], y)
    # A flag or a counter that had to be used keeps its place: hours, then passed.
    is_placed = flaws[x] not in (_Flaw.NONE, _Flaw.DATE, _Flaw.ID)
    is_named = _is_y(y) or _is_outcome(y) or _is_x(x) or x.endswith(YEAR_SUFFIX)
    return (y, x) if is_placed and not is_named and names.index(y) < names.index(x) else (x, y)


def rank_features(frame: pd.DataFrame, y: str) -> tuple[str, ...]:
    """The columns that could explain y, best first: no id, constant or copy if others exist."""
    features = _features(frame, _flaws(frame), y)
    return tuple([name for name, flaw in features.items() if flaw < _Flaw.ID] or features)


def _features(frame: pd.DataFrame, flaws: dict[str, _Flaw], y: str) -> dict[str, _Flaw]:
    outcome = frame[y].to_numpy(float)
    features = {
        name: max(flaw, _Flaw.COPY) if _same(frame[name].to_numpy(float), outcome) else flaw
        for name, flaw in flaws.items()
        if name != y
    }
    named = [name for name in features if _is_x(name) and features[name] < _Flaw.COPY]
    return {name: features[name] for name in named + sorted(features, key=features.__getitem__)}


def _closest(frame: pd.DataFrame, names: list[str], y: str) -> str:
    """The column whose order agrees most with y's, or with its reverse."""
    ranks = frame[[*names, y]].iloc[:: 1 + len(frame) // _SAMPLE_SIZE].rank()
    return str(ranks.corr()[y].drop(y).abs().fillna(0).idxmax())


def _same(a: NDArray[np.float64], b: NDArray[np.float64]) -> bool:
    return a[:8].tobytes() == b[:8].tobytes() and np.array_equal(a, b, equal_nan=True)


def _flaws(frame: pd.DataFrame) -> dict[str, _Flaw]:
    """The flaw of each column that holds a number."""
    counts = frame.select_dtypes("number").count()
    flaws: dict[str, _Flaw] = {}
    seen: list[NDArray[np.float64]] = []
    for name in map(str, counts.index[counts > 0]):
        values = frame[name].to_numpy(float)
        flaws[name] = _flaw(name, values[~np.isnan(values)], counts.max())
        if any(_same(values, earlier) for earlier in seen):
            flaws[name] = max(flaws[name], _Flaw.COPY)
        seen.append(values)
    return flaws


def _flaw(name: str, values: NDArray[np.float64], most: int) -> _Flaw:
    if values.min() == values.max():
        return _Flaw.CONSTANT
    sample = values[:: 1 + len(values) // _SAMPLE_SIZE]
    levels = set(sample.tolist())
    is_whole = bool(np.all(sample == np.floor(sample)))
    # "House number" may count something, but only if its values repeat.
    is_id = len(levels) > 0.9 * len(sample) or re.search(r"(?i)(\b|_)id$", name)
    if is_whole and is_index_name(name) and is_id:
        return _Flaw.ID
    if 2 * len(values) <= most:
        return _Flaw.MOSTLY_MISSING
    if name.endswith(YEAR_SUFFIX):
        return _Flaw.DATE
    if levels <= {0, 1} or (is_whole and len(levels) <= min(3, len(sample) // 2)):
        return _Flaw.CATEGORY
    if is_whole and len(values) > 2 and np.all(values[1:] == values[:-1] + 1):
        return _Flaw.COUNTER
    return _Flaw.NONE


def _no_pair(frame: pd.DataFrame, numeric: list[str]) -> DataError:
    if not numeric:
        return DataError("A line needs two columns of numbers, x and y, but the table has none.")
    text = frame.select_dtypes(exclude="number").head(100)
    cells = [(str(name), cell) for name in text for cell in text[name].dropna() if cell]
    if not cells:
        return DataError(
            "A line needs two columns of numbers, x and y, but only “{column}” has any. "
            "Add the other column, or give x and y together as two files.",
            column=numeric[0],
        )
    # The cell with the most digits for its length was most likely meant as a number.
    name, cell = max(cells, key=lambda pair: sum(map(str.isdigit, pair[1])) / len(pair[1]))
    return DataError(
        "A line needs two columns of numbers, x and y, but only “{column}” has any. "
        "“{text}” was read as text, because of cells such as “{cell}”.",
        column=numeric[0],
        text=name,
        cell=cell[:40],
    )
