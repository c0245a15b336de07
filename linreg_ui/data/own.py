"""A visitor's one own table."""

from linreg_ui.data.dataset import Dataset

OWN = "own"  # its name in the address


class OwnTable:
    version = 0
    table: Dataset | None = None

    def dump(self) -> str | None:
        return None

    def restore(self, text: str | None, version: int) -> None:
        pass
