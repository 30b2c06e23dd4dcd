from contextlib import closing

import pytest

from gdssl_core.votes.rooms import Rooms


@pytest.fixture
def rooms(tmp_path, monkeypatch):
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path))
    with closing(Rooms()) as opened:
        yield opened
