"""Designing features: powers, a square root, or a product of two."""

from dataclasses import dataclass

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.runs.settings import RunSettings
from linreg_ui.settings import count, entry, flag, one_of
from linreg_ui.stage import Choice, Scene, Task, say
from pages.polynomial.curves import MAX_DEGREE, curve_scene
from pages.polynomial.product import product_scene


@dataclass(frozen=True)
class Settings(RunSettings):
    model: str = entry(one_of("powers", "root", "product"), "powers")
    degree: int = entry(count(1, MAX_DEGREE), 2)
    descent: bool = entry(flag, True)
    split: bool = entry(flag, False)
    first: str | None = entry(str, tied=True)
    second: str | None = entry(str, tied=True)


def scene(view: Settings, table: Dataset) -> Scene:
    options = [
        ("powers", _("Powers of x")),
        ("root", _("x and √x")),
        ("product", _("Build a feature")),
    ]
    models = Choice("model", _("Features"), view.model, options)
    tasks = [
        Task(
            "polynomial/overfit",
            say("Raise Degree to 8, and compare J in training and held out."),
            view.degree >= 8,
        ),
        Task(
            "polynomial/root",
            say("Choose x and √x, and see how its curve goes on."),
            view.model == "root",
        ),
    ]
    if view.model == "product":
        return product_scene(view, table, (view.first, view.second), models, tasks)
    degree = view.degree if view.model == "powers" else None
    return curve_scene(
        view, table.training(view), degree, (view.descent, view.split), models, tasks
    )
