"""How quickly an exported site answers in Chromium, on the default digits.

python -m tests.benchmarks.site_speed

The peer is the same gesture in the app, in the same run. Each time runs from the gesture until the
viewer has painted a new solution, and every repeat is a value that was not solved before. A click
holds the button down for 150 ms, as a hand does, and counts from its release.
"""

import statistics
import tempfile
from pathlib import Path

from gdssl_core.export.site import folder
from gdssl_core.lessons.catalogue import all_lessons
from gdssl_core.lessons.course import Course
from tests.benchmarks.browser_speed import POINT_TO_LABEL
from tests.support.browser.harness import chromium, new_page, serve, settle
from tests.support.browser.site import click_point, ready

REPEATS = 7
STOPWATCH = """(node) => {
    const { viewer } = node.parentNode;
    const solution = ({ labels, panels } = viewer.spec) =>
        [labels, ...panels.flatMap(({ answers, edgesKey }) => [answers, edgesKey])].join()
        + viewer.spec.diagram?.followed.taught;
    let [spec, old] = [viewer.spec, solution()];
    for (const type of ["keydown", "pointerup"]) {
        addEventListener(type, () => (window.touched = performance.now()), true);
    }
    new MutationObserver(() => {
        if (spec === (spec = viewer.spec)) return;
        setTimeout(() => {
            const now = performance.now();
            if (old !== (old = solution())) window.took ??= now - window.touched;
        });
    }).observe(node, { attributeFilter: ["data-paints"] });
}"""
# Of the frames in three seconds of dragging, those that show a solution which the last one did not.
DRAG = """async (node, key) => {
    const slider = document.querySelector(`input[name=${key}]`);
    let [frames, solved, spec, place] = [0, 0, node.parentNode.viewer.spec, 0];
    for (const start = performance.now(); performance.now() - start < 3000; frames++) {
        slider.value = Math.abs((++place % (2 * slider.max)) - slider.max);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        solved += spec !== (spec = node.parentNode.viewer.spec);
    }
    return [frames / 3, solved / 3];
}"""
# The app's page, the playground's section, and the slider with its key. λ and T start where each
# step changes some answer.
GESTURES = {
    "A label edit": ("propagation?data=digits", "?data=digits#propagation", None, None),
    "k": ("graphs?data=digits", "?data=digits#graphs", "Neighbours k", "ArrowRight"),
    "λ": ("learner?lambda=1&T=0.1", "?lambda=1&T=0.1#overview", "Label weight λ", "ArrowLeft"),
    "T": ("learner?T=0.005", "?T=0.005#overview", "Temperature T", "ArrowRight"),
}


def median_time(page, viewer, label, key):
    page.wait_for_timeout(1500)
    viewer.evaluate(STOPWATCH)
    times = []
    for repeat in range(REPEATS):
        page.evaluate("window.took = undefined")
        if label:
            page.get_by_role("slider", name=label).first.press(key)
        else:
            click_point(viewer, viewer.evaluate(POINT_TO_LABEL, repeat), delay=150)
        page.wait_for_timeout(2500)
        times.append(page.evaluate("window.took"))
    return statistics.median(filter(None, times))


def main():
    with tempfile.TemporaryDirectory() as place, chromium() as browser, serve() as app:
        folder.check_folder(site := Path(place))
        folder.write(site, folder.build(Course({"story": all_lessons()["story"]})))
        page, playground = new_page(browser), (site / "playground.html").as_uri()
        for name, (path, section, *gesture) in GESTURES.items():
            page.goto(f"{app.url}/{path}")
            settle(page)
            peer = median_time(page, page.locator(".viewer"), *gesture)
            page.goto(playground + section)
            viewer = ready(page).locator(f"#{section.split('#')[1]} .viewer")
            ours = median_time(page, viewer, *gesture)
            print(
                f"{name}: {ours:.0f} ms, and {peer:.0f} ms in the app: {peer / ours:.1f}× as fast"
            )
        for key in ("lambda", "T"):
            page.goto(f"{playground}?data=digits")
            frames, solved = ready(page).locator("#overview .viewer").evaluate(DRAG, key)
            print(f"Dragging {key}: {frames:.0f} frames a second, {solved:.0f} with a new solution")


if __name__ == "__main__":
    main()
