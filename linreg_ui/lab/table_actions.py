"""Actions on a visitor's own table."""

from collections.abc import Mapping
from typing import Any

from linreg_ui.lab.room import Outcome, Room, Visitor
from linreg_ui.settings import Address


def act(
    room: Room, visitor: Visitor, name: str, values: Mapping[str, Any], address: Address
) -> Outcome:
    return Outcome()
