"""Read a table of numbers from a file, as people really save one."""

from .choice import choose_columns, rank_features
from .columns import read_cell
from .dialects import SEPARATORS
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from .reader import read_table
from .table import Reading, Table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SEPARATORS",
    "Reading",
    "Table",
    "choose_columns",
    "rank_features",
    "read_cell",
    "read_table",
]
