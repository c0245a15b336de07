"""Bring linreg_ui/locale/*.po in line with the strings in the source and the lecture.

Run it as `python -m scripts.update_catalogue`.
"""

import ast
from pathlib import Path

import polib

from linreg_ui.lecture import beats

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "linreg_ui" / "locale").glob("*.po"))
MARKERS = ("_", "say", "Message", "DataError")


def source_strings() -> list[str]:
    found = []
    for folder in ("pages", "linreg_ui", "linreg_core"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                match node:
                    case ast.Call(ast.Name(name), [ast.Constant(str(text)), *_]) if name in MARKERS:
                        found.append(text)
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
