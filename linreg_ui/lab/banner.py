"""What stands above a beat's picture: the question, the answer, and the way on."""

from linreg_ui.i18n import _
from linreg_ui.lab.beats import Spot, place_of
from linreg_ui.lessons import Lesson
from linreg_ui.lessons.asking import Result, ask_widget
from linreg_ui.lessons.words import filled, heading, live_numbers, still_numbers, title_of, worded
from linreg_ui.settings import Address
from linreg_ui.stage import Action, Item, Readout, Row, Scene, Widget, say


def turner(lesson: Lesson, address: Address) -> Widget:
    """web/turner.js. It knows the whole lesson, so that a clicker never waits for Python."""
    beats = [
        {"heading": heading(beat), "reveals": beat.has_reveal, "id": beat.id}
        for beat in lesson.beats
    ]
    words = {
        "back": _("Back"),
        "reveal": _("Show the answer"),
        "next": _("Next →"),
        "list": _("All beats"),
        "recap": _("Recap"),
        "leave": _("Leave the lesson"),
        "edit": _("Edit this beat"),
    }
    values = {"title": title_of(lesson), "beats": beats, "words": words}
    return Widget("turner", "turner", values | {"editable": bool(place_of(address).lesson)})


def editing_button(label: str, action: str = "", at: int | None = None) -> Widget:
    """web/editing.js. It acts on the view as it stands, then opens the editor at beat `at`."""
    acts = Action(f"lesson.{action}", {"at": at}) if action else None
    return Widget(
        f"{action or 'leave'}-beat", "editing", {"label": label, "action": acts, "at": at}
    )


def _arranging(spot: Spot) -> Row:
    keep = _("Keep this as the view after the reveal") if spot.revealed else _("Keep this view")
    ways = editing_button(keep, "view", spot.number), editing_button(_("Cancel"), at=spot.number)
    return Row([*ways, say("Move the controls, and choose what appears under Show.")])


def items(spot: Spot, scene: Scene, opening: Scene | None, result: Result | None) -> list[Item]:
    """Where the reveal changes the view, the question keeps the numbers of the `opening` scene."""
    beat, numbers = worded(spot.beat), live_numbers(scene)
    question = filled(beat.question, still_numbers(opening) if opening else numbers)
    shown: list[Item] = [Readout("question", "", question)]
    if spot.revealed and beat.answer:
        shown.append(Readout("answer", "", filled(beat.answer, numbers)))
    if place_of(spot.address).edit:
        return [*shown, _arranging(spot)]
    if beat.ask:
        shown.append(ask_widget(spot.beat.id, beat.ask, scene, spot.revealed, result))
    return [turner(spot.lesson, spot.address), *shown] if spot.lesson and spot.number else shown
