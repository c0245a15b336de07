"""From a lesson to its TOML file, laid out for a person to read: a table has one row a line."""

import json

import numpy as np

from linreg_ui.data.dataset import Dataset
from linreg_ui.lessons.lesson import FORMAT, Ask, Beat, Lesson
from linreg_ui.lessons.reading import ASK_KEYS


def beat_keys(beat: Beat) -> dict[str, object]:
    """What `read_beat` takes, without the keys that have their defaults."""
    keys: dict[str, object] = {n: getattr(beat, n) for n in ("title", "page", "view", "question")}
    if ask := beat.ask:
        usual = Ask(ask.kind, slider="")
        chosen = {n: v for n in ASK_KEYS[ask.kind] if (v := getattr(ask, n)) != getattr(usual, n)}
        keys |= {"ask": ask.kind} | {n: list(v) if n == "choices" else v for n, v in chosen.items()}
    keys |= {"reveal": beat.reveal, "answer": beat.answer}
    return {name: value for name, value in keys.items() if value != "" or name == "page"}


def _value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, str):
        # TOML escapes what JSON does, and DEL. It cannot hold half of a surrogate pair.
        text = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
        return text.encode(errors="replace").decode()
    return repr(value).removesuffix(".0")


def _lines(keys: dict[str, object]) -> list[str]:
    return [f"{name} = {_value(value)}" for name, value in keys.items()]


def _table(name: str, table: Dataset) -> list[str]:
    about = {"title": table.title, "source": table.source, "columns": list(table.columns)}
    rows = np.column_stack(list(table.columns.values())).tolist()
    return [
        f"[table.{_value(name)}]",
        *_lines({key: value for key, value in about.items() if value}),
        "rows = [",
        *(f"  {_value(row)}," for row in rows),
        "]",
    ]


def write_lesson(lesson: Lesson) -> str:
    blocks = [
        _lines({"format": FORMAT, "title": lesson.title}),
        *(["[[beat]]", *_lines(beat_keys(beat))] for beat in lesson.beats),
        *(_table(name, table) for name, table in lesson.tables.items()),
    ]
    return "\n\n".join(map("\n".join, blocks)) + "\n"
