"""How much the reader accepts."""

from linreg_core.messages import DataError

MB = 2**20
MAX_BYTES = 50 * MB
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
# As many as a full file can hold. Only a mostly empty table gets past this.
MAX_CELLS = MAX_BYTES // 2
MAX_LINE_BYTES = MB
MAX_UNPACKED_BYTES = 200 * MB
# A sheet is laid out in full, so past this span one cell in twenty must be filled.
MAX_SPARSE_CELLS = 2_000_000
MAX_WORKBOOK_MEMORY = 1024 * MB
MAX_WORKBOOK_SECONDS = 60
# Room for titles, headers and totals, until the rows of data can be counted.
SPARE_ROWS = 1000


def check_shape(rows: int, columns: int, spare_rows: int = SPARE_ROWS) -> None:
    if rows > MAX_ROWS + spare_rows:
        raise DataError("The table has more than {limit:,} rows. Use fewer.", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise DataError("The table has more than {limit:,} columns. Use fewer.", limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise too_many_cells(MAX_CELLS)


def too_many_cells(limit: int) -> DataError:
    return DataError(
        "The table spans more than {limit:,} cells. Delete any stray cells far from the data.",
        limit=limit,
    )
