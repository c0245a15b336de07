"""What the instructor set when starting the app. It is the same for every visitor."""

from dataclasses import dataclass, field

from linreg_ui.data.dataset import Dataset


@dataclass
class Room:
    address: str = ""  # where the class joins, in classroom mode
    tables: dict[str, Dataset] = field(default_factory=dict)


room = Room()
