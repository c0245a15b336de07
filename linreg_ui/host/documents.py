"""The HTML that the server sends: the stage's page, Streamlit's frame, and "no such page"."""

import html
import re
import secrets
from functools import cache

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from linreg_ui.host.files import STREAMLIT
from linreg_ui.host.visitors import COOKIE
from linreg_ui.i18n import _, language, speak
from linreg_ui.lab.showing import PAGES
from linreg_ui.stage.assets import HEAD, assets, browser_check, folder, modules

FRESH = {"Cache-Control": "no-cache"}


@cache
def _stage() -> str:
    """It names every file that the first picture needs, so that all are fetched at once."""
    at = folder()
    styles = [name for name in assets() if name.endswith(".css")]
    parts = [
        f"<!doctype html><html><head>{HEAD}<title>Linreg Lab</title>",
        *(f'<link rel="stylesheet" href="{at}/{name}">' for name in styles),
        *(f'<link rel="modulepreload" href="{at}/{name}">' for name in modules("streamlit.js")),
        f'<script type="module" src="{at}/streamlit.js"></script>',
        f"</head><body>{browser_check()}</body></html>",
    ]
    return "\n".join(parts)


@cache
def streamlit_script() -> str:
    page = (STREAMLIT / "index.html").read_text("utf-8")
    return str(re.findall(r'static/js/index[^"]+', page)[0])


def _frame() -> str:
    """Streamlit's page, with none of its fonts, after a script of ours."""
    return (
        '<!doctype html><meta charset="utf-8"><div id="root"></div>'
        f'<script src="{folder()}/streamlit-frame.js"></script>'
        f'<script type="module" src="{streamlit_script()}"></script>'
    )


def speak_as_asked(request: Request) -> str:
    locale = request.query_params.get("lang") or request.headers.get("accept-language", "")
    speak(locale)
    return locale


def _not_found(request: Request, base: str) -> Response:
    speak_as_asked(request)
    title = _("There is no page at this address. These are the pages of Linreg Lab:")
    links = "".join(
        f'<li><a href="{base}{topic.path}">{html.escape(_(topic.title))}</a></li>'
        for topic in PAGES.values()
    )
    return HTMLResponse(
        f'<!doctype html><html lang="{language.get()}">{HEAD}<title>Linreg Lab</title>'
        '<body style="font: 1.1em/1.8 system-ui, sans-serif; margin: 2em">'
        f"<main><p>{html.escape(title)}</p><ul>{links}</ul></main>",
        404,
    )


async def page(request: Request) -> Response:
    """Every link is relative, since a proxy may have taken a prefix off the path."""
    path = request.path_params["path"]
    base = "../" * path.count("/") or "./"
    if path not in PAGES:
        if (meant := path.strip("/").lower()) in PAGES:
            return RedirectResponse(f"{base}{meant}?{request.url.query}".removesuffix("?"))
        return _not_found(request, base)
    if not path and request.url.query == "streamlit":
        return HTMLResponse(_frame(), headers=FRESH)
    response = HTMLResponse(_stage(), headers=FRESH)
    if not request.cookies.get(COOKIE):
        response.set_cookie(COOKIE, secrets.token_urlsafe(), path=None, httponly=True)
    return response
