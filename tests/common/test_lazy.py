import threading
from dataclasses import dataclass

from gdssl_core.common.lazy import lazy_property


@dataclass(frozen=True)
class Slow:
    started: threading.Event
    may_finish: threading.Event

    @lazy_property
    def value(self):
        self.started.set()
        return [self.may_finish.wait(10)]


def test_one_slow_instance_does_not_hold_up_another():
    slow, quick = (Slow(threading.Event(), threading.Event()) for _ in range(2))
    quick.may_finish.set()
    reader = threading.Thread(target=lambda: slow.value)
    reader.start()
    slow.started.wait()
    assert quick.value is quick.value
    slow.may_finish.set()
    reader.join()
    # Behind a shared lock, the slow one would have had to give up waiting first.
    assert slow.value == [True]
