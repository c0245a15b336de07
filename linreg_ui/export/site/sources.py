"""The Python that the site runs: this very installation's, so both give the same answers."""

import io
import tarfile
from collections.abc import Mapping
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

OURS = ("linreg_core", "linreg_tables", "linreg_ui", "pages")
NOT_IN_A_BROWSER = ("linreg_ui/host/", "linreg_ui/root/", "linreg_ui/export/site/")
PURE_PYTHON = ("cachetools", "latex2mathml", "polib")


def our_files() -> dict[str, bytes]:
    files = {}
    for package in OURS:
        folder = Path(import_module(package).__path__[0])
        for path in sorted(folder.rglob("*")):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            unused = name.startswith(NOT_IN_A_BROWSER) or "/." in name
            if path.is_file() and path.suffix != ".pyc" and not unused:
                files[name] = path.read_bytes()
    return files


def borrowed_files() -> dict[str, bytes]:
    """With their metadata and licences, but not the records of where they are installed."""
    return {
        path.as_posix(): path.read_binary()
        for name in PURE_PYTHON
        for path in distribution(name).files or ()
        if path.suffix != ".pyc"
        and path.parts[0] != ".."
        and path.name not in ("RECORD", "direct_url.json")
    }


def tar(files: Mapping[str, bytes]) -> bytes:
    """With no dates or owners, so that the same files give the same bytes."""
    with tarfile.open(fileobj=(whole := io.BytesIO()), mode="w") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return whole.getvalue()
