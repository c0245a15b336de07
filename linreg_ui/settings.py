"""Settings: typed, range-checked names in an address. Each topic adds its own to `View`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlencode

from linreg_core.messages import Message
from linreg_core.support.numerals import brief
from linreg_ui.i18n import LANGUAGES

Query = Mapping[str, Sequence[str]]
Changes = Mapping[str, object]  # name → its new value, or None for the default
Settings = TypeVar("Settings")

HUGE = 1e100

# Who remembers a setting when the visitor turns to another page. By default its topic does.
ROOM = "room"  # goes everywhere, through a lesson too
TABLE = "table"  # goes to every topic
SHARED = "shared"  # goes to the topic that shows the same problem, if there is one


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    whole: bool = False

    @property
    def rule(self) -> Message:
        low, high = (f"{end:,.0f}" if self.whole else brief(end) for end in (self.low, self.high))
        if self.whole:
            return Message("a whole number from {low} to {high}", low=low, high=high)
        if 0 < self.low <= 1 / HUGE:
            return Message("a number above 0, up to {high}", high=high)
        return Message("a number from {low} to {high}", low=low, high=high)

    def __call__(self, text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            raise ValueError(self.rule) from None
        if not self.low <= value <= self.high or (self.whole and value % 1):
            raise ValueError(self.rule)
        return int(value) if self.whole else value


ANY = Number(-HUGE, HUGE)
POSITIVE = Number(1e-300, HUGE)


def count(low: int, high: int) -> Number:
    return Number(low, high, whole=True)


def one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise ValueError(Message("one of {choices}", choices=", ".join(choices)))
        return text

    return read


def flag(text: str) -> bool:
    return one_of("0", "1")(text) == "1"


def entry(
    read: Callable[[str], object],
    default: object = None,
    most: int = 0,
    owner: str = "",
    tied: bool = False,
) -> Any:
    """A name in the address. With `most`, it repeats up to that often and gives a tuple.

    A `tied` value is in the units of the chosen columns, so it is forgotten when they change.
    """
    about = {"read": read, "most": most, "owner": owner, "tied": tied}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class View:
    """What every address can hold. None means that the page chooses what suits the data."""

    lang: str | None = entry(one_of(*LANGUAGES), owner=ROOM)
    notation: str = entry(one_of("theta", "wb"), "theta", owner=ROOM)
    present: bool = entry(flag, False, owner=ROOM)

    data: str | None = entry(str, owner=TABLE)
    x: str | None = entry(str, owner=TABLE)
    y: str | None = entry(str, owner=TABLE)
    slope: float = entry(Number(-1e6, 1e6), 2.0, owner=TABLE)
    noise: float = entry(Number(0, 1e6), 2.0, owner=TABLE)
    m: int = entry(count(1, 1_000_000), 50, owner=TABLE)
    outliers: int = entry(count(0, 1000), 0, owner=TABLE)
    seed: int = entry(count(0, 10**9), 1, owner=TABLE)

    show: tuple[str, ...] = entry(str, (), most=60)
    hide: str | None = entry(one_of("answers"))


def entries(kind: type) -> dict[str, Field[Any]]:
    return {entry.name: entry for entry in fields(kind)}


def read_query(kind: type[Settings], query: Query) -> tuple[Settings, dict[str, Message]]:
    """The settings, and why each bad value gave way to its default."""
    values, refused = {}, {}
    for name, known in entries(kind).items():
        if texts := query.get(name):
            try:
                values[name] = _read(texts, known.metadata["read"], known.metadata["most"])
            except ValueError as error:
                refused[name] = Message(
                    "{name} = {value} was not used: it must be {rule}.",
                    name=name,
                    value=", ".join(texts)[:40],
                    rule=error.args[0],
                )
    return kind(**values), refused


def _read(texts: Sequence[str], read: Callable[[str], object], most: int) -> object:
    if not most:
        return read(texts[-1])
    if most == 2 and len(texts) != 2:
        raise ValueError(Message("a pair of values"))
    if len(texts) > most:
        raise ValueError(Message("a list of at most {most} values", most=most))
    return tuple(map(read, texts))


def as_texts(value: object) -> list[str]:
    values: Iterable[object] = value if isinstance(value, tuple | list) else [value]
    plain = (int(v) if isinstance(v, bool) else v for v in values if v is not None)
    return [str(float(v)).removesuffix(".0") if isinstance(v, float) else str(v) for v in plain]


@dataclass(frozen=True)
class Address:
    """A page and its settings, such as `descent?alpha=0.3`. It is the whole of a view."""

    page: str
    query: Query = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> "Address":
        page, _mark, query = text.partition("?")
        return cls(page, parse_qs(query))

    def changed(self, changes: Changes) -> "Address":
        query = {**self.query, **{name: as_texts(value) for name, value in changes.items()}}
        return Address(self.page, {name: texts for name, texts in query.items() if texts})

    def __str__(self) -> str:
        return f"{self.page}?{urlencode(self.query, doseq=True)}".removesuffix("?")
