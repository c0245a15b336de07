"""The visitor's own table. linreg_ui/data/loading.py draws the forms beside this scene."""

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts.edit_panel import edit_panel
from linreg_ui.stage import Button, Row, Scene
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    training = table.training(view)
    panel, best_line = edit_panel(view, training)
    last = len(training.drawn) - 1
    buttons = [
        Button(_("Next point"), {"row": (min(view.row, last) + 1) % (last + 1)}),
        Button(_("Delete the chosen point"), action="delete"),
        *([Button(_("Undo"), action="undo")] if table.previous else []),
    ]
    return Scene(
        _("Click to add a point, or drag one. This table serves every page."),
        [panel],
        best_line,
        footer=[Row(buttons)],
        notices=training.notices,
    )
