"""A mouse that reports 125 times a second, as a real one does, whether or not the page keeps up."""

import json
import time
from collections.abc import Sequence

from playwright.sync_api import Page

REPORTS = 125  # a second
PACE = 60  # points of a route a second


def drag_along(page: Page, route: Sequence[tuple[float, float]], seconds: float) -> None:
    """To and fro, button held. Playwright's own mouse would wait for a frame after each move."""
    loop = [*route, *route[-2:0:-1]]
    session = page.context.new_cdp_session(page)
    target = session.send("Target.getTargetInfo")["targetInfo"]["targetId"]
    inner = session.send("Target.attachToTarget", {"targetId": target})["sessionId"]
    start = time.monotonic()
    for report in range(int(seconds * REPORTS)):
        time.sleep(max(start + report / REPORTS - time.monotonic(), 0))
        turn, share = divmod((time.monotonic() - start) * PACE, 1)
        here, there = (loop[(int(turn) + ahead) % len(loop)] for ahead in (0, 1))
        x, y = (a + share * (b - a) for a, b in zip(here, there, strict=True))
        move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        message = json.dumps({"id": report, "method": "Input.dispatchMouseEvent", "params": move})
        session.send("Target.sendMessageToTarget", {"sessionId": inner, "message": message})
    session.detach()
