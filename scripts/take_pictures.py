"""Record the README's animation from the running app: `python -m scripts.take_pictures`."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks.harness import ROOT, box_of, chromium, serve, settle, slider


def picture_of(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    with chromium() as browser, serve() as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(server.url + "descent?present=1")
        settle(page)
        left, top, width, height = box_of(slider(page, "Learning rate α"))
        page.mouse.move(left + width / 2, top + height / 2)
        page.mouse.down()
        frames = []
        for share in np.append(np.linspace(0.08, 0.66, 18), np.linspace(0.68, 0.82, 14)):
            page.mouse.move(left + share * width, top + height / 2)
            page.wait_for_timeout(200)
            frames.append(picture_of(page))
        page.mouse.up()
        settle(page)
        frames += [picture_of(page)] * 8
    frames = frames[17:] + frames[:17]  # a still preview shows the first frame
    path = ROOT / "docs" / "descent.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=260, quality=70)


if __name__ == "__main__":
    main()
