"""How a file was read, and the boxes that overrule each guess."""

from typing import Any

from linreg_core.messages import DataError, Message
from linreg_ui.data.files import Origin
from linreg_ui.i18n import _
from linreg_ui.settings import count
from linreg_ui.stage import Action, Button, Choice, Field, Fold, Item, Toggle, markup, say, wrap

GUESSED = "guessed"
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}
MENUS: dict[str, dict[str, Any]] = {
    "separator": SEPARATORS,
    "decimal": {"point": ".", "comma": ","},
    "header": {"names": True, "data": False},
}
SKIP = count(0, 1_000_000)


def option_value(name: str, shown: Any) -> object:
    """From what a box shows, to the option of `read_table`."""
    if name in MENUS:
        return MENUS[name].get(shown)
    readers = {
        "sheet": str,
        "skip": int,
        "transpose": bool,
        "keep_totals": bool,
        "keep_codes": bool,
    }
    if name not in readers:
        raise DataError("The option {option} cannot be {value!r}.", option=name, value=shown)
    return readers[name](shown)


def _boxes(origin: Origin, action: str) -> list[Item]:
    if not origin.contents:
        return [
            wrap(
                "muted",
                _("The file has been let go to free memory. Load it again to read it another way."),
            )
        ]
    found = vars(origin.reading) if origin.reading else {}
    shown = found | {name: value for name, value in origin.options.items() if value is not None}

    def does(option: str) -> Action:
        return Action(f"table.{action}", {"option": option})

    def menu(option: str, label: str, *names: str) -> Choice:
        values = MENUS[option]
        chosen = next((key for key in values if values[key] == shown.get(option)), GUESSED)
        options = list(zip(values, names, strict=True))
        options += [(GUESSED, _("automatic"))] if chosen == GUESSED else []
        return Choice(f"{action}-{option}", label, chosen, options, "menu", action=does(option))

    def toggle(option: str, label: str) -> Toggle:
        return Toggle(f"{action}-{option}", label, bool(shown.get(option)), action=does(option))

    boxes: list[Item] = []
    if sheets := [(name, name) for name in found.get("sheets", ())]:
        sheet = shown["sheet"]
        boxes += [
            Choice(f"{action}-sheet", _("Sheet"), sheet, sheets, "menu", action=does("sheet"))
        ]
    elif found.get("separator") or not found:
        names = _("comma"), _("semicolon"), _("tab"), "|", _("spaces")
        boxes += [menu("separator", _("Separator"), *names)]
    boxes += [
        menu("decimal", _("Decimal mark"), _("point: 1.5"), _("comma: 1,5")),
        menu("header", _("First row"), _("column names"), _("data")),
        Field(
            f"{action}-skip", _("Lines skipped"), shown.get("skip"), rule=SKIP, action=does("skip")
        ),
        toggle("transpose", _("Variables are in rows")),
    ]
    if found.get("totals") or shown.get("keep_totals"):
        boxes.append(toggle("keep_totals", _("Keep total rows as data")))
    if found.get("codes") or shown.get("keep_codes"):
        boxes.append(toggle("keep_codes", _("Keep missing-value codes as data")))
    return boxes


def how_it_was_read(origin: Origin) -> list[Item]:
    heading = wrap("reading", say("How <b>{name}</b> was read", name=_name(origin)))
    notes = [wrap("reading-note", _(note)) for note in origin.notes]
    return [heading, *notes, *_boxes(origin, "reread")]


def why_it_was_not_read(origin: Origin) -> list[Item]:
    said = say(
        "<b>{name}</b> was not used. {reason}",
        name=_name(origin),
        reason=_(origin.refusal) if origin.refusal else "",
    )
    dismiss = Button("dismiss", _("Close"), action=Action("table.dismiss"))
    return [
        markup('<div class="unread" role="alert">{said}</div>', said=said),
        Fold(_("Read it another way"), [*_boxes(origin, "retry"), dismiss]),
    ]


def _name(origin: Origin) -> str:
    """A file's own name is not ours to translate."""
    return _(origin.name) if isinstance(origin.name, Message) else origin.name
