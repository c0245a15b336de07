"""A goal set by the practice page, which stays on screen whatever else is shown."""

from linreg_ui.i18n import _
from linreg_ui.stage import Link, Row, Task


def challenge(task: Task) -> Row:
    return Row([task, Link(_("Back to practice"), "practice")])
