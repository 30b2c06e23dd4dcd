"""Driving an exported site, from disk or from a plain file server on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# Two frames let the page notice what has scrolled into view.
READY = """async () => {
    for (let still = 0; still < 3; still++) {
        await new Promise(requestAnimationFrame);
        if (document.querySelector("[aria-busy=true]")) still = 0;
    }
    return true;
}"""
UNCOVER = """(node, point) => {
    const [panel] = node.parentNode.viewer.panels;
    const show = (change) => {
        change(panel.camera);
        panel.moved();
        panel.paint();
    };
    show((camera) => camera.reset());
    for (let turn = 0; turn < 12; turn++) {
        if ((panel.pointCovering(...panel.screen[point]) ?? point) === point) return;
        show((camera) => camera.zoomAt(1.5, ...panel.screen[point]));
        const [x, y] = panel.screen[point];
        show((camera) => camera.pan(camera.width / 2 - x, camera.height / 2 - y));
    }
    throw new Error(`No zoom uncovers point ${point}.`);
}"""


def ready(page):
    """Waits until everything on the page is solved and painted."""
    page.wait_for_function(READY)
    return page


def click_point(viewer, point, **options):
    canvas = viewer.locator("canvas.points").first
    x, y = viewer.evaluate("(node, at) => node.parentNode.viewer.panels[0].screen[at]", int(point))
    canvas.click(position={"x": x, "y": y}, **options)


def zoom_until_uncovered(viewer, point):
    """An image hides the points under it, so a visitor zooms in on such a point to click it."""
    viewer.evaluate(UNCOVER, int(point))


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
