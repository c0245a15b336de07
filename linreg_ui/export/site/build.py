"""Putting the site's files together. web/site.js runs them."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from linreg_ui.data.built_in import built_in
from linreg_ui.export.ahead import with_every_stop
from linreg_ui.export.in_browser import room_from_text, room_to_text
from linreg_ui.export.page import OWN_WEB, pack, packed_stage, page
from linreg_ui.export.site import folder, runtime, sources
from linreg_ui.export.site.notices import notices
from linreg_ui.i18n import LANGUAGES, _, speak
from linreg_ui.lab.opening import known_tables
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import PAGES, show_at
from linreg_ui.settings import Address
from linreg_ui.stage.assets import PLOTLY, assets
from linreg_ui.stage.encode import encode

LICENCES = "licences.txt"
NOT_STARTED = (
    "Linreg Lab could not start. Open it from a web server, check the connection, and reload. "
    "Linreg Lab 无法启动。请通过网站打开，检查网络连接，然后刷新。"
)


def _words() -> dict[str, dict[str, str]]:
    words = {}
    for code in LANGUAGES:
        speak(code)
        words[code] = {
            "starting": _("This needs Python, which is starting in your browser: {percent}%"),
            "failed": _("Python could not start. Check the connection, then reload the page."),
        }
    return words


def _views(room: Room) -> Iterator[tuple[str, bytes]]:
    """Each under the name by which web/site.js looks for it."""
    for code in LANGUAGES:
        for path in PAGES:
            first = show_at(room, Visitor(), Address(path), code)
            yield f"{code} /{path}", encode([first])
            if others := with_every_stop(room, Visitor(), first, together=False)[1:]:
                yield f"{code} /{path} stops", encode(others)
        for number in range(1, len(room.taught.beats) + 1):
            opening = Address("").changed({"beat": number})
            yield f"{code} beat {number}", encode([show_at(room, Visitor(), opening, code)])


def _path(name: str, content: bytes, ending: str) -> str:
    """It changes with the content, so a browser may keep the file for good."""
    plain = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]
    return f"lab/{plain}.{hashlib.sha256(content).hexdigest()[:10]}{ending}"


def _pages(manifest: Mapping[str, object]) -> dict[str, bytes]:
    """A folder each, so that the installed app's links work here unchanged."""
    pages = {}
    for path, topic in PAGES.items():
        root = "../" if path else "./"
        title = f"{topic.title} · Linreg Lab" if path else "Linreg Lab"
        footer = f'Linreg Lab · <a href="{root}{LICENCES}">Licences · 许可证</a>'
        pages[path and f"{path}/"] = page({**manifest, "root": root}, title, "en", footer)
    return pages


def _service_worker(pages: Mapping[str, bytes], files: list[str]) -> bytes:
    # A browser takes up a new build when this script changes, so it holds the pages' digest too.
    digest = hashlib.sha256(b"".join(pages.values())).hexdigest()
    build = json.dumps({"pages": [*pages, LICENCES], "files": files})
    source = (OWN_WEB / "service-worker.js").read_text("utf-8")
    return f"{source.replace('{ pages: [], files: [] }', build)}// {digest}\n".encode()


def _announce(room: Room) -> None:
    print("Anyone who can open the site can read every row of these tables:")
    for name, table in known_tables(room).items():
        rows = len(next(iter(table.columns.values())))
        print(f"  {name}: {rows:,} rows of {', '.join(table.columns)}")
    print(f"  built in: {', '.join(built_in())}")
    if room.lesson:
        print(f"They can also read the lesson “{room.lesson.title}”, with its answers.")


def build_site(room: Room, destination: Path) -> None:
    """Raises `SiteError`. It reports its progress on standard output."""
    folder.written_before(destination)
    _announce(room)
    print("1/4 Fetching the run-time", flush=True)
    pyodide, numpy = runtime.pyodide(), runtime.numpy()

    print("2/4 Building the first view of each page and beat", flush=True)
    room_text = room_to_text(room)
    views = dict(_views(room_from_text(room_text)))

    print("3/4 Compressing", flush=True)
    borrowed = sources.borrowed_files()
    python = pyodide | {
        "numpy.tar": sources.tar(numpy),
        "lab.tar": sources.tar(sources.our_files() | borrowed),
        "room.json": room_text.encode(),
    }
    packed = {name: pack(content, 6) for name, content in (python | views).items()}
    packed |= {"plotly": pack(assets()[PLOTLY].read_bytes()), "stage": packed_stage()}
    # Not .gz, which some web hosts take as theirs to unpack.
    paths = {name: _path(name, content, ".bin") for name, content in packed.items()}
    worker = (OWN_WEB / "worker.js").read_bytes()
    files = {paths[name]: content for name, content in packed.items()}
    files[worker_path := _path("worker", worker, ".js")] = worker
    pages = _pages(
        {
            "entry": "site",
            "files": paths,
            "failed": NOT_STARTED,
            "words": _words(),
            "worker": worker_path,
            "python": list(python),
            "bytes": sum(len(packed[name]) for name in python),
        }
    )

    print(f"4/4 Writing {destination}", flush=True)
    whole = files | {LICENCES: notices(numpy | borrowed)}
    whole |= {f"{path}index.html": content for path, content in pages.items()}
    whole["service-worker.js"] = _service_worker(pages, list(files))
    folder.write(destination, whole)
    print(f"Done: {len(whole)} files, {sum(map(len, whole.values())) / 1e6:.1f} MB. To try it:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {destination}")
