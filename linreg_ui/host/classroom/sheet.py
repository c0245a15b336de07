"""The class's answers as CSV: one row an answer."""

import numpy as np

from linreg_ui.export.sheets import table_csv
from linreg_ui.host.classroom.record import Record

HEADER = ("beat", "question", "round", "student", "choice", "number", "theta0", "theta1", "right")
TEXT = ("question", "choice")


def answers_csv(record: Record) -> bytes:
    """A student is a number, the same in every row. It leads back to no browser."""
    browsers = sorted({b for poll in record.polls.values() for r in poll.rounds for b in r})
    students = {browser: number for number, browser in enumerate(browsers, 1)}
    rows: list[dict[str, object]] = []
    for poll in record.polls.values():
        for number, answers in enumerate(poll.rounds, 1):
            for browser, (given, right) in sorted(answers.items()):
                row: dict[str, object] = {"beat": poll.beat or None, "question": poll.question}
                row |= {"round": number, "student": students[browser], "right": right}
                if poll.kind == "line":
                    row |= {"theta0": given[0], "theta1": given[1]}
                else:
                    row["number"] = given[0]
                    row["choice"] = poll.choices[int(given[0]) - 1] if poll.choices else ""
                rows.append(row)
    if not rows:
        return f"{','.join(HEADER)}\n".encode("utf-8-sig")
    columns = {
        name: np.array([row.get(name, "") for row in rows], object)
        if name in TEXT
        else np.array([row.get(name) for row in rows], float)
        for name in HEADER
    }
    return b"".join(table_csv(columns))
