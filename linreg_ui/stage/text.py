"""Sentences, formulas and tables with live numbers.

A template is our own HTML. A string in a slot is always shown as text, so users' words go there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from latex2mathml.converter import convert

from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage.live import Live, Operand


@dataclass(frozen=True)
class Num:
    """`term` always shows a sign, `factor` brackets a negative, `count` groups thousands."""

    value: Operand
    digits: int = 5
    style: Literal["plain", "term", "factor", "count"] = "plain"


@dataclass(frozen=True)
class Text:
    html: str
    slots: dict[str, "Words"]


@dataclass(frozen=True)
class Either:
    index: Live
    options: Sequence["Words"]


@dataclass(frozen=True)
class Answer:
    """Words that give the result away, and what stands in their place under `hide=answers`."""

    words: "Words"
    instead: "Words" = ""


Words = str | Num | Text | Either | Answer
Slot = Words | Live | float


def markup(html: str, /, **slots: Slot) -> Text:
    return Text(symbols(html), {k: v if isinstance(v, Words) else Num(v) for k, v in slots.items()})


def say(template: str, /, **slots: Slot) -> Text:
    """Markup in the visitor's language."""
    return markup(_(template), **slots)


_mathml = cache(convert)


def tex(formula: str, display: Literal["inline", "block"] = "inline") -> Text:
    return Text(_mathml(symbols(formula), display=display), {})


def wrap(style: str, *parts: Slot) -> Text:
    """A block with one of the stylesheet's classes."""
    slots = {f"p{i}": part for i, part in enumerate(parts)}
    return markup(f'<div class="{style}">{" ".join(f"{{{s}}}" for s in slots)}</div>', **slots)


def grid(header: Sequence[Slot], rows: Sequence[Sequence[Slot]], style: str = "numbers") -> Text:
    """A table. With a header, the first cell names its row."""
    slots: dict[str, Slot] = {}

    def cell(tag: str, content: Slot) -> str:
        if isinstance(content, str) and not content:
            return "<td></td>"
        slots[name := f"c{len(slots)}"] = content
        return f"<{tag}>{{{name}}}</{tag}>"

    def row(cells: Sequence[Slot], named: int) -> str:
        return (
            f"<tr>{''.join(cell('th' if i < named else 'td', c) for i, c in enumerate(cells))}</tr>"
        )

    head = f"<thead>{row(header, len(header))}</thead>" if header else ""
    body = "".join(row(cells, bool(header)) for cells in rows)
    html = f'<table class="{style}">{head}<tbody>{body}</tbody></table>'
    return markup(html, **slots)


def headline(color: str, word: str, sentence: Words) -> Text:
    return markup(f'<strong class="{color}">{{word}}</strong> {{rest}}', word=word, rest=sentence)


def code(text: str) -> Text:
    return Text('<pre tabindex="0">{code}</pre>', {"code": text})


def scrolling(content: Words) -> Text:
    return markup('<div class="scrolls" tabindex="0">{content}</div>', content=content)
