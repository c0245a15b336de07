"""Read a table of numbers from a file, as people really save one."""

from importlib import import_module
from typing import TYPE_CHECKING

from .cells import read_cell
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS

if TYPE_CHECKING:
    from .dialects import SEPARATORS
    from .reader import read_table
    from .table import Reading, Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SEPARATORS",
    "Reading",
    "Table",
    "read_cell",
    "read_table",
]

_NEED_PANDAS = {
    "SEPARATORS": "dialects",
    "read_table": "reader",
    "Reading": "table",
    "Table": "table",
}


def __getattr__(name: str) -> object:
    if name not in _NEED_PANDAS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_NEED_PANDAS[name]}"), name)
