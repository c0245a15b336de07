"""The table's cells, a screenful at a time. web/grid.js draws them."""

import numpy as np

from linreg_ui.data.as_text import spell
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.typed import BLANK_ROWS, MOST_PASTED
from linreg_ui.i18n import _
from linreg_ui.stage import Button, Card, Field, Item, Row, Widget, constant

MOST_ROWS, MOST_CELLS = 50, 1500  # in the grid at once
LONGEST = 300  # characters shown of a cell


def _rows_shown(table: Dataset) -> int:
    return min(MOST_ROWS, MOST_CELLS // len(table.columns) + 1)


def top_showing(table: Dataset, top: int, place: int) -> int | None:
    """The first row of a grid that has `place`, and the row below it, in view."""
    top = max(top, place + 3 - _rows_shown(table))
    return top if top > 1 else None


def grid_card(table: Dataset, top: int, x: str, y: str) -> Card:
    roles = dict.fromkeys(table.numeric, "") | {x: "feature", y: "target"}
    count, first = _rows_shown(table), min(top, table.length) - 1
    rows = np.arange(first, min(first + count, table.length))
    columns = [
        [spell(cell) if name in table.numeric else cell[:LONGEST] for cell in column[rows].tolist()]
        for name, column in table.columns.items()
    ]
    at_end = first + count >= table.length
    values = {
        "columns": [[name, roles.get(name, "words")] for name in table.columns],
        "first": first + 1,
        "rows": list(zip(table.row_ids.of(rows).tolist(), zip(*columns, strict=True), strict=True)),
        "blanks": [table.row_ids.unused - i for i in range(BLANK_ROWS * at_end)],
        "most": MOST_PASTED,
        "words": {
            "row": _("Row"),
            "delete": _("Delete row"),
            "tooLong": _("That is too much to paste in the grid. Load it as a table."),
        },
    }
    items: list[Item] = [Widget("cells", "grid", values)]
    if first or not at_end:
        earlier, later = {"top": max(first + 1 - count, 1)}, {"top": first + 1 + count}
        paging: list[Item] = [
            Button("earlier", _("Earlier rows"), earlier, when=constant(first)),
            Button("later", _("Later rows"), later, when=constant(not at_end)),
            Field("top", _("From row"), first + 1),
        ]
        items.append(Row(paging))
    title = _("{name} (rows: {rows})", name=table.title, rows=f"{table.length:,}")
    return Card("grid", title, items)
