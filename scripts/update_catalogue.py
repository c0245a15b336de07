"""Bring linreg_ui/locale/*.po in line with the strings in the source and the built-in lecture.

Run it as `python -m scripts.update_catalogue`.
"""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

from linreg_ui.lessons import lecture
from linreg_ui.lessons.words import texts

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "linreg_ui" / "locale").glob("*.po"))
PACKAGES = ("pages", "linreg_ui", "linreg_core", "linreg_tables")
MARKERS = dict.fromkeys(["_", "say", "Message", "DataError"])


def source_strings() -> dict[str, str]:
    """Each with a file that holds it."""
    found = {
        str(text): f"{package}/{name}"
        for package in PACKAGES
        for name, _line, text, *_rest in extract_from_dir(ROOT / package, keywords=MARKERS)
    }
    return found | dict.fromkeys(texts(lecture()), "linreg_ui/lessons/lecture.toml")


def main() -> None:
    for path in CATALOGUES:
        catalogue = polib.pofile(path, wrapwidth=0)
        known = {entry.msgid: entry.msgstr for entry in catalogue}
        catalogue[:] = [polib.POEntry(msgid=s, msgstr=known.get(s, "")) for s in source_strings()]
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()
