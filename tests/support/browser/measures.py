"""What a screen measures, as seen from the back row or on a phone."""

from pathlib import Path

PROJECTORS = ((1280, 720), (1920, 1080))
MEASURE = Path(__file__).with_name("measure.js").read_text().partition("export default ")[2]


def measure(page):
    page.wait_for_function("waits.isDrawn()")
    page.wait_for_function("(wait) => waits.drawing(wait)", arg={"pause": 150})
    return page.evaluate(MEASURE)


def faults_from_the_back_row(page, *, has_picture=True, is_answer=False):
    """Measures the screen at both sizes of projector, and names what falls short."""
    faults = []
    # The present size comes first, which saves drawing the screen once more.
    for width, height in sorted(
        PROJECTORS, key=lambda size: size[0] != page.viewport_size["width"]
    ):
        page.set_viewport_size({"width": width, "height": height})
        found = measure(page)
        wanted = {
            "scroll": found["scroll"] <= 0,
            "spill": found["spill"] <= 1,
            "small": not found["small"],
            "clipped": not found["clipped"],
            "pictures": found["pictures"] >= 0.4 or not has_picture,
            # Without a viewer's headings, players and legends.
            "drawn": found["drawn"] >= 1 / 3 or not has_picture,
            "plotted": found["plotted"] >= 0.4 or not is_answer,
            "filled": found["filled"] >= 0.7,
            "buried": found["buried"] <= 0.01,
            "covered": not found["covered"],
            "bare": not found["bare"],
        }
        faults += [
            f"{page.url} at {width}: {key} {found[key]}" for key in wanted if not wanted[key]
        ]
    return faults
