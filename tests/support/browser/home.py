"""What the home page's diagram must do, in the app and on a site alike."""

import numpy as np
from playwright.sync_api import expect

from gdssl_core.studies import followed
from tests.support.browser.harness import in_viewer

MOST_WORDS = 120
# What is written for a screen reader alone takes no room.
WORDS_IN_SIGHT = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const words = [];
    while (texts.nextNode()) {
        const { parentElement: node, data } = texts.currentNode;
        let isShown = node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        // An icon's name is drawn as its glyph.
        isShown &&= !node.matches('[data-testid="stIconMaterial"]');
        for (let outer = node; outer; outer = outer.parentElement) {
            isShown &&= getComputedStyle(outer).clipPath !== "inset(50%)";
        }
        if (isShown) words.push(...data.split(/\\s+/).filter((word) => /\\p{L}/u.test(word)));
    }
    return words;
}"""
SMALLEST = "(nodes) => Math.min(...nodes.flatMap((node) => [node.clientWidth, node.clientHeight]))"


def drawn(page):
    page.wait_for_selector(".diagram[data-paints] .wall-tile")
    page.wait_for_function("(wait) => waits.drawing(wait)", arg={"pause": 150})
    return page


def assert_fits(page, scroller):
    """On two projectors and a phone. `scroller` selects the element that would scroll."""
    room = "(node) => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
    for width, height in ((390, 800), (1366, 768), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        across, down = drawn(page).locator(scroller).evaluate(room)
        assert across <= 0
        assert page.locator(".example .card").evaluate_all(SMALLEST) >= 96
        assert page.locator(".wall-tile").evaluate_all(SMALLEST) >= 28
        teacher, test = (page.locator(part).bounding_box() for part in (".teacher", ".test"))
        assert (test["y"] > teacher["y"] + teacher["height"]) == (width == 390), (
            width,
            teacher,
            test,
        )
        if width > 390:
            assert down <= 0
            words = page.evaluate(WORDS_IN_SIGHT)
            assert "Semi-supervised" in words
            assert len(words) <= MOST_WORDS, " ".join(words)


def assert_shadow_is_answered(page, scene):
    """During the drag, both answers are Python's for the photo that the pad shows."""
    box, seen = page.locator(".shadow-pad").bounding_box(), {"alone": set(), "taught": set()}
    truth = scene.dataset.truth[followed.tested_row(scene)]
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 8, endpoint=False):
        place = 0.5 + 0.25 * np.array([np.cos(angle), np.sin(angle)])
        page.mouse.move(box["x"] + box["width"] * place[0], box["y"] + box["height"] * place[1])
        photo = in_viewer(page, "viewer.testColumn.trial.features")
        for role, answers in seen.items():
            answers.add(answer := (np.append(photo, 1) @ getattr(scene, role).theta).argmax())
            mark = "✓" if answer == truth else "✗"
            expect(page.locator(f".trial .{role} b")).to_have_text(f"{answer} {mark}")
    page.mouse.up()
    assert len(seen["alone"]) > len(seen["taught"])
