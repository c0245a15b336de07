"""Where app.py and pages/ are: beside the packages in a checkout, inside this one in a wheel."""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

_PACKED = Path(__file__).parent / "root"
ROOT = _PACKED if _PACKED.is_dir() else Path(__file__).parents[1]


def claim_pages() -> None:
    """Make `pages` mean ours, from any folder, even one that has a pages/ of its own."""
    if spec := PathFinder.find_spec("pages", [str(ROOT)]):
        sys.modules.setdefault("pages", module_from_spec(spec))
