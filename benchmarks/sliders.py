"""Redraws a second while each slider is dragged, with a real pointer."""

from benchmarks.harness import box_of, chromium, serve, serve_baseline, slider
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload

SLIDERS = {
    "": ["Learning rate α"],
    "kinds-of-learning": ["Round of k-means"],
    "hypothesis": ["θ₀", "θ₁"],
    "cost": ["θ₀", "θ₁"],
    "descent": ["Learning rate α", "Iteration"],
    "local-minima": ["Learning rate α", "Iteration"],
    "learning-rate": ["Learning rate α", "ε of the automatic test"],
    "multivariate": ["Learning rate α", "Iteration"],
    "scaling": ["Scaling", "Learning rate α"],
    "polynomial": ["Degree", "Learning rate α"],
    "normal-equation": ["θ₁", "Learning rate α"],
    "normal-equation?part=few": ["Ridge λ"],
}
HANDLES = {"descent": "Start point", "local-minima": "Start point", "data": "Chosen point"}
LARGE = [(10**4, 4), (10**6, 1), (10**6, 4), (10**4, 100)]


def both_speeds(watch: Stopwatch, name: str) -> str:
    fast = watch.drag_slider(slider(watch.page, name))
    processor = watch.page.context.new_cdp_session(watch.page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    slow = watch.drag_slider(slider(watch.page, name))
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return f"{fast.redraws:5.1f} {slow.redraws:5.1f} {fast.sent:4}"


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
        print("redraws a second (goal 55), the same with the CPU 4× slower (30), messages sent")
        for address, names in SLIDERS.items():
            for name in names:
                watch.open(server.url + address)
                print(f"{both_speeds(watch, name)}  /{address} {name}")
        watch.open(server.url + "descent")
        page.get_by_role("button", name="Play").click()
        playing = watch.rate_during(lambda: page.wait_for_timeout(3000))
        print(f"{playing.redraws:5.1f}       {playing.sent:4}  /descent playing")

        print("answers from Python a second while a handle is dragged (goal 25)")
        for address, name in HANDLES.items():
            watch.open(server.url + address)
            print(f"{watch.drag_handle(page.get_by_title(name)).replies:5.1f}  /{address} {name}")

        for m, n in LARGE:
            query = upload(watch, server, m, n)
            print(f"m = {m:,}, n = {n}")
            for address, name in [
                ("hypothesis", "θ₁"),
                *((p, "Learning rate α") for p in ("descent", "multivariate")),
            ]:
                watch.open(f"{server.url}{address}?{query}")
                print(f"{both_speeds(watch, name)}  /{address} {name}")
            watch.open(f"{server.url}data?{query}")
            print(
                f"{watch.drag_handle(page.get_by_title('Chosen point')).replies:5.1f}  answers on "
                f"/data"
            )
