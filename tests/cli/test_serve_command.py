import socket
from types import SimpleNamespace

import psutil
import pytest

from gdssl_core.cli import serve_command
from gdssl_core.common.errors import InputError
from gdssl_core.export import addresses


def test_the_class_gets_this_machines_address_and_a_warning(monkeypatch):
    entries = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "10.1.2.3")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"lan": entries})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"lan": SimpleNamespace(isup=True)})
    said = serve_command.announcement("0.0.0.0", 9000)
    assert "address: http://10.1.2.3:9000\n" in said
    assert "anyone who can reach" in said
    link = addresses.scene_link("http://localhost:9000/graphs", {"k": "3"}, "0.0.0.0")
    assert link == "http://10.1.2.3:9000/graphs?k=3"


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="in use"):
        serve_command.free_port("127.0.0.1", taken.getsockname()[1])
