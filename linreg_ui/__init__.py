"""Everything between the core and the screen. For a notebook: `from linreg_ui import show`."""

from importlib import import_module
from typing import Any

from linreg_ui.installed import claim_pages

__version__ = "0.1.0"

claim_pages()


def __getattr__(name: str) -> Any:
    # Every module here is imported through this one, so `show` is loaded only when asked for.
    if name == "show":
        return import_module("linreg_ui.export.notebook").show
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
