"""How quickly the real app answers in Chromium, on the default data.

python -m tests.benchmarks.browser_speed

The peer is a Streamlit script that holds one slider and one line of text, measured the same way in
the same run: the floor that the framework and this machine set.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.browser.harness import chromium, in_viewer, new_page, point_on_screen, serve, settle

REPEATS = 5
BARE_APP = """import streamlit as st
st.title("Bare")
st.write(st.slider("Neighbours k", 1, 30, 10))
"""
BARE_SERVER = """import sys
from streamlit.web.cli import main
main(["run", sys.argv[1], "--server.port", sys.argv[3], "--server.headless", "true",
      "--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"])
"""

# From the browser's message to the server until the rerun has ended and been painted. Streamlit
# holds a slider's value back for a moment first, and that wait is reported apart.
STOPWATCH = """
const stamp = () =>
    requestAnimationFrame(() => setTimeout(() => (window.shown = performance.now())));
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
    window.asked ??= performance.now();
    this.addEventListener("message", stamp);
    return send.call(this, message);
};
for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, () => (window.touched = performance.now()), true);
}
const changes = { subtree: true, childList: true, characterData: true };
new MutationObserver(stamp).observe(document, changes);
"""
ANSWERED = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && window.shown > window.asked && performance.now() - window.shown > 700
    && [window.shown - window.asked, window.shown - window.touched]"""
FRAME_RATE = """async (node, drag) => {
    const slider = node.querySelector("input[type=range]");
    const [paints, start] = [Number(node.dataset.paints), performance.now()];
    while (performance.now() - start < 3000) {
        await new Promise(requestAnimationFrame);
        if (!drag) continue;
        slider.value = -4 + (5 * (performance.now() - start)) / 3000;
        slider.dispatchEvent(new Event("input"));
    }
    return (1000 * (node.dataset.paints - paints)) / (performance.now() - start);
}"""
WATCH_LABELS = """(() => {
    let labels = viewer.spec.labels.join();
    new MutationObserver(() => {
        if (labels === (labels = viewer.spec.labels.join())) return;
        setTimeout(() => (window.repainted = performance.now()));
    }).observe(viewer.node, { attributeFilter: ["data-paints"] });
})()"""
CONTROLS = [
    ("?story=6", "Labels per class", "ArrowRight"),
    ("?story=6", "Teacher quality", "ArrowLeft"),
    ("data", "Test share", "ArrowRight"),
    ("graphs", "Neighbours k", "ArrowRight"),
    ("propagation", "Labels per class", "ArrowRight"),
    ("soft_labels", "Label weight λ", "ArrowRight"),
    ("learner", "Label weight λ", "ArrowRight"),
    ("lambda_and_t", "Label weight λ", "ArrowRight"),
    ("lambda_and_t", "Labels per class", "ArrowRight"),
]
LECTURE = [
    "self_training",
    "yarowsky",
    "co_training",
    "low_density",
    "low_density?method=tsvm",
    "graph_only",
    "all_methods",
]


def open_timed(browser, url):
    page = new_page(browser)
    page.add_init_script(STOPWATCH)
    page.goto(url)
    settle(page)
    page.wait_for_timeout(1000)
    return page


def answer_times(page, act, repeats=REPEATS, summary=statistics.median):
    """In ms, from the request and from the gesture. Every repeat is a new value."""
    times = []
    for repeat in range(repeats):
        page.evaluate("window.asked = undefined")
        act(repeat)
        times.append(page.wait_for_function(ANSWERED, polling=200).json_value())
    page.context.close()
    return [summary(column) for column in zip(*times, strict=True)]


def slider_times(browser, url, label, key):
    page = open_timed(browser, url)
    slider = page.get_by_role("slider", name=label).first
    return answer_times(page, lambda _: slider.press(key))


def preset_times(page):
    """The slower of the two presets. The page opens on the one that helps."""
    buttons = [page.get_by_role("button", name=f"Where it {does}") for does in ("fails", "helps")]
    return answer_times(page, lambda repeat: buttons[repeat].click(), repeats=2, summary=max)


def edit_times(page):
    """From a click to the paint of the new solution, and to the end of everything."""
    in_viewer(page, WATCH_LABELS)
    firsts = []

    def give_label(repeat):
        page.evaluate("window.repainted = undefined")
        page.mouse.click(*point_on_screen(page, 100 + 37 * repeat))
        page.wait_for_timeout(500)
        firsts.append(page.wait_for_function("window.repainted - window.touched").json_value())

    whole = answer_times(page, give_label)
    return statistics.median(firsts), whole


def first_picture(browser, selector, **server):
    """Medians in seconds, from opening a server that has just begun to answer, and from launch."""
    times = []
    for _ in range(3):
        page, launched = new_page(browser), time.perf_counter()
        with serve(**server) as cold:
            opened = time.perf_counter()
            page.goto(cold.url, wait_until="commit")
            page.wait_for_function(selector, polling=20)
            times.append((time.perf_counter() - opened, time.perf_counter() - launched))
        page.context.close()
    return [statistics.median(column) for column in zip(*times, strict=True)]


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        script = Path(folder, "bare.py")
        script.write_text(BARE_APP)
        bare = [sys.executable, "-c", BARE_SERVER, script]
        floor = first_picture(browser, "document.querySelector('h1')", command=bare)
        painted = """[...document.querySelectorAll('[data-testid="stMain"] div')]
            .some((node) => node.shadowRoot?.querySelector(".viewer[data-paints]"))"""
        ours = first_picture(browser, painted)
        for name, mine, peer in zip(("opening", "launch"), ours, floor, strict=True):
            print(f"First picture after {name}: {mine:.2f} s, {mine / peer:.1f}× bare")

        with serve(bare) as peer:
            floor = slider_times(browser, peer.url, "Neighbours k", "ArrowRight")
        print(f"Bare slider: {floor[0]:.0f} ms from request, {floor[1]:.0f} from gesture")

        def report(name, times):
            ratio = times[1] / floor[1]
            print(
                f"{name}: {times[0]:.0f} ms from request, {times[1]:.0f} from gesture, {ratio:.1f}×"
            )

        with serve() as app:
            for path, drag in [("propagation?beside=1", False), ("soft_labels", True)]:
                page = open_timed(browser, f"{app.url}/{path}")
                if not drag:
                    page.get_by_role("button", name="Play").click()
                print(f"/{path}: {page.locator('.viewer').evaluate(FRAME_RATE, drag):.0f} fps")
                page.context.close()
            for path, label, key in CONTROLS:
                report(f"/{path}, {label}", slider_times(browser, f"{app.url}/{path}", label, key))
            for path in ("propagation", "propagation?data=blobs&classes=10&n=2500"):
                first, whole = edit_times(open_timed(browser, f"{app.url}/{path}"))
                print(f"/{path}, label edit to repaint: {first:.0f} ms, {first / floor[1]:.1f}×")
                report(f"/{path}, label edit to the whole history", whole)
            for path in LECTURE:
                report(f"/{path}, a preset", preset_times(open_timed(browser, f"{app.url}/{path}")))
            arrivals = f"{app.url}/unlabelled_data"
            report("/unlabelled_data", slider_times(browser, arrivals, *CONTROLS[0][1:]))


if __name__ == "__main__":
    main()
