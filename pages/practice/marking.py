"""Marking an answer: a decimal with a point or a comma, a fraction, or one of the options."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from linreg_ui.i18n import _
from pages.practice.question import Chosen, Typed

_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?")
_MIXED = re.compile(r"(-?)(\d+) +(\d+) ?/ ?([1-9]\d*)")
_POWER = re.compile(rf"(?:({_DECIMAL})[x×*])?10(?:\^|\*\*)(-?\d{{1,2}})")
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")


@dataclass(frozen=True)
class Marked:
    outcome: Literal["right", "wrong", "again"]  # "again": it could not be marked
    remark: str = ""


@dataclass(frozen=True)
class Reading:
    value: float
    unit: float = 0  # of its last decimal place; 0 for a whole number or a fraction

    def near(self, value: float) -> bool:
        """Exactly it, or it rounded or cut off."""
        return abs(self.value - value) <= max(self.unit * (1 - 1e-6), 1e-9 * max(abs(value), 1))

    def gives(self, value: float) -> bool:
        return Reading(self.value).near(value) or (self.near(value) and self.unit <= 0.01)


def readings(typed: str) -> list[Reading]:
    """Two for 1,500, which is 1.5 in some countries."""
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", typed)).lower()
    text = re.sub("[−–]", "-", re.split("[=≈]", text)[-1]).replace("。", ".").strip()
    text = re.sub(r"^([-+]) +", r"\1", text)
    found = [Reading(float(re.sub("[, ]", "", text)))] if _GROUPED.fullmatch(text) else []
    if mixed := _MIXED.fullmatch(text):
        size = int(mixed[2]) + int(mixed[3]) / int(mixed[4])
        return [Reading(-size if mixed[1] else size)]
    text = re.sub(r" *([/÷x×*]) *", r"\1", text.replace(",", "."))
    if re.fullmatch(_DECIMAL, text):
        place = int(Decimal(text).as_tuple().exponent)
        found.append(Reading(float(text), 10.0**place if place < 0 else 0))
    elif (parts := re.fullmatch(f"({_DECIMAL})[/÷]({_DECIMAL})", text)) and float(parts[2]):
        found.append(Reading(float(parts[1]) / float(parts[2])))
    elif power := _POWER.fullmatch(text):
        found.append(Reading(float(power[1] or 1) * 10.0 ** int(power[2])))
    return found


def mark(key: Typed | Chosen, answer: str) -> Marked:
    if isinstance(key, Chosen):
        remarks = {str(i): remark for i, (_option, remark) in enumerate(key.options)}
        if answer not in remarks:
            return Marked("again", _("Choose one of the answers."))
        return Marked("right") if answer == str(key.right) else Marked("wrong", remarks[answer])
    if not (typed := readings(answer)):
        return Marked("again", _("Type one number, such as 2.5, 2,5 or 5/2."))
    if any(reading.gives(key.value) for reading in typed):
        return Marked("right")
    for value, remark in key.slips:
        if any(reading.gives(value) for reading in typed):
            return Marked("wrong", remark)
    if any(reading.near(key.value) for reading in typed):
        return Marked("again", _("Close. Give two decimal places, or a fraction."))
    if any(reading.gives(-key.value) for reading in typed):
        return Marked("wrong", _("The size is right, but the sign is not."))
    return Marked("wrong")
