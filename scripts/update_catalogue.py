"""Bring linreg_ui/locale/*.po in line with the strings in the source and the built-in lecture.

Run it as `python -m scripts.update_catalogue`.
"""

import tomllib
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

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
    for path in (ROOT / "linreg_ui" / "lessons").glob("*.toml"):
        lesson = tomllib.loads(path.read_text("utf-8"))
        texts = [lesson.get("title")]
        for beat in lesson["beat"]:
            texts += [
                beat.get("title"),
                beat["question"],
                beat.get("answer"),
                *beat.get("choices", ()),
            ]
        found |= dict.fromkeys(filter(None, texts), path.relative_to(ROOT).as_posix())
    return found


def main() -> None:
    for path in CATALOGUES:
        catalogue = polib.pofile(path, wrapwidth=0)
        known = {entry.msgid: entry.msgstr for entry in catalogue}
        catalogue[:] = [polib.POEntry(msgid=s, msgstr=known.get(s, "")) for s in source_strings()]
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()
