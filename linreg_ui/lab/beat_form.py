"""The editor's form for one beat."""

from collections.abc import Iterator, Sequence

from linreg_core.support.numerals import brief
from linreg_ui.i18n import _
from linreg_ui.lab.beats import Spot
from linreg_ui.lab.slips import slips_in
from linreg_ui.lessons import Ask
from linreg_ui.lessons.asking import has_line, sliders
from linreg_ui.lessons.words import filled, plain, still_numbers, worded
from linreg_ui.settings import Number
from linreg_ui.stage import (
    Action,
    Card,
    Choice,
    Field,
    Item,
    Link,
    Row,
    Scene,
    TextBox,
    Toggle,
    Widget,
    wrap,
)
from linreg_ui.stage.evaluate import Evaluator
from pages.topics import TOPICS


class _Form:
    """A control's key holds the beat's number, so that what is typed never reaches another beat."""

    def __init__(self, spot: Spot) -> None:
        self.beat = worded(spot.beat)
        self.at = spot.number

    def key(self, name: str) -> str:
        return f"{name}-{self.at}"

    def sets(self, name: str) -> Action:
        return Action("lesson.set", {"at": self.at, "key": name})

    def text(self, name: str, label: str, value: str, lines: int = 1) -> TextBox:
        return TextBox(self.key(name), label, value, lines, action=self.sets(name))

    def menu(self, name: str, label: str, value: object, options: list[tuple[str, str]]) -> Choice:
        return Choice(self.key(name), label, str(value), options, "menu", action=self.sets(name))

    def words(self, name: str, label: str, scene: Scene) -> list[Item]:
        """A box, the list of numbers that it can quote, and how it will read."""
        text, numbers = getattr(self.beat, name), still_numbers(scene)
        listed = [[key, named.label, numbers[key]] for key, named in scene.numbers.items()]
        values = {"box": self.key(name), "label": _("Insert a live number…"), "numbers": listed}
        items: list[Item] = [self.text(name, label, text, 2)]
        if listed:
            items.append(Widget(self.key(f"{name}-numbers"), "number-list", values))
        if any(f"{{{key}}}" in text for key in numbers):
            items.append(wrap("muted", _("It reads:"), filled(text, numbers)))
        return items

    def asking(self, asked: Scene, revealed: Scene) -> list[Item]:
        kinds = [("nothing", _("nothing")), ("choice", _("a choice")), ("number", _("a number"))]
        kinds += [("slider", _("a slider's value"))] * bool(sliders(asked))
        kinds += [("line", _("a line"))] * has_line(asked)
        ask = self.beat.ask
        kind = self.menu("ask", _("Ask the students for"), ask.kind if ask else "nothing", kinds)
        if not ask:
            return [kind]
        if ask.kind == "choice":
            choices = ask.choices
            options = [
                ("", _("none: it is a poll")),
                *((str(i), c) for i, c in enumerate(choices, 1)),
            ]
            return [
                Row([kind, self.menu("correct", _("Correct"), ask.correct or "", options)]),
                self.text("choices", _("The choices, one a line"), "\n".join(choices), 3),
            ]
        return [Row([kind, *self._marking(ask, asked, revealed)])]

    def _marking(self, ask: Ask, asked: Scene, revealed: Scene) -> Iterator[Item]:
        if ask.kind == "slider":
            named = [(key, slider.label) for key, slider in sliders(asked).items()]
            yield self.menu("slider", _("Slider"), ask.slider, named)
        if ask.kind != "line":
            own = isinstance(ask.correct, int | float)
            options = [("", _("none: it is a poll"))]
            options += [(key, named.label) for key, named in revealed.numbers.items()]
            options += [(str(ask.correct), brief(float(ask.correct or 0), 12))] if own else []
            chosen = "" if ask.correct is None else ask.correct
            yield self.menu("correct", _("Correct"), chosen, options)
            typed = ask.correct if own else None
            yield Field(self.key("typed"), _("or type it"), typed, action=self.sets("correct"))
        yield Field(
            self.key("tolerance"),
            _("Right within, in %"),
            ask.tolerance * 100,
            rule=Number(0, 10_000),
            action=self.sets("tolerance"),
        )

    def picture(self, scene: Scene) -> list[Item]:
        query, here = self.beat.opening.query, f"?beat={self.at}&lesson=mine"
        evaluate = Evaluator(scene)
        things = [[panel.key, plain(panel.title, evaluate)] for panel in scene.panels]
        things += _named([*scene.side, *scene.footer])
        things += [["headline", _("The headline")]] * bool(scene.headline)
        shows = {"things": things, "shown": query.get("show", ()), "label": _("It shows")}
        hides = _("Hide the answers until the reveal")
        links: list[Item] = [
            Link(_("Set the view"), f"{here}&edit=1"),
            Link(_("Set the view after the reveal"), f"{here}&edit=1&answer=1"),
            Link(_("Try this beat"), here, primary=True),
        ]
        return [
            Widget(self.key("show"), "beat-shows", shows | {"action": self.sets("show")}),
            Toggle(self.key("hide"), hides, "hide" in query, action=self.sets("hide")),
            Row(links),
        ]


def _named(items: Sequence[Item]) -> list[list[str]]:
    found: list[list[str]] = []
    for item in items:
        key, label = getattr(item, "key", ""), getattr(item, "label", "")
        found += [[key, label]] if key and label else _named(getattr(item, "items", ()))
    return found


def beat_form(spot: Spot, asked: Scene, revealed: Scene) -> Card:
    form, beat = _Form(spot), spot.beat
    items = [
        *form.words("question", _("Question"), asked),
        *form.asking(asked, revealed),
        *form.words("answer", _("Answer, shown at the reveal"), revealed),
        *form.picture(asked),
        form.text("title", _("A short name for the list of beats"), form.beat.title),
    ]
    items += [wrap("notice", _(slip)) for slip in slips_in(beat, asked, revealed)]
    title = _("Beat {number}: {topic}", number=spot.number, topic=_(TOPICS[beat.page].title))
    return Card("beat", title, items, tall=True)
