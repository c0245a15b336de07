"""Read a table of numbers from a file, as people really save one."""

from .dialects import SEPARATORS
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from .reader import Reading, Table, read_table

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "SEPARATORS", "Reading", "Table", "read_table"]
