"""What a class adds to the full app: the presenter's controls, and others' way into the class."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linreg_core.messages import DataError
from linreg_ui.host.classroom import leading, results
from linreg_ui.host.classroom.hall import Hall
from linreg_ui.host.classroom.leading import Question, items
from linreg_ui.host.classroom.record import Poll
from linreg_ui.host.classroom.unprepared import UNPREPARED, question_at, unprepared_at
from linreg_ui.i18n import _, language
from linreg_ui.lab.beats import Spot, lesson_at, view_of
from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.settings import ROOM, Address
from linreg_ui.stage import (
    Action,
    Button,
    Card,
    Either,
    Item,
    Menu,
    Num,
    Row,
    Scene,
    Text,
    Widget,
    markup,
    say,
    setting,
    wrap,
)
from linreg_ui.stage.encode import Show
from pages.topics import TOPICS

SHEET = "lab/class/answers.csv"


def anchor(href: str, label: str, attributes: str = "") -> Text:
    """A link that leaves the stage. `href` is ours, never a user's."""
    return markup(f'<a class="link" href="{href}" {attributes}>{{label}}</a>', label=label)


def _button(name: str, label: str, primary: bool = False) -> Button:
    return Button(f"class-{name}", label, action=Action(f"class.{name}"), primary=primary)


def _part(name: str, **values: object) -> Widget:
    return Widget(f"class-{name}", "presenter", {"part": name, **values})


def _is_shared(hall: Hall) -> bool:
    return hall.record.shared_table == leading.table_name(hall.presenter())


def _is_withheld(hall: Hall, address: Address) -> bool:
    shows_own = leading.uses_own_table(address) and hall.presenter().own.table
    return bool(shows_own) and not _is_shared(hall)


def _menu(hall: Hall, address: Address) -> Menu:
    topic = TOPICS.get(address.page)
    table = {"data": topic.data if topic else None}
    listed: list[Item] = []
    for name, asked in UNPREPARED.items():
        opens = Address.read(asked.view).changed({"poll": name} | table)
        takes = [*asked.takes, "lesson"]
        offer = {"part": "ask", "label": _(asked.offer), "opens": str(opens), "takes": takes}
        listed.append(Widget(f"class-ask-{name}", "presenter", offer))
    if hall.presenter().own.table:
        stop, share = _("Stop sharing my table"), _("Share my table with the class")
        listed.append(_button("unshare", stop) if _is_shared(hall) else _button("share", share))
    warning = _("Forget all of this class's answers? Download them first if you want them.")
    listed += [
        anchor(SHEET, _("Download the answers (CSV)"), "download"),
        _part("new", label=_("Start a new class"), warning=warning),
    ]
    return Menu("class", _("Class"), listed)


def _question(hall: Hall, spot: Spot) -> Question | None:
    """The projector may be a moment ahead of the class."""
    question, presenter = hall.leading.question, hall.presenter()
    if question and question.key == leading.poll_key(spot, presenter):
        return question
    return leading.question_of(hall.room, presenter, spot)


def _controls(spot: Spot, poll: Poll, shown: bool, unshared: bool) -> Row:
    count, here = (Num(setting(f"class_{name}"), style="count") for name in ("count", "here"))
    answered = say("Answered: <b>{count}</b> of {here}", count=count, here=here)
    said = Either(setting("class_count") >= 0, ["…", answered])
    listed: list[Item] = [
        wrap("class-count", _("Phones cannot see this yet.") if unshared else said)
    ]
    if unshared:
        listed.append(_button("share", _("Share my table with the class"), primary=True))
    if shown:
        listed.append(_button("hide", _("Hide the class's answers")))
    else:
        listed.append(_button("show", _("Show the class's answers")))
    if poll.closed or shown or spot.revealed:
        listed.append(_button("again", _("Ask again")))
    if not spot.number:
        if not spot.revealed:
            listed.append(_part("reveal", label=_("Show the answer"), next=True))
        listed.append(_part("finish", label=_("Finish"), next=spot.revealed))
    return Row(listed)


def _with_results(show: Show, question: Question, showing: results.Showing) -> Show:
    address, added = Address.read(show.address), question.results.panels(showing)
    names = address.query.get("show", ())
    panels = {panel.key: panel for panel in show.scene.panels}
    shown = [panels[key] for key in dict.fromkeys(names or panels) if key in panels]
    own = [replace(panel, wide=False, tall=False) for panel in shown[:2]]  # more leave no room
    if question.results.alone and added:
        own = []
    elif len(own) > 1:
        added = [replace(part, wide=True) for part in added]
    keys = [*names, *(part.key for part in added)] if names else None
    scene = replace(show.scene, panels=[*own, *added])
    return replace(show, address=str(address.changed({"show": keys})), scene=scene)


