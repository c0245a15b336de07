"""A table as one string of JSON, and back. It needs only NumPy, and loses no digit."""

import json
import re
from typing import Any

import numpy as np

from linreg_core.messages import DataError
from linreg_ui.data.dataset import TEXT, Dataset

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def spell(number: float) -> str:
    """The shortest text that reads back as `number`. A gap is empty."""
    return "" if number != number else repr(number).removesuffix(".0")


def table_to_text(table: Dataset) -> str:
    def written(column: np.ndarray) -> object:
        cells = column.tolist()
        return ",".join(map(spell, cells)) if column.dtype.kind == "f" else cells

    content = {
        "title": table.title,
        "source": table.source,
        "short_credit": table.short_credit,
        "units": dict(table.units),
        "preferred": table.preferred,
        "columns": {name: written(column) for name, column in table.columns.items()},
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


def table_from_text(text: str) -> Dataset:
    """The text may come from anyone. Raises `DataError`."""
    try:
        content = json.loads(text)
        table = Dataset(
            str(content["title"]),
            {name: _column(cells) for name, cells in content["columns"].items()},
            str(content.get("source", "")),
            {name: str(unit) for name, unit in content.get("units", {}).items()},
            tuple(map(str, content.get("preferred", ()))),
            short_credit=re.sub(r"[^A-Za-z0-9.-]", "", content.get("short_credit", ""))[:40],
        )
        if table.numeric and len({len(column) for column in table.columns.values()}) == 1:
            return table
    except MALFORMED:
        pass
    raise DataError("The saved table is damaged, and cannot be opened.")


def _column(cells: Any) -> np.ndarray:
    if not isinstance(cells, str):
        return np.array([str(cell) for cell in cells], TEXT)
    numbers = np.array([float(cell or "nan") for cell in cells.split(",")])
    return np.where(np.isinf(numbers), np.nan, numbers)
