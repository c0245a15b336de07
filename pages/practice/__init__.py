"""Practice that marks itself. The address holds the question and the answer given to it."""

from dataclasses import dataclass

from linreg_core.messages import Message
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import notation
from linreg_ui.settings import Address, View, count, entry, flag, one_of
from linreg_ui.stage import (
    Button,
    Choice,
    Either,
    Item,
    Link,
    Row,
    Scene,
    Task,
    TextBox,
    headline,
    markup,
    say,
    ticked,
    wrap,
)
from pages.practice.bank import SUBJECTS, Place
from pages.practice.marking import Marked, mark
from pages.practice.question import Chosen, Question, plain

LAST = 10**9  # of sets and of questions
LONGEST_ANSWER = 60
STEPS_GOAL = 90  # met only by an α close to the best; tests/pages/test_practice.py holds it to that

CHALLENGES = {
    "challenge/fit": (
        Message("Fit a line by hand"),
        "hypothesis?data=houses&goal=1&hide=answers&show=line&show=theta0&show=theta1&show=headline",
    ),
    "challenge/steps": (
        Message("Converge within {steps} steps", steps=STEPS_GOAL),
        f"descent?data=houses&scaling=mean&alpha=0.1&goal={STEPS_GOAL}&steps={STEPS_GOAL}"
        "&hide=answers&show=contour&show=cost&show=alpha&show=headline",
    ),
    "challenge/limit": (
        Message("Find the largest α that converges"),
        "learning-rate?data=houses&scaling=max&alpha=0.01&goal=1"
        "&hide=answers&show=cost&show=alpha&show=headline",
    ),
}


@dataclass(frozen=True)
class Settings(View):
    set: int = entry(count(1, LAST), 1)
    topic: str | None = entry(one_of(*SUBJECTS))
    q: int = entry(count(1, LAST), 1)
    again: int = entry(count(0, LAST), 0)
    reply: str = entry(lambda text: text[:LONGEST_ANSWER], "")
    sure: bool = entry(flag, False)  # an option is marked only once Check is pressed
    shown: bool = entry(flag, False)  # the solution has been seen, so a right answer earns no tick


def _address(view: Settings, **changes: object) -> str:
    """Of another question, with no answer given."""
    kept = {"set": view.set, "topic": view.topic, "q": view.q}
    return str(Address("practice").changed(kept | changes))


def _answer_box(view: Settings, question: Question, solved: bool) -> list[Item]:
    sets: dict[str, object] = {"shown": True} if solved else {}
    if isinstance(question.key, Chosen):
        options = [(str(i), option) for i, (option, _remark) in enumerate(question.key.options)]
        return [
            Choice("reply", _("Your answer"), view.reply, options, sets=sets | {"sure": None}),
            Row([Button("check", _("Check"), {"sure": True}, primary=not view.sure)]),
        ]
    box = TextBox(
        "reply",
        _("Your answer"),
        view.reply,
        placeholder=_("a decimal or a fraction"),
        most=LONGEST_ANSWER,
        sets=sets,
    )
    check = Button("check", _("Check"), primary=not view.reply)  # leaving the box sends it
    return [Row([box, check])]


def _response(view: Settings, place: Place, marked: Marked) -> list[Item]:
    if marked.outcome == "again":
        return [wrap("finding", marked.remark)]
    if marked.outcome == "wrong":
        remark = marked.remark or _("Compare your working with the solution below.")
        return [wrap("finding", headline("divergence", _("✕ Not right."), remark))]
    if view.shown:
        remark = _("You have seen this solution, so try another like it to earn the tick.")
        return [wrap("finding", headline("minimum", _("✓ Right."), remark))]
    return [Task(f"practice/{place.name}", headline("minimum", _("Right."), ""), 1)]


def _solution(question: Question) -> list[Item]:
    key = question.key
    result = key.options[key.right][0] if isinstance(key, Chosen) else plain(key.value)
    return [
        wrap("heading", _("Worked solution")),
        wrap("stack", *question.solution, say("The answer: <b>{answer}</b>", answer=result)),
        Link(_("Try this idea live, on other data →"), question.live),
    ]


def _progress(view: Settings) -> list[Item]:
    def row(label: str, address: str, prefix: str) -> Item:
        done = ticked(prefix)
        score = markup('<span class="minimum">✓ {count}</span>', count=done)
        return Row([Link(label, address), Either(done > 0, ["", score])])

    titles = {None: _("All topics, in turn")} | {key: _(s.title) for key, s in SUBJECTS.items()}
    topics = [
        row(
            f"▸ {title}" if key == view.topic else title,
            _address(view, topic=key, q=None),
            f"practice/{key}/" if key else "practice/",
        )
        for key, title in titles.items()
    ]
    # Past every set that this browser can have answered, if they were taken in order.
    fresh = {"set": (view.set + ticked("practice/")) % LAST + 1}
    fresh_start = dict.fromkeys(["q", "again", "reply", "sure", "shown"])
    return [
        wrap("heading", _("Topics, and your right answers")),
        *topics,
        wrap("heading", _("Challenges on the live pages")),
        *(row(_(title), address, key) for key, (title, address) in CHALLENGES.items()),
        Row([Button("set", _("New set of questions"), fresh | fresh_start)]),
    ]


def scene(view: Settings, _table: Dataset) -> Scene:
    place = Place.of(view.set, view.topic, view.q, view.again)
    if view.notation == "wb" and not place.subject.many_features:
        notation.set("w")
    question = place.question()
    given = view.sure if isinstance(question.key, Chosen) else view.reply.strip()
    marked = mark(question.key, view.reply) if given else None
    outcome = marked.outcome if marked else None
    solved = view.shown or outcome in ("right", "wrong")

    onward = _address(view, q=view.q % LAST + 1)
    ways: list[Item]
    if solved:
        another = _address(view, again=view.again % LAST + 1)
        ways = [
            Link(_("Next question →"), onward, primary=outcome == "right"),
            Link(_("Another like this"), another, primary=outcome != "right"),
        ]
    else:
        ways = [Button("shown", _("Show me how"), {"shown": True}), Link(_("Skip →"), onward)]
    where = _("Set {set}, question {q}: {topic}", set=view.set, q=view.q, topic=place.subject.title)
    picture = question.figure or (question.picture if solved else None)
    return Scene(
        say("Work each one out on paper. Your ticks stay in this browser, for you alone."),
        [picture] if picture else [],
        wrap(
            "stack long",
            wrap("muted", where),
            *question.ask,
        ),
        side=_progress(view),
        footer=[
            *_answer_box(view, question, solved and outcome != "right"),
            *(_response(view, place, marked) if marked else []),
            Row(ways),
            *(_solution(question) if solved else []),
        ],
        layout="worksheet questions" + ("" if question.figure else " picture-last"),
        uses_table=False,
    )
