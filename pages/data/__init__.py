"""Your data: bring a table, see how it was read, and edit it on the plot or in a grid."""

from dataclasses import replace

from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset, column_title
from linreg_ui.data.own import OWN, OwnTable
from linreg_ui.i18n import _
from linreg_ui.settings import View
from linreg_ui.stage import (
    Action,
    Button,
    Card,
    Choice,
    Item,
    Link,
    Live,
    Row,
    Scene,
    constant,
    say,
    wrap,
)
from pages.data.bringing import ways_in
from pages.data.grid import grid_card
from pages.data.points import Points
from pages.data.reading import how_it_was_read, why_it_was_not_read
from pages.data.settings import Settings

__all__ = ["Settings", "scene", "with_tools"]


def scene(view: Settings, table: Dataset) -> Scene:
    """The plot alone, which needs nothing but the table."""
    try:
        points = Points(table.training(view), view.point)
    except DataError as error:
        waiting = Card("no-plot", _("Data and best line"), [wrap("muted", _(error.message))])
        return Scene(
            say("Type x and y in the grid, or paste cells from a spreadsheet into it."), [waiting]
        )
    return Scene(
        say(
            "Click the plot to add a point, drag one, or type in the grid. The table then serves "
            "every page."
        ),
        [points.panel],
        points.sentence,
        side=[Row(points.buttons)],
        notices=points.training.notices,
        settings=points.local,
        numbers=points.numbers,
    )


def with_tools(
    plot: Scene, view: View, table: Dataset | None, own: OwnTable, reads_files: bool
) -> Scene:
    """Adds what works on the visitor's own table. It is all there even where no plot can be."""
    top = view.top if isinstance(view, Settings) else 1
    history = own.history
    side: list[Item] = [*ways_in(reads_files)]
    if own.unread:
        side += why_it_was_not_read(own.unread)
    cells = []
    if table:
        x, y = table.candidates(view)[0], table.y_name(view)
        side += _columns(table, x, y)
        cells.append(grid_card(table, top, x, y))
    if view.data == OWN and history.start and history.start.origin:
        side += how_it_was_read(history.start.origin)
    elif view.data != OWN and own.table:
        back = {"data": OWN, "x": None, "y": None, "point": None, "top": None}
        side.append(Button("own", _("Back to your own table"), back))
    undoing = [
        Button("undo", _("Undo"), action=Action("table.undo"), when=_whether(history.can_undo)),
        Button("redo", _("Redo"), action=Action("table.redo"), when=_whether(history.can_redo)),
    ]
    onward = [
        Link(_("Run gradient descent on it →"), "descent", primary=True),
        Link(_("Check the θ from my own code"), "check"),
    ]
    return replace(
        plot,
        panels=[*plot.panels, *cells],
        side=[Row(undoing), *plot.side, *side],
        footer=[Row(onward)] if view.data == OWN and plot.headline else plot.footer,
    )


def _columns(table: Dataset, x: str, y: str) -> list[Item]:
    columns = [(name, column_title(table.units, name)) for name in table.numeric]
    sets = {"point": None}
    return [
        Choice("x", _("Feature x"), x, columns, "menu", sets=sets),
        Choice("y", _("Target y"), y, columns, "menu", sets=sets),
    ]


def _whether(possible: bool) -> Live:
    return constant(float(possible))
