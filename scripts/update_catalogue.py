"""Bring linreg_ui/locale/*.po in line with the strings in the source and the lecture."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from linreg_ui.lecture import beats

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "linreg_ui" / "locale").glob("*.po"))
KEYWORDS = dict.fromkeys(["_", "say", "Message", "DataError"])


def source_strings() -> list[str]:
    found = [
        str(message)
        for folder in ("pages", "linreg_ui", "linreg_core")
        for path in sorted((ROOT / folder).rglob("*.py"))
        for _line, message, *_rest in extract_from_file("python", path, KEYWORDS)
    ]
    found += [text for beat in beats() for text in (beat.question, beat.answer)]
    return list(dict.fromkeys(found))


def main() -> None:
    for path in CATALOGUES:
        catalogue = polib.pofile(path, wrapwidth=0)
        known = {entry.msgid: entry.msgstr for entry in catalogue}
        catalogue[:] = [polib.POEntry(msgid=s, msgstr=known.get(s, "")) for s in source_strings()]
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()
