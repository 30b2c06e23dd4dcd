"""Progress on standard error, where that is a terminal or the work is long."""

import sys
import time

SECONDS_BETWEEN_LINES = 10


class ProgressLine:
    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, text: str, share: float) -> None:
        if sys.stderr.isatty():
            line = f"{text} ({share:.0%})" if share < 1 else ""
            print(f"\r{line:<78}\r", end="", file=sys.stderr, flush=True)
        elif share < 1 and time.monotonic() - self.last > SECONDS_BETWEEN_LINES:
            self.last = time.monotonic()
            print(f"{text} ({share:.0%})", file=sys.stderr, flush=True)
