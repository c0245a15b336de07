"""Play, and every drag: nearby, far from the server, and on a slow processor."""

import statistics

from benchmarks import QUICK, scenes
from benchmarks.distance import at_a_distance
from benchmarks.harness import Server, box_of, chromium, serve, serve_baseline, slider
from benchmarks.stopwatch import VIEWS, Rate, Stopwatch, name_of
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


def report(rate: Rate, name: str) -> None:
    print(f"{rate.redraws:5.1f} {rate.replies:5.1f} {rate.dimmed:4}  {name}", flush=True)


def handles(watch: Stopwatch, server: Server, query: str, note: str) -> None:
    for address, name in HANDLES.items():
        watch.open(f"{server.url}{address}?{query}")
        report(watch.drag_handle(watch.page.get_by_title(name)), f"/{address} {name}, {note}")


def throttled(watch: Stopwatch, server: Server) -> None:
    found = []
    watch.open(f"{server.url}descent")
    for view in VIEWS:
        watch.visit(view)
        for thing in watch.page.get_by_role("slider").all():
            name = f"/{view.rstrip('?&')} {name_of(thing)}"
            rates = []
            for _drag in range(1 if QUICK else 3):
                watch.page.wait_for_timeout(500)  # in which a slider's other scenes are fetched
                with watch.slowed():
                    rates.append(watch.drag_slider(thing))
                watch.visit(view)
            redraws = statistics.median(rate.redraws for rate in rates)
            found.append((redraws, statistics.median(rate.current for rate in rates), name))
    found.sort()
    median = statistics.median(redraws for redraws, _current, _name in found)
    print(f"{len(found)} sliders, CPU 4× slower: median {median:.0f} redraws a second (goal 45)")
    print("redraws a second, and frames a second that show where the slider is")
    for redraws, current, name in found[: 6 if QUICK else None]:
        print(f"{redraws:5.1f} {current:5.1f}  {name}")


def main() -> None:
    with chromium() as browser, serve() as server:
        watch = Stopwatch(browser)
        page = watch.page
        if not QUICK:
            baseline(watch)
        watch.open(server.url + "descent")
        page.get_by_role("button", name="Play").click()
        playing = watch.rate_during(lambda: page.wait_for_timeout(3000))
        print(f"play: {playing.redraws:.1f} redraws a second (goal 55), {playing.sent} messages")

        print("in a drag: redraws a second (goal 55), answers from Python a second, dimmed frames")
        handles(watch, server, "", "built in")
        if not QUICK:
            handles(watch, server, upload(watch, server, 10**6, 4), "m = 10⁶")
        with at_a_distance(server, 0.2) as far:
            handles(watch, far, "", "200 ms round trip")
            watch.open(far.url + "descent")
            page.wait_for_timeout(1000)
            rate = watch.drag_slider(slider(page, "Scaling"))
            report(rate, "/descent Scaling, 200 ms round trip (goal: none dimmed)")
        throttled(watch, server)
    scenes.main()
