"""Keeps other sites out. A page can reach this server by a name of its own, or by a socket."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def host_name(address: str) -> str:
    """Of a URL, or of a name with or without its port. Empty if there is none."""
    try:
        return (urlsplit(address if "//" in address else f"//{address}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def _is_number(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class OwnNamesOnly:
    """ASGI middleware for every route and websocket. `--allow-host` sets the option it reads."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.allowed = set(map(host_name, st.get_option("server.corsAllowedOrigins"))) - {""}

    def _refused(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        name = host_name(host)
        if not (name == "localhost" or name in self.allowed or _is_number(name)):
            return name
        if origin is None or origin.partition("://")[2].lower() == host.lower():
            return None
        # A proxy may put its own Host in place of the one that the browser used.
        return None if host_name(origin) in self.allowed else host_name(origin)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "lifespan":
            pass
        elif (name := self._refused(scope)) is None:
            # Streamlit would judge an Origin again, by asking the internet for our address.
            scope = {**scope, "headers": [h for h in scope["headers"] if h[0] != b"origin"]}
        elif scope["type"] == "websocket":
            answer = WebSocketClose()
        else:
            name = name[:100] or "NAME"
            answer = PlainTextResponse(
                f"Linreg Lab does not answer to {name}. If that name is yours, start it with: "
                f"linreg-lab --allow-host {name}",
                403,
                {"X-Content-Type-Options": "nosniff"},
            )
        await answer(scope, receive, send)
