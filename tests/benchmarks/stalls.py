"""How long one visitor's slider takes while another visitor asks for something heavy.

python -m tests.benchmarks.stalls [CASE ...]

The watcher moves "Labels per class" on the Learner page, each time to a value that is not in the
cache, from when the heavy visitor begins until its last page is shown, or until it gives up and
leaves. The peer is the same slider on the same server just before, with nobody else there. Linux
only: the server's memory is capped.
"""

import argparse
import asyncio
import io
import itertools
import resource
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial

import numpy as np
import openpyxl
import psutil

from gdssl_core.common.paths import cache_folder
from tests.benchmarks.visitor import Visitor
from tests.support.browser.harness import serve
from tests.support.hard_lessons import slowest_lesson

# For each of the server's processes, in address space, which is several times what they use.
MEMORY_CAP = 8 * 2**30
SECONDS_OF_PATIENCE, QUIET_MOVES, PAUSE = 120, 40, 0.1
SEEDS = itertools.count(1)


def blobs(rows, columns, classes):
    rng = np.random.default_rng(0)
    truth = np.arange(rows) % classes
    return rng.normal(size=(rows, columns)) + rng.normal(size=(classes, columns))[truth], truth


def table(rows, columns):
    (features, truth), text = blobs(rows, columns, 3), io.BytesIO()
    header = ",".join([*(f"x{at}" for at in range(columns)), "y"])
    np.savetxt(text, np.column_stack([features, truth]), "%.5g", ",", header=header, comments="")
    return "table.csv", text.getvalue()


def arrays():
    (features, truth), file = blobs(38_000, 784, 10), io.BytesIO()
    np.savez(file, X=features.astype(np.float32), y=truth)
    return "images.npz", file.getvalue()


def stray_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["a", "b", "y"], *([at / 7, at % 5, at % 2] for at in range(24))]:
        book.active.append(row)
    book.active["XFD1048576"] = "stray"
    book.save(file)
    return "stray.xlsx", file.getvalue()


async def upload_and_use(visitor, file):
    await visitor.upload(*file)
    if any(element.button.label == "Use this data" for element in visitor.elements):
        await visitor.press("Use this data")


# By name: the heavy visitor's page and link, and what makes the file that it uploads.
CASES = {
    "compare": ("compare", {"labels": "100"}, None),
    "long-table": ("upload", {}, partial(table, 90_000, 100)),
    "plane": ("upload", {}, partial(table, 24_000, 2)),
    "arrays": ("upload", {}, arrays),
    "workbook": ("upload", {}, stray_cell),
    "lesson": ("lessons", {}, lambda: ("hard.ini", slowest_lesson())),
}


async def slide_until(url, finished):
    seconds = []
    while not finished(seconds):
        watcher = Visitor(url, "learner", {"seed": str(next(SEEDS))})
        first = await watcher.open()
        for value in (2, 3, 4, 5, 7, 10, 15, 20):
            seconds.append(await watcher.slide("labels_per_class", value))
            await asyncio.sleep(PAUSE)
            if finished(seconds):
                break
        # Opening a page does more than a slider, but a freeze that falls there must still show.
        if first > 1:
            seconds.append(first)
        await watcher.socket.close()
    return np.array(seconds)


def megabytes(server):
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


async def measure(server, name):
    page, link, make = CASES[name]
    file, process = make and make(), psutil.Process(server.pid)
    quiet = await slide_until(server.url, lambda seconds: len(seconds) >= QUIET_MOVES)
    visitor, memory = Visitor(server.url, page, link), [megabytes(process)]

    async def heavy():
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_OF_PATIENCE):
                await visitor.open()
                if file:
                    await upload_and_use(visitor, file)

    started, work = time.monotonic(), asyncio.create_task(heavy())
    sampled = lambda _: memory.append(megabytes(process)) or work.done()  # noqa: E731
    busy = await slide_until(server.url, sampled)
    await work
    took = time.monotonic() - started
    await visitor.socket.close()
    await asyncio.sleep(15)
    ratios = [
        f"{title} {1000 * np.percentile(busy, share):.0f} ms "
        f"({np.percentile(busy, share) / np.percentile(quiet, share):.1f}× quiet)"
        for title, share in {"median": 50, "95th": 95, "slowest": 100}.items()
    ]
    print(
        f"{name}: {', '.join(ratios)}, in {len(busy)} moves. Quiet: {1000 * np.median(quiet):.0f} "
        f"ms. The visitor stayed {took:.1f} s. MB before, at the peak, and after the tab closed: "
        f"{memory[0]:.0f}, {max(memory):.0f}, {megabytes(process):.0f}. {visitor.errors[:1] or ''}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    with tempfile.TemporaryDirectory() as cache:
        environment = {"GDSSL_CACHE": cache, "NUMBA_CACHE_DIR": str(cache_folder("numba"))}
        environment["STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION"] = "false"
        with serve([sys.executable, "-m", "gdssl_core"], env=environment) as server:
            resource.prlimit(server.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            # The server loads its compiled code in its first seconds.
            until = time.monotonic() + 20
            asyncio.run(slide_until(server.url, lambda _: time.monotonic() > until))
            for name in parser.parse_args().cases:
                asyncio.run(measure(server, name))


if __name__ == "__main__":
    main()
