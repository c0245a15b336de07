"""A beat's text on screen. It is never markup or a template: a {name} is only looked up."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from linreg_core.support.numerals import brief
from linreg_ui.i18n import _
from linreg_ui.lessons.lesson import Beat, Lesson
from linreg_ui.lessons.reading import lecture
from linreg_ui.stage import Answer, Either, Num, Scene, Text, Words
from linreg_ui.stage.evaluate import Evaluator

_NAME = re.compile(r"(\{\w+\})")


def texts(lesson: Lesson) -> list[str]:
    found = [lesson.title]
    for beat in lesson.beats:
        found += [beat.title, beat.question, *(beat.ask.choices if beat.ask else ()), beat.answer]
    return [text for text in found if text]


@cache
def _ours() -> frozenset[str]:
    return frozenset(texts(lecture()))


def title_of(lesson: Lesson) -> str:
    return _(lesson.title) if lesson.title == lecture().title else lesson.title


def worded(beat: Beat) -> Beat:
    """The lecture's beats follow the language and notation, in any file. A teacher's words stay."""
    if beat.question not in _ours():
        return beat

    def said(text: str) -> str:
        return _(text) if text in _ours() else text

    ask = replace(beat.ask, choices=tuple(map(said, beat.ask.choices))) if beat.ask else None
    title, question, answer = map(said, (beat.title, beat.question, beat.answer))
    return replace(beat, title=title, question=question, answer=answer, ask=ask)


def live_numbers(scene: Scene) -> dict[str, Num]:
    return {name: named.number for name, named in scene.numbers.items()}


def still_numbers(scene: Scene) -> dict[str, Num]:
    """As they are in `scene`, for use beside another."""
    evaluate = Evaluator(scene)
    return {
        name: Num(float(evaluate(number.value)), number.digits, number.style)
        for name, number in live_numbers(scene).items()
    }


def quotes(text: str) -> bool:
    return bool(_NAME.search(text))


def filled(text: str, numbers: Mapping[str, Words]) -> Text:
    """Braces around anything but a number's name are shown as they are."""
    known = {f"{{{name}}}": number for name, number in numbers.items()}
    slots = {f"p{i}": known.get(part, part) for i, part in enumerate(_NAME.split(text)) if part}
    return Text("".join(f"{{{slot}}}" for slot in slots), slots)


def heading(beat: Beat) -> str:
    """A beat's name in a list, where no scene is at hand."""
    beat = worded(beat)
    return beat.title or _NAME.sub("…", beat.question)


def plain(words: Words, evaluate: Evaluator) -> str:
    """Another scene's words, as they stand in it."""
    if isinstance(words, Num):
        return brief(float(evaluate(words.value)), words.digits)
    if isinstance(words, Either):
        return plain(words.options[int(evaluate(words.index))], evaluate)
    if isinstance(words, Answer):
        return plain(words.words, evaluate)
    if isinstance(words, Text):
        bare = html.unescape(re.sub("<[^>]+>", "", words.html))
        return _NAME.sub(lambda slot: plain(words.slots[slot[0][1:-1]], evaluate), bare)
    return words
