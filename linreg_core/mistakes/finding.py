"""What a diagnosis returns."""

from dataclasses import dataclass, field
from typing import Literal

from linreg_core.messages import Message
from linreg_core.mistakes.suspects import Suspect


@dataclass(frozen=True)
class Finding:
    name: str
    message: Message
    about: Literal["theta", "cost", "prediction"] = field(default="theta", repr=False)
    suspect: Suspect | None = field(default=None, repr=False, compare=False)  # the run that fits

    def __str__(self) -> str:
        return f"{self.name}: {self.message}"
