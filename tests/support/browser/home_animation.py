"""Records the home page for the README: python -m tests.support.browser.home_animation"""

import io

import numpy as np
from PIL import Image

from tests.support.browser.harness import ROOT, chromium, in_viewer, new_page, serve, settle
from tests.support.browser.home import drawn

WIDTH, HEIGHT, MENU = 1366, 768, 52
FRAMES_A_STAGE, FRAME_MS, PAUSE_MS = 16, 160, 2000


def frames_of(page):
    """The result first, for a reader whose browser does not play it."""

    def frame():
        drawn(page)
        picture = page.screenshot(clip={"x": 0, "y": MENU, "width": WIDTH, "height": HEIGHT - MENU})
        return Image.open(io.BytesIO(picture)).convert("RGB")

    yield frame()
    for time in np.linspace(0, 4, 4 * FRAMES_A_STAGE + 1):
        in_viewer(page, "viewer.timeline.goTo(argument)", time)
        yield frame()
    pad = page.locator(".shadow-pad")
    for angle in np.linspace(1, 1 + 2 * np.pi, FRAMES_A_STAGE):
        x, y = pad.bounding_box()["width"] * (0.5 + 0.25 * np.array([np.cos(angle), np.sin(angle)]))
        pad.click(position={"x": x, "y": y})
        yield frame()


def main():
    with serve() as app, chromium() as browser:
        page = new_page(browser, width=WIDTH, height=HEIGHT)
        page.goto(app.url)
        settle(page)
        frames = [*frames_of(page)]
    # With one palette and no dithering, a frame stores only what has changed.
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *others = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    durations = [PAUSE_MS, *[FRAME_MS] * len(others)]
    path = ROOT / "assets/screenshots/home.gif"
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    main()
