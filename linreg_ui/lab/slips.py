"""What looks like a slip of the pen in a lesson, though it could be meant. None is refused."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from linreg_core.messages import Message
from linreg_ui.i18n import language
from linreg_ui.lab.beats import Spot
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons import Beat, Lesson
from linreg_ui.stage import Scene
from linreg_ui.stage.scene import parts

MOST_TOLD = 10


def slips_in(beat: Beat, asked: Scene, revealed: Scene) -> list[Message]:
    return list(dict.fromkeys(_slips(beat, asked, revealed)))


def _slips(beat: Beat, asked: Scene, revealed: Scene) -> Iterator[Message]:
    screens = (asked, beat.question, beat.opening), (revealed, beat.answer, beat.revealed())
    for scene, text, _address in screens:
        for name in re.findall(r"\{(\w{3,})\}", text):
            if name not in scene.numbers and (
                near := get_close_matches(name, scene.numbers, 1, 0.7)
            ):
                yield Message(
                    "{typed} will show as typed. Did you mean {name}?",
                    typed=f"{{{name}}}",
                    name=f"{{{near[0]}}}",
                )
    # The reveal may bring what the opening view lacks, such as a readout that is an answer.
    keys = {getattr(part, "key", "headline") for part in parts([asked, revealed])}
    for name in (name for *_rest, address in screens for name in address.query.get("show", ())):
        if name not in keys:
            yield Message("This view has nothing called “{name}” to show.", name=name[:40])
    if beat.ask and beat.ask.tolerance > 1:
        yield Message(
            "An answer that is {percent}% off counts as right. In a file, 10% is tolerance = 0.1.",
            percent=f"{beat.ask.tolerance * 100:g}",
        )


def slips(room: Room, lesson: Lesson) -> list[Message]:
    """The first few, each with its beat's number."""
    found = []
    for number, beat in enumerate(lesson.beats, 1):
        spot = Spot(beat, beat.opening, lesson=lesson)
        scenes = (
            spot.page(room, Visitor(), language.get(), shown).scene for shown in (False, True)
        )
        for slip in slips_in(beat, *scenes):
            found.append(Message("Beat {number}: {cause}", number=number, cause=slip))
    return found[:MOST_TOLD]
