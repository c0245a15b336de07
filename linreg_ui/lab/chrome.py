"""What surrounds every scene: the menus, the way on, and who owns each setting."""

from linreg_ui.data.built_in import GENERATED, GENERATED_TITLE, built_in
from linreg_ui.data.dataset import Dataset, column_title
from linreg_ui.data.own import OWN
from linreg_ui.i18n import LANGUAGES, _, language
from linreg_ui.lab.banner import editing_button
from linreg_ui.lab.opening import known_tables
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.words import glossary, stage_words
from linreg_ui.settings import SHARED, View, entries
from linreg_ui.stage import Button, Choice, Field, Item, Link, Menu, Scene, Widget, wrap
from pages.topics import START, SYLLABUS, TOOLS, TOPICS, Topic


def _topics() -> Menu:
    numbered = [Link(f"{i}. {_(t.title)}", t.path) for i, t in enumerate(SYLLABUS, 1)]
    tools = [Link(_(topic.title), topic.path) for topic in TOOLS]
    return Menu("topics", _("Topics"), [Link(_(START.title), START.path), *numbered, *tools])


def _data(room: Room, visitor: Visitor, topic: Topic, view: View, table: Dataset | None) -> Menu:
    key = view.data or topic.data
    titles = {name: _(known.title) for name, known in built_in().items()}
    titles |= {GENERATED: _(GENERATED_TITLE)}
    titles |= {name: known.title for name, known in known_tables(room).items()}
    titles |= {key: table.title} if key and table and key not in titles else {}  # a draft's
    titles |= {OWN: _("Your own table")} if visitor.own.table else {}
    tied = {name: None for name, e in entries(topic.settings).items() if e.metadata["tied"]}
    sets = tied | {"x": None, "y": None}
    items: list[Item] = [Choice("data", _("Table"), key, list(titles.items()), "menu", sets=sets)]
    if key == GENERATED:
        fields = {
            "slope": _("Slope"),
            "noise": _("Noise σ"),
            "m": _("Rows m"),
            "outliers": _("Outliers"),
            "seed": _("Seed"),
        }
        items += [Field(name, label, getattr(view, name)) for name, label in fields.items()]
    elif table:
        columns = [(name, column_title(table.units, name)) for name in table.numeric]
        x, y = table.candidates(view)[0], table.y_name(view)
        items += [
            Choice("x", _("Feature x"), x, columns, "menu", sets=tied | {"data": key}),
            Choice("y", _("Target y"), y, columns, "menu", sets=tied | {"data": key}),
        ]
    if table and table.source:
        items.append(wrap("muted", _(table.source)))
    items.append(Link(_("Bring or edit your own table"), "data"))
    return Menu("data", _("Data"), items, titles.get(key or "", ""))


def _show(view: View) -> Menu:
    if view.hide:
        answers = Button("hide", _("Show the answers"), {"hide": None})
    else:
        answers = Button("hide", _("Hide the answers"), {"hide": "answers"})
    items: list[Item] = [answers, Widget("present", "present"), Widget("focus", "focus")]
    return Menu("show", _("Show"), items, _("answers hidden") if view.hide else "")


def _lesson(visitor: Visitor, drawn: bool) -> Menu:
    add = editing_button(_("Add to my lesson"), "add")
    count = len(visitor.draft.lesson.beats)
    edit = _("Edit my lesson ({count})", count=count) if count else _("Write or open a lesson")
    resume = Widget("resume", "resume", {"label": _("Go back to beat {number}", number="#")})
    ways: list[Item] = [Link(edit, "lesson?"), Link(_("Start the lesson"), "?beat=1"), resume]
    return Menu("lesson", _("Lesson"), [add, *ways] if drawn else ways)


def _preferences(view: View) -> Menu:
    notations = [("theta", "h, θ₀, θ₁"), ("wb", "f, b, w")]
    items: list[Item] = [
        Choice("lang", "Language · 语言", language.get(), list(LANGUAGES.items()), "menu"),
        Choice("notation", _("Notation"), view.notation, notations, "menu"),
        Widget("theme", "theme"),
        Widget("keys", "keys"),
    ]
    return Menu("settings", _("Settings"), items, "中文" if language.get() == "en" else "EN")


def _next(topic: Topic) -> list[Item]:
    order = [*SYLLABUS, TOOLS[0]]
    if topic not in SYLLABUS:
        return []
    following = order[order.index(topic) + 1]
    return [Link(_("Next: {title} →", title=_(following.title)), following.path, primary=True)]


def _owners(topic: Topic) -> dict[str, tuple[str, bool]]:
    own = f"/{topic.path}"
    names = {"": own, SHARED: topic.shares or own}
    about = {name: entry.metadata for name, entry in entries(topic.settings).items()}
    return {name: (names.get(a["owner"], a["owner"]), a["tied"]) for name, a in about.items()}


def chrome(
    room: Room, visitor: Visitor, topic: Topic, view: View, table: Dataset | None, scene: Scene
) -> dict[str, object]:
    data = [_data(room, visitor, topic, view, table)] if topic.data and scene.uses_table else []
    drawn = topic in TOPICS.values()  # unlike the editor and the recap
    ways = [Widget("share", "share"), *([Widget("join", "join")] if room.join else [])]
    return {
        "words": stage_words(),
        "glossary": glossary(),
        "language": language.get(),
        "notices": list(scene.notices),
        "topics": [_topics()],
        "menus": [
            *data,
            *([_show(view)] if drawn else []),
            _lesson(visitor, drawn),
            Menu("share", _("Share"), ways),
            _preferences(view),
        ],
        "banner": [],
        "next": _next(topic),
        "owners": _owners(topic),
        "shares": {path: other.shares for path, other in TOPICS.items() if other.shares},
        "downloads": room.downloads(topic, scene) if drawn else [],
        "reads_files": room.reads_files,
        "embeddable": room.embeddable,
        "join": room.join,
    }
