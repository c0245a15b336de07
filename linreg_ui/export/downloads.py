"""What a view can be downloaded as. A link holds the view, so a file is made only if asked for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from linreg_core.messages import DataError
from linreg_ui.export.offline import offline_page
from linreg_ui.export.scripts import NUMPY, OCTAVE, script
from linreg_ui.export.sheets import run_csv, run_length, table_csv
from linreg_ui.i18n import _
from linreg_ui.lab.beats import spot_at
from linreg_ui.lab.opening import open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.runs.recipe import Recipe, SolveRecipe
from linreg_ui.settings import Address
from linreg_ui.stage import Scene
from pages.topics import Topic

FOLDER = "lab/download"
# Their names in a link. A saved file is named after its topic.
VIEW, TABLE, RUN, PYTHON, M = "linreg-lab.html", "table.csv", "run.csv", "descent.py", "descent.m"


@dataclass(frozen=True)
class Download:
    name: str
    write: Callable[[], Iterable[bytes]]  # in pieces, in the language that `download` set
    numbers: int = 0  # about how many it goes through


def _labels(topic: Topic, scene: Scene) -> dict[str, str]:
    labels = {VIEW: _("Download this view (one HTML file, works offline)")} if scene.panels else {}
    if topic.data and scene.uses_table and scene.panels:
        labels[TABLE] = _("The table (CSV)")
    if isinstance(scene.recipe, Recipe):
        labels[RUN] = _("The run: step, θ and J (CSV)")
        labels[PYTHON] = _("A NumPy script for this run")
        labels[M] = _("An Octave script for this run")
    elif isinstance(scene.recipe, SolveRecipe):
        labels[PYTHON] = _("A NumPy script for this fit")
        labels[M] = _("An Octave script for this fit")
    return labels


def offers(topic: Topic, scene: Scene) -> list[tuple[str, str]]:
    """For `Room.downloads`: the link and the label of each. The stage adds the view."""
    labels = _labels(topic, scene).items()
    return [(f"{FOLDER}/{name}?page={topic.path}", label) for name, label in labels]


def download(room: Room, visitor: Visitor, name: str, address: Address, locale: str) -> Download:
    spot = spot_at(room, visitor, address)
    if spot and spot.lesson is room.taught and not room.trusts(visitor):
        spot, address = None, address.changed({"beat": None})  # the view, without the answers
    shown, lesson = (spot.address, spot.lesson) if spot else (address, None)
    page = open_page(room, visitor, shown, locale, lesson)
    table, recipe = page.table, page.scene.recipe
    if table is None:
        raise DataError("{reason}", reason=" ".join(page.scene.notices))
    stem = page.topic.path or "linreg-lab"
    rows = max(map(len, table.columns.values()))
    credit = " ".join(map(_, page.scene.credits or [table.source]))
    if name == VIEW:
        return Download(
            f"{stem}.html", lambda: [offline_page(room, visitor, address, locale)], rows
        )
    if name == TABLE:
        write = partial(table_csv, table.columns)
        file = "-".join(filter(None, [stem, "table", table.short_credit]))
        return Download(f"{file}.csv", write, rows * len(table.columns))
    if name == RUN and isinstance(recipe, Recipe):
        numbers = (rows + run_length(recipe)) * len(recipe.names)
        return Download(f"{stem}-run.csv", partial(run_csv, recipe), numbers)
    if name in (PYTHON, M) and isinstance(recipe, Recipe | SolveRecipe):
        dialect = NUMPY if name == PYTHON else OCTAVE
        file = stem.replace("-", "_") + dialect.ending  # neither language can call a name with a -
        return Download(file, partial(script, dialect, recipe, credit), rows * len(recipe.names))
    raise DataError("This view has no such download.")
