"""Programs that some tests need. CI has them all, so there a missing one is a failure."""

import os
import shutil

import pytest


def program(name, package=None):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    if not (found := shutil.which(name, path=path)):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"No {name} on PATH. On Debian: sudo apt install {package or name}")
    return found
