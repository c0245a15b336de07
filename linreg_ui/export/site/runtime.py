"""The site's borrowed parts, fetched through npm and pip and then kept for later builds."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from linreg_ui.export.site.folder import SiteError

# The wheel's Python and platform must be those of this Pyodide: see its pyodide-lock.json.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
NUMPY = "2.6.0"

PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
NEVER_RUN = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|_tests\.")
PATIENCE = 900  # seconds for one download


def cache_folder() -> Path:
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(usual) if usual else Path.home() / ".cache") / "linreg-lab"


def _fetched(name: str, command: Callable[[], list[str]]) -> Path:
    """The one file that `command` leaves in its working folder."""
    kept = cache_folder() / name
    if kept.exists():
        print(f"  {name}: kept from an earlier build", flush=True)
        return kept
    words = command()
    print(f"  {name}: downloading", flush=True)
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as scratch:
            done = subprocess.run(words, cwd=scratch, capture_output=True, timeout=PATIENCE)
            if done.returncode:
                said = done.stderr.decode(errors="replace").strip().splitlines()[-6:]
                raise SiteError("\n  ".join([f"could not download {name}:", *said]))
            next(Path(scratch).iterdir()).replace(kept)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SiteError(f"could not download {name}: {error}") from None
    return kept


def _damaged(path: Path) -> SiteError:
    return SiteError(f"{path} is damaged; delete it, and the next build fetches it again")


def pyodide() -> dict[str, bytes]:
    def command() -> list[str]:
        if not (npm := shutil.which("npm")):
            raise SiteError("--site needs npm, which comes with Node.js, and it is not on PATH")
        return [npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE}"]

    path = _fetched(f"pyodide-{PYODIDE}.tgz", command)
    try:
        with tarfile.open(path) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
            return {name: member.read() for name, member in members.items() if member}
    except (tarfile.TarError, EOFError, KeyError, OSError):
        raise _damaged(path) from None


def numpy() -> dict[str, bytes]:
    def command() -> list[str]:
        if not find_spec("pip"):
            raise SiteError(f"--site needs pip; add it with: {sys.executable} -m ensurepip")
        target = ["--platform", PLATFORM, "--python-version", PYTHON, "--only-binary", ":all:"]
        return [sys.executable, "-m", "pip", "download", "--no-deps", *target, f"numpy=={NUMPY}"]

    path = _fetched(f"numpy-{NUMPY}-{PLATFORM}.whl", command)
    try:
        with zipfile.ZipFile(path) as wheel:
            names = [one.filename for one in wheel.infolist() if not one.is_dir()]
            return {name: wheel.read(name) for name in names if not NEVER_RUN.search(name)}
    except zipfile.BadZipFile:
        raise _damaged(path) from None
