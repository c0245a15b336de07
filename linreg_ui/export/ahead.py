"""Scenes built ahead of time, for when no Python is there to ask."""

from itertools import product

from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address
from linreg_ui.stage import Live, Scene, Slider
from linreg_ui.stage.encode import Show
from linreg_ui.stage.evaluate import Evaluator
from linreg_ui.stage.scene import parts


def _ahead(scene: Scene) -> dict[str, Slider]:
    return {part.key: part for part in parts(scene) if isinstance(part, Slider) and part.ahead}


def with_every_stop(room: Room, visitor: Visitor, first: Show, together: bool = True) -> list[Show]:
    """`first`, then a scene for each other place of the sliders whose stops have their own.

    Unless `together`, only one slider at a time leaves its place.
    """
    sliders, evaluate = _ahead(first.scene), Evaluator(first.scene)
    shows = [first]
    for stops in product(*(slider.stops or () for slider in sliders.values())):
        changes: dict[str, object] = {}
        for slider, stop in zip(sliders.values(), stops, strict=True):
            if stop != slider.value:
                sets = {
                    name: evaluate(value).tolist() if isinstance(value, Live) else value
                    for name, value in slider.sets.items()
                }
                changes = sets | changes | {slider.key: stop}
        if changes and (together or len(changes.keys() & sliders.keys()) == 1):
            address = Address.read(first.address).changed(changes)
            shows.append(show_at(room, visitor, address, str(first.chrome["language"])))
    # A stop that cannot be fitted has no slider to leave it by.
    return [show for show in shows if _ahead(show.scene).keys() == sliders.keys()]
