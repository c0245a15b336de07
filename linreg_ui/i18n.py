"""Translation through gettext. The language belongs to the visitor being served."""

import gettext
import io
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import polib

from linreg_core.messages import Message
from linreg_ui.notation import symbols

LANGUAGES = {"en": "English", "zh": "简体中文"}
language = ContextVar("language", default="en")


def speak(locale: str | None) -> None:
    code = (locale or "en")[:2].lower()
    language.set(code if code in LANGUAGES else "en")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    source = polib.pofile(Path(__file__).parent / "locale" / f"{code}.po")
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))


def _(text: str, /, **values: object) -> str:
    """`text` in the visitor's language and notation, with `values` filled in."""
    if isinstance(text, Message):
        values, text = text.values, text.template
    translated = symbols(_catalogue(language.get()).gettext(text)) if text else ""
    filled = {name: _(v) if isinstance(v, Message) else v for name, v in values.items()}
    return translated.format(**filled) if filled else translated