def _asking(hall: Hall, show: Show, spot: Spot, question: Question) -> tuple[Show, list[Item], str]:
    poll, choices = hall.poll_for(spot, question), question.markers[language.get()].ask.choices
    shown, rounds = poll.on_screen(spot.revealed), range(1, len(poll.rounds) + 1)
    banner = items(show, "banner", "ask")
    if shown:
        showing = results.Showing(show.scene, rounds[-2:], spot.revealed, choices)
        show = _with_results(show, question, showing)
    elif choices and not spot.revealed:
        banner.append(wrap("class-choices", *(wrap("", choice) for choice in choices)))
    controls = _controls(spot, poll, shown, _is_withheld(hall, spot.address))
    return show, [*banner, controls], f"{question.key} {len(rounds)}"


def _for_presenter(hall: Hall, show: Show) -> Show:
    hall.presenter_is_served()
    presenter, address = hall.presenter(), Address.read(show.address)
    names = [name for name in address.query.get("show", ()) if not name.startswith(results.KEY)]
    address = address.changed({"show": names})
    show, followed = replace(show, address=str(address)), leading.is_followed(address)
    spot = question_at(hall.room, presenter, address) if followed else None
    if spot and unprepared_at(address):
        show = leading.show_question(hall.room, presenter, spot, language.get())
        # As with a beat, its settings end with it.
        chrome: Mapping[str, Any] = show.chrome
        owners = {name: owner for name, owner in chrome["owners"].items() if owner[0] == ROOM}
        show = replace(show, chrome={**chrome, "owners": owners})
    banner, poll = items(show, "banner"), ""
    if spot and (question := _question(hall, spot)):
        show, banner, poll = _asking(hall, show, spot, question)
    menus = [*items(show, "menus"), _menu(hall, address)]
    if followed and not poll and _is_withheld(hall, address):
        menus.insert(0, _button("share", _("Share my table with the class"), primary=True))
    words = {"here": _("Join · {count} here"), "crowded": _("Let in phones that share an address")}
    menus.append(_part("link", poll=poll, words=words))
    return replace(show, chrome={**show.chrome, "banner": banner, "menus": menus})


def _for_student(hall: Hall, visitor: Visitor, show: Show) -> Show:
    """The lesson has the answers in it, so during a class only the presenter turns its pages."""
    address, way_in = Address.read(show.address), anchor("class", _("Follow the class"))
    chrome = {**show.chrome, "menus": [way_in, *items(show, "menus")]}
    if (
        "beat" not in address.query
        or lesson_at(hall.room, visitor, address) is not hall.room.taught
    ):
        return replace(show, chrome=chrome)
    card = Card("class", _("A class is on, and its presenter leads the lesson."), [way_in])
    bare = address.changed(dict.fromkeys(view_of(address).query))
    scene = Scene("", [card], title=_("Class"))
    return Show(str(bare), scene, chrome | {"banner": [], "next": [], "notices": []})


def dress(hall: Hall, visitor: Visitor, show: Show) -> Show:
    if visitor is hall.presenter():
        return _for_presenter(hall, show)
    return _for_student(hall, visitor, show)


def act(
    hall: Hall, room: Room, visitor: Visitor, name: str, _values: object, address: Address
) -> Outcome:
    if visitor is not hall.presenter():
        raise DataError("Only the presenter can do that.")
    record, spot = hall.record, question_at(room, visitor, address)
    question = spot and _question(hall, spot)
    poll = hall.poll_for(spot, question) if spot and question else None
    changes: dict[str, object] = {}
    with hall.lock:
        if name in ("share", "unshare"):
            record.shared_table = leading.table_name(visitor) if name == "share" else ""
        elif name == "let-in":
            record.shared_network = True
            hall.turned_away.clear()
        elif name in ("show", "hide") and poll:
            poll.shown = name == "show"
        elif name == "again" and spot and poll:
            poll.ask_again()
            changes |= dict.fromkeys(address.query.keys() - {"poll"})
            changes |= spot.as_written(revealed=False).query
    if name == "new":
        hall.start_again()
    # The class learns of the new round and of its view at once, unless it has moved on.
    hall.lead(str(address.changed(changes)) if changes and poll is hall.poll else None)
    return Outcome(changes)
