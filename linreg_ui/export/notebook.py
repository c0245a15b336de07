"""A live view of one's own arrays in a notebook's cell: the offline file, in a frame."""

import contextvars
import html
import sys
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.messages import DataError
from linreg_core.support.inputs import as_count, as_examples, column_names
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.files import dataset_of
from linreg_ui.export.offline import offline_page
from linreg_ui.i18n import _
from linreg_ui.lab.opening import Page, open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.settings import Address
from linreg_ui.stage import Task
from linreg_ui.stage.scene import parts
from pages.topics import SYLLABUS, TOPICS

TABLE = "notebook"  # its name in the address
SHOWN = [*(topic.path for topic in SYLLABUS), "check"]


@dataclass(repr=False)
class LiveView:
    """What `show` returns. It is already in the cell; `save` writes it as one HTML file."""

    page: bytes
    title: str
    height: int
    _shown_in: int | None = None  # the count of the cell that showed it

    def save(self, path: str | Path) -> None:
        Path(path).write_bytes(self.page)

    def __repr__(self) -> str:
        return f"<Linreg Lab: {self.title}. To see it, run the cell in a notebook or call .save()>"

    def _repr_html_(self) -> str:
        # The frame keeps the view's keys, styles and scripts apart from the notebook's.
        return (
            f'<iframe title="Linreg Lab: {html.escape(self.title)}" '
            'sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: {self.height}px; border: 0" '
            f'srcdoc="{html.escape(self.page.decode())}"></iframe>'
        )

    def _ipython_display_(self) -> None:
        """Once a cell, though `show` both displays the view and may be the cell's last line."""
        ipython = sys.modules.get("IPython")
        if not ipython or not (shell := ipython.get_ipython()):
            return
        cell = shell.displayhook.exec_result
        if self._shown_in != (now := cell and cell.execution_count) or not now:
            self._shown_in = now
            forms = {"text/html": self._repr_html_(), "text/plain": repr(self)}
            ipython.display.display(forms, raw=True)


def _from_arrays(X: Any, y: Any) -> Dataset:
    features, targets = as_examples(X, y)
    names = list(column_names(X))
    if features.shape[1] > 1 and (features[:, 0] == 1).all():  # the course's column of ones
        features, names = features[:, 1:], names[1:]
    n = features.shape[1]
    names = names or (["x"] if n == 1 else [f"x{j + 1}" for j in range(n)])
    names += column_names(y) or ["y"]
    if twice := [name for name in names if names.count(name) > 1]:
        raise DataError("Two columns are called “{name}”. Rename one.", name=twice[0])
    columns = [np.array(column) for column in (*features.T, targets)]
    return Dataset(_("Your own table"), dict(zip(names, columns, strict=True)))


def _from_frame(frame: Any) -> Dataset:
    """Through the reader, so that it gives the columns and the notes that its file would."""
    import pandas as pd

    from linreg_tables import read_table

    if not isinstance(frame, pd.DataFrame | dict):
        raise DataError("Give y as well, or give X as a DataFrame that holds both.")
    text = pd.DataFrame(frame).to_csv(index=False).encode()
    table = read_table(text, separator=",", decimal=".", header=True, skip=0, transpose=False)
    for note in table.notes:
        print(_(note))
    return dataset_of(_("Your own table"), table)


def _check(opened: Page) -> None:
    """The app would carry on with a default and a notice. Code should stop."""
    if opened.refusals:
        reason = _(opened.refusals[0]).removesuffix(_("The default is shown.")).strip()
        raise DataError("{reason}", reason=reason)
    if not opened.scene.panels and opened.scene.notices:
        raise DataError("{reason}", reason=opened.scene.notices[0])
    keyed = (part for part in parts(opened.scene) if not isinstance(part, Task))
    known = {"headline", *(part.key for part in keyed if hasattr(part, "key"))}
    if unknown := [name for name in opened.view.show if name not in known]:
        raise DataError(
            "This view has nothing called “{name}” to show. It has: {names}.",
            name=unknown[0],
            names=", ".join(sorted(known)),
        )


def _view(topic: str, X: Any, y: Any, height: int, settings: dict[str, Any]) -> LiveView:
    if (path := str(topic).strip("/").replace("_", "-")) not in SHOWN:
        raise DataError(
            "There is no topic called “{name}”. Choose from: {names}.",
            name=str(topic)[:60],
            names=", ".join(SHOWN),
        )
    known = [field.name for field in fields(TOPICS[path].settings)]
    if unknown := [name for name in settings if name not in known]:
        raise DataError(
            "This topic has no setting called “{name}”. It has: {names}.",
            name=unknown[0],
            names=", ".join(sorted(known)),
        )
    room, defaults = Room(), dict[str, object]()
    if y is None or isinstance(y, str):
        defaults["y"] = y
        if X is not None:
            room.tables[TABLE] = _from_frame(X)
    else:
        room.tables[TABLE] = _from_arrays(X, y)
        if "features" in known:
            defaults["features"] = room.tables[TABLE].numeric[:-1]
    defaults["data"] = TABLE if room.tables else None
    given = {name: np.ravel(value).tolist() for name, value in settings.items()}
    address = Address(path).changed(defaults | given)

    opened = open_page(room, Visitor(), address)
    _check(opened)
    page = offline_page(room, Visitor(), address)
    return LiveView(page, opened.scene.title, as_count(height, "height", 200, 4000))


def show(
    topic: str, X: Any = None, y: Any = None, *, height: int = 640, **settings: Any
) -> LiveView:
    """Put the live view of a topic in the cell, as in `show("descent", X, y, alpha=0.01)`.

    X has a row for each example, and y a number for each. Or X is a DataFrame, and `x=` and `y=`
    name its columns. With neither, the topic's own table is shown. The other keywords are the
    names in the app's links. `height` is in pixels.
    """
    # Building a scene sets the language and the notation, which the caller's code must not inherit.
    view = contextvars.copy_context().run(_view, topic, X, y, height, settings)
    view._ipython_display_()
    return view
