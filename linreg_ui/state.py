"""The whole state of a view, as one typed, range-checked table that reads and writes the URL."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import urlencode

from linreg_core.features import MAX_FEATURES
from linreg_core.messages import Message
from linreg_core.scaling import SCALINGS
from linreg_ui.i18n import LANGUAGES

Query = Mapping[str, Sequence[str]]
Reader = Callable[[str], object]

MAX_STEPS = 10**9
MAX_DEGREE = 10
MOST_PINS = 6
HUGE = 1e100


def number(low: float, high: float, whole: bool = False) -> Reader:
    def read(text: str) -> float:
        value = float(text)
        if whole and value % 1:
            raise ValueError(Message("a whole number"))
        if not low <= value <= high:
            raise ValueError(
                Message("a number from {low} to {high}", low=f"{low:g}", high=f"{high:g}")
            )
        return int(value) if whole else value

    return read


def count(low: int, high: int) -> Reader:
    return number(low, high, whole=True)


def one_of(*choices: str) -> Reader:
    def read(text: str) -> str:
        if text not in choices:
            raise ValueError(Message("one of {choices}", choices=", ".join(choices)))
        return text

    return read


def flag(text: str) -> bool:
    return one_of("0", "1")(text) == "1"


def entry(read: Reader, default: object = None, most: int = 0) -> Any:
    """A name in the URL. With `most`, it repeats up to that often and gives a tuple."""
    return field(default=default, metadata={"read": read, "most": most})


ANY = number(-HUGE, HUGE)


@dataclass(frozen=True)
class View:
    """None means that the page chooses what suits the data. docs/teaching.md explains each."""

    data: str | None = entry(str)
    x: str | None = entry(str)
    y: str | None = entry(str)
    features: tuple[str, ...] | None = entry(str, most=MAX_FEATURES)
    # The generator
    slope: float = entry(number(-1e6, 1e6), 2.0)
    noise: float = entry(number(0, 1e6), 2.0)
    m: int = entry(count(1, 1_000_000), 50)
    outliers: int = entry(count(0, 1000), 0)
    seed: int = entry(count(0, 10**9), 1)
    # Descent
    scaling: str | None = entry(one_of(*SCALINGS))
    ddof: bool = entry(flag, False)
    alpha: float | None = entry(number(1e-300, HUGE))
    steps: int | None = entry(count(1, MAX_STEPS))
    step: int | None = entry(count(0, MAX_STEPS))
    start: tuple[float, ...] | None = entry(ANY, most=2)
    sequential: bool = entry(flag, False)
    equal: bool = entry(flag, False)
    # Hypothesis and cost
    theta0: float | None = entry(ANY)
    theta1: float | None = entry(ANY)
    row: int = entry(count(0, 1_000_000), 0)
    at: float | None = entry(ANY)
    residuals: bool = entry(flag, True)
    squares: bool = entry(flag, True)
    reveal: bool = entry(flag, False)
    origin: bool = entry(flag, False)
    # Learning rate
    logx: bool = entry(flag, False)
    logy: bool = entry(flag, False)
    pins: tuple[float, ...] = entry(number(1e-300, HUGE), (), most=MOST_PINS)
    epsilon: float | None = entry(number(1e-300, HUGE))
    minibatch: bool = entry(flag, False)
    batch: int = entry(count(1, 256), 4)
    # Scaling and many features
    blend: float | None = entry(number(0, len(SCALINGS)))
    follow: bool = entry(flag, True)
    mu: tuple[float, ...] | None = entry(ANY, most=2)
    s: tuple[float, ...] | None = entry(number(1 / HUGE, HUGE), most=2)
    example: tuple[float, ...] | None = entry(ANY, most=MAX_FEATURES)
    # Polynomials and the normal equation
    model: str = entry(one_of("powers", "root", "product"), "powers")
    degree: int = entry(count(1, MAX_DEGREE), 2)
    first: str | None = entry(str)
    second: str | None = entry(str)
    part: str = entry(one_of("idea", "twin", "few", "compare"), "idea")
    ridge: float | None = entry(number(1e-300, 1e300))
    rows: int = entry(count(1, 10**9), 100_000)
    passes: int = entry(count(1, MAX_STEPS), 2500)
    # Local minima and kinds of learning
    place: tuple[float, ...] | None = entry(number(-3, 3), most=2)
    round: int | None = entry(count(0, 100))
    whiten: bool = entry(flag, True)
    # Editing a table
    to: tuple[float, ...] | None = entry(ANY, most=2)
    # The room
    lang: str | None = entry(one_of(*LANGUAGES))
    present: bool = entry(flag, False)
    beat: int | None = entry(count(1, 99))
    answer: bool = entry(flag, False)

    exported: bool = False  # the scene is for an offline file


ENTRIES = {entry.name: entry for entry in fields(View) if entry.metadata}

# Values in the units of one choice of columns, which mean nothing for another.
TIED_TO_COLUMNS = "alpha start theta0 theta1 row at pins epsilon mu s example ridge to features"
TIED_TO_TABLE = TIED_TO_COLUMNS + " x y first second"


def forget(view: View, names: str) -> View:
    return read_query({name: [] for name in names.split()}, view)[0]


def read_query(query: Query, base: View | None = None) -> tuple[View, list[Message]]:
    """`base` with the query's values. No value means the default; a bad one gets a notice."""
    changes: dict[str, Any] = {}
    notices = []
    for name, texts in query.items():
        if name not in ENTRIES:
            continue
        try:
            known = ENTRIES[name]
            changes[name] = _read(texts, **known.metadata) if texts else known.default
        except ValueError as error:
            rule = error.args[0] if isinstance(error.args[0], Message) else Message("a number")
            notices.append(
                Message(
                    "{name} = {value} was not used: it must be {rule}.",
                    name=name,
                    value=", ".join(texts)[:40],
                    rule=rule,
                )
            )
    return replace(base or View(), **changes), notices


def _read(texts: Sequence[str], read: Reader, most: int) -> object:
    if not most:
        return read(texts[-1])
    if most == 2 and len(texts) != 2:
        raise ValueError(Message("a pair of values"))
    if len(texts) > most:
        raise ValueError(Message("a list of at most {most} values", most=most))
    return tuple(map(read, texts))


def as_texts(value: object) -> list[str]:
    values: Iterable[object] = value if isinstance(value, tuple | list) else [value]
    numbers = (int(v) if isinstance(v, bool) else v for v in values)
    return [repr(v).removesuffix(".0") if isinstance(v, float) else str(v) for v in numbers]


def write_query(view: View) -> str:
    changed = {name: v for name, e in ENTRIES.items() if (v := getattr(view, name)) != e.default}
    return urlencode({name: as_texts(value) for name, value in changed.items()}, doseq=True)
