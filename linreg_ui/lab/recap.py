"""The screen after a lesson's last beat: each question with its answer, and how the student did."""

from dataclasses import replace

from linreg_core.messages import Message
from linreg_ui.i18n import _
from linreg_ui.lab.banner import turner
from linreg_ui.lab.beats import NOT_THE_VIEW, Spot, lesson_at, place_of
from linreg_ui.lab.opening import Page, open_page, set_wording
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons.words import filled, quotes, still_numbers, title_of, worded
from linreg_ui.settings import Address, View, read_query
from linreg_ui.stage import Card, Item, Readout, Scene, Widget
from pages.topics import START, TOPICS

RECAP = replace(START, title=Message("Recap"))


def _row(room: Room, visitor: Visitor, spot: Spot, locale: str) -> dict[str, object]:
    row: dict[str, object] = {"id": spot.beat.id}
    for name, revealed in (("question", False), ("answer", True)):
        numbers = {}
        if quotes(getattr(spot.beat, name)):
            numbers = still_numbers(spot.page(room, visitor, locale, revealed).scene)
        set_wording(TOPICS[spot.beat.page], read_query(View, spot.address.query)[0], locale)
        row[name] = filled(getattr(worded(spot.beat), name), numbers)
    return row


def recap_page(
    room: Room, visitor: Visitor, address: Address, locale: str
) -> tuple[Page, list[Item]]:
    """With its banner. A beat that the lesson lacks gives the page without it, and says so."""
    lesson = lesson_at(room, visitor, address)
    if not lesson.beats or place_of(address).beat != len(lesson.beats) + 1:
        ended = dict.fromkeys(["beat", "answer", "given", "lesson", "edit"])
        page = open_page(room, visitor, address.changed(ended), locale)
        refusal = Message(
            "There is no beat {name}: the lesson has {count}.",
            name=address.query["beat"][-1][:20],
            count=len(lesson.beats),
        )
        if not lesson.beats:
            refusal = Message("This link names a lesson that only its author's browser holds.")
        return replace(page, refusals=[refusal, *page.refusals]), []

    address = Address("", {n: texts for n, texts in address.query.items() if n in NOT_THE_VIEW})
    view = read_query(View, address.query)[0]
    rows = [_row(room, visitor, Spot(b, address, lesson=lesson), locale) for b in lesson.beats]
    set_wording(RECAP, view, locale)
    words = {"score": _("You got {right} of the {answered} that you answered.")}
    listed = Widget("recap", "recap", {"rows": rows, "words": words})
    title = title_of(lesson) or _("My lesson")
    scene = Scene("", [Card("recap", "", [listed], wide=True)], title=title, uses_table=False)
    above: list[Item] = [turner(lesson, address), Readout("question", "", _(RECAP.title))]
    return Page(address, RECAP, view, None, scene, []), above
