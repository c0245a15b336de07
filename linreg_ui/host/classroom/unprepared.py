"""Questions that the presenter can ask from any view. `poll=` in the address names one."""

from dataclasses import dataclass

from linreg_core.messages import Message
from linreg_ui.lab.beats import Spot, lesson_at, place_of, spot_at
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons import Ask, Beat
from linreg_ui.settings import TABLE, Address, View, entries

OF_THE_TABLE = tuple(name for name, e in entries(View).items() if e.metadata["owner"] == TABLE)


@dataclass(frozen=True)
class Unprepared:
    offer: Message
    question: Message
    ask: Ask
    view: str
    takes: tuple[str, ...]  # the settings that come along from the view that it is asked from


UNPREPARED = {
    "line": Unprepared(
        Message("Ask for everyone's line"),
        Message("Fit the line as well as you can."),
        Ask("line"),
        "cost?hide=answers&show=line&show=theta0&show=theta1",
        OF_THE_TABLE,
    ),
    "alpha": Unprepared(
        Message("Ask for everyone's α"),
        Message("Which α reaches the minimum in the fewest steps?"),
        Ask("slider", correct="fastest", tolerance=0.25),
        "learning-rate?hide=answers&show=cost&show=alpha",
        (*OF_THE_TABLE, "scaling", "start", "ddof"),
    ),
}


def unprepared_at(address: Address) -> Unprepared | None:
    asked = UNPREPARED.get(address.query.get("poll", [""])[-1])
    fits = asked and Address.read(asked.view).page == address.page and "beat" not in address.query
    return asked if fits else None


def question_at(room: Room, presenter: Visitor, address: Address) -> Spot | None:
    """The beat that the presenter is at, be it of a lesson or unprepared."""
    if not (asked := unprepared_at(address)):
        return spot_at(room, presenter, address)
    view = Address.read(asked.view).changed({name: address.query.get(name) for name in asked.takes})
    beat = Beat(view.page, asked.question.template, str(view).partition("?")[2], ask=asked.ask)
    revealed = place_of(address).answer != "0"
    address = beat.revealed(address) if revealed else address
    return Spot(beat, address, revealed, lesson_at(room, presenter, address))
