"""The pages, in the lecture's order."""

from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType

from linreg_core.messages import Message
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.settings import View
from linreg_ui.stage import Scene


@dataclass(frozen=True)
class Topic:
    path: str
    title: Message
    data: str | None = "houses"  # until the visitor chooses; None where no table plays a part
    many_features: bool = False
    shares: str = ""  # topics that name the same thing here have their SHARED settings in common

    @property
    def _module(self) -> ModuleType:
        return import_module(f"pages.{self.path.replace('-', '_') or 'start'}")

    @property
    def settings(self) -> type[View]:
        kind: type[View] = self._module.Settings
        return kind

    def scene(self, view: View, table: Dataset) -> Scene:
        scene: Scene = self._module.scene(view, table)
        return replace(scene, title=scene.title or _(self.title))


START = Topic("", Message("Start"))
SYLLABUS = (
    Topic("kinds-of-learning", Message("Kinds of learning"), None),
    Topic("hypothesis", Message("The hypothesis"), shares="line"),
    Topic("cost", Message("The cost function"), shares="line"),
    Topic("slope", Message("Following the slope"), "three-points"),
    Topic("descent", Message("Gradient descent"), shares="run"),
    Topic("local-minima", Message("Local minima"), None),
    Topic("learning-rate", Message("The learning rate"), shares="run"),
    Topic("multivariate", Message("Many features"), many_features=True),
    Topic("scaling", Message("Feature scaling"), many_features=True),
    Topic("polynomial", Message("Polynomial regression"), many_features=True),
    Topic("normal-equation", Message("The normal equation"), "four-houses", many_features=True),
)
TOOLS = (
    Topic("practice", Message("Practice"), None, many_features=True),
    Topic("check", Message("Why is my θ wrong?"), many_features=True),
    Topic("data", Message("Your data")),
)
TOPICS = {topic.path: topic for topic in (START, *SYLLABUS, *TOOLS)}
