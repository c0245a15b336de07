"""What the class has been asked and has answered, and where its presenter is."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

# By browser: its answer, and whether that is right.
Round = dict[str, tuple[Sequence[float], bool | None]]


@dataclass
class Poll:
    """One question, and each round of answers to it."""

    beat: int  # its number in the lesson; 0 if it was asked unprepared
    question: str
    kind: str
    choices: list[str] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=lambda: [{}])
    closed: bool = False  # the last round has seen the reveal
    shown: bool | None = None  # on the projector; by default, from the reveal on

    def on_screen(self, revealed: bool) -> bool:
        return revealed and any(self.rounds) if self.shown is None else self.shown

    def ask_again(self) -> None:
        if self.rounds[-1]:
            self.rounds.append({})
        self.closed, self.shown = False, None


@dataclass
class Record:
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    name: str = field(default_factory=lambda: secrets.token_hex(4))  # tells one class from the next
    address: str | None = None  # None until the presenter has come
    lesson: str = ""  # the id of the one that the server was started with
    needs_presenter: bool = False  # the lesson or the table is one that their browser keeps
    shared_table: str = ""  # which of the presenter's own tables the class may see
    shared_network: bool = False  # many phones may answer from one network address
    polls: dict[str, Poll] = field(default_factory=dict)

    def start_again(self) -> None:
        self.name, self.polls = secrets.token_hex(4), {}

    def plain(self) -> dict[str, Any]:
        """A copy for JSON, which answers that come later do not disturb."""
        polls = {
            key: vars(poll) | {"rounds": [dict(answers) for answers in poll.rounds]}
            for key, poll in self.polls.items()
        }
        return vars(self) | {"polls": polls}

    @classmethod
    def of(cls, plain: dict[str, Any]) -> "Record":
        polls = {key: Poll(**poll) for key, poll in plain["polls"].items()}
        return replace(cls(**plain), polls=polls)
