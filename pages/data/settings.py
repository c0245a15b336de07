"""What the address of the data page holds."""

from dataclasses import dataclass

from linreg_ui.data.dataset import MAX_DRAWN
from linreg_ui.settings import View, count, entry


@dataclass(frozen=True)
class Settings(View):
    point: int = entry(count(0, MAX_DRAWN), 0, tied=True)  # the chosen one, among those drawn
    top: int = entry(count(1, 2_000_000), 1, tied=True)  # the first row in the grid
