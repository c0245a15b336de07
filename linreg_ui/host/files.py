"""The stage's files and Streamlit's, each compressed once and kept by browsers for good."""

from functools import cache
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from linreg_ui.stage.assets import COMPRESSED, assets, compressed, folder

STREAMLIT = Path(streamlit.__file__).parent / "static"
KINDS = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise
FOR_GOOD = "public, max-age=31536000, immutable"


@cache
def _streamlit_files() -> dict[str, Path]:
    found = (path for path in STREAMLIT.glob("static/*/*") if path.suffix in KINDS)
    return {path.name: path for path in found}


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


async def _send(request: Request, path: Path | None, keep: str) -> Response:
    if not path:
        raise HTTPException(404)
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    if accepts_gzip(request):
        body = COMPRESSED.get(path) or await run_in_threadpool(compressed, path)
        headers["Content-Encoding"] = "gzip"
    else:
        body = await run_in_threadpool(path.read_bytes)
    return Response(body, 200, headers, KINDS[path.suffix])


async def _ours(request: Request) -> Response:
    """A tab that was opened before an upgrade still asks in the old folder."""
    version, name = request.path_params["version"], request.path_params["name"]
    keep = FOR_GOOD if folder() == f"lab/{version}" else "no-store"
    return await _send(request, assets().get(name), keep)


async def _theirs(request: Request) -> Response:
    if request.path_params["kind"] == "media":  # pictures and fonts, for a frame that nobody sees
        return Response(status_code=204, headers={"Cache-Control": FOR_GOOD})
    return await _send(request, _streamlit_files().get(request.path_params["name"]), FOR_GOOD)


ROUTES = [Route("/lab/{version}/{name}", _ours), Route("/static/{kind}/{name}", _theirs)]
