"""The pages, in the lecture's order."""

from dataclasses import dataclass, replace
from importlib import import_module

from linreg_core.messages import Message
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.stage import Scene
from linreg_ui.state import View


@dataclass(frozen=True)
class Topic:
    path: str
    title: Message
    data: str = "houses"  # until the visitor chooses

    def scene(self, view: View, table: Dataset) -> Scene:
        page = import_module(f"pages.{self.path.replace('-', '_') or 'start'}")
        scene: Scene = page.scene(view, table)
        return replace(scene, title=scene.title or _(self.title))


START = Topic("", Message("Start"))
OWN_DATA = Topic("data", Message("Your data"))
LESSONS = (
    Topic("kinds-of-learning", Message("Kinds of learning")),
    Topic("hypothesis", Message("The hypothesis")),
    Topic("cost", Message("The cost function")),
    Topic("descent", Message("Gradient descent")),
    Topic("local-minima", Message("Local minima")),
    Topic("learning-rate", Message("The learning rate")),
    Topic("multivariate", Message("Many features")),
    Topic("scaling", Message("Feature scaling")),
    Topic("polynomial", Message("Polynomial regression")),
    Topic("normal-equation", Message("The normal equation"), "four-houses"),
)
TOPICS = {topic.path: topic for topic in (START, *LESSONS, OWN_DATA)}
