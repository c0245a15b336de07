"""Writing a site into a folder, and touching nothing that an earlier build did not write."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

RECORD = ".linreg-lab-site"  # lists the files that a build wrote


class SiteError(Exception):
    """Why no site was written, in words for the person who ran the command."""


def written_before(folder: Path) -> set[str]:
    try:
        if (folder / RECORD).is_file():
            return set((folder / RECORD).read_text("utf-8").splitlines())
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise SiteError(
                f"{folder} already exists and is not a site that this command wrote; "
                "name a new or empty folder"
            )
    except OSError as error:
        raise SiteError(f"cannot read {folder}: {error.strerror}") from None
    return set()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order given, and the old files go last, so a folder being served stays whole."""
    before = written_before(folder)
    for name in files.keys() - before:
        if (folder / name).exists():
            raise SiteError(f"{folder / name} is in the way, and this command did not write it")

    def record(names: Iterable[str]) -> None:
        (folder / RECORD).write_text("\n".join(sorted(names)), "utf-8")

    try:
        folder.mkdir(parents=True, exist_ok=True)
        record(before | files.keys())  # so that a build that is cut short can be run again
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        for name in before - files.keys():
            if folder.resolve() in (old := (folder / name).resolve()).parents:
                old.unlink(missing_ok=True)
                with suppress(OSError):  # it still holds something
                    old.parent.rmdir()
        record(files)
    except OSError as error:
        raise SiteError(f"cannot write {error.filename or folder}: {error.strerror}") from None
