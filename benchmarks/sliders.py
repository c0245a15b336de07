"""Play, the drags that need Python, and what stock Streamlit does during a drag."""

from benchmarks.harness import box_of, chromium, serve, serve_baseline
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload

HANDLES = {"descent": "Start point", "local-minima": "Start point", "data": "Chosen point"}


def baseline(watch: Stopwatch) -> None:
    with serve_baseline() as server:
        watch.open(server.url)
        left, top, _width, height = box_of(watch.page.get_by_test_id("stSlider").first)
        painted = watch.page.evaluate("watch.painted")
        watch.page.mouse.move(left + 300, top + height * 0.65)
        watch.page.mouse.down()
        watch.page.mouse.move(left + 600, top + height * 0.65, steps=120)
        moved = watch.page.evaluate("watch.painted") > painted
        watch.page.mouse.up()
        print(f"stock Streamlit redraws during a drag: {'some' if moved else 'none'}")


def main() -> None:
    with chromium() as browser, serve() as server:
        watch = Stopwatch(browser)
        page = watch.page
        baseline(watch)
        watch.open(server.url + "descent")
        page.get_by_role("button", name="Play").click()
        playing = watch.rate_during(lambda: page.wait_for_timeout(3000))
        print(f"play: {playing.redraws:.1f} redraws a second (goal 55), {playing.sent} messages")

        print("answers from Python a second while a handle is dragged (goal 25)")
        for size, query in [("built in", ""), ("m = 10⁶", upload(watch, server, 10**6, 4))]:
            for address, name in HANDLES.items():
                watch.open(f"{server.url}{address}?{query}")
                answers = watch.drag_handle(page.get_by_title(name)).replies
                print(f"{answers:5.1f}  /{address} {name}, {size}")
