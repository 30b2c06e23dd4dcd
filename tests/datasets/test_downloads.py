"""Downloads, against a server on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.datasets import SOURCES, downloads
from gdssl_core.scene.chosen_dataset import load_dataset
from gdssl_core.scene.settings import Settings

CONTENT = bytes(range(256)) * 4000


@pytest.fixture
def host(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(server.body)

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.body, server.requests = CONTENT, 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    entry = (
        f"sha256:{hashlib.sha256(CONTENT).hexdigest()}",
        f"http://127.0.0.1:{server.server_port}",
    )
    monkeypatch.setattr(downloads, "registry", lambda: {"set/file.bin": entry})
    monkeypatch.delenv("GDSSL_DATA", raising=False)
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once_with_progress(host):
    shares = []
    with progress.listening(lambda _, share: shares.append(share)):
        paths = [downloads.fetch("set/file.bin") for _ in range(2)]
    assert paths[1].read_bytes() == CONTENT
    assert host.requests == 1
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize("body", [CONTENT[:5000], CONTENT[::-1]], ids=["cut off", "changed"])
def test_a_bad_download_leaves_nothing_and_the_next_works(host, tmp_path, body):
    host.body = body
    with pytest.raises(InputError, match=r"Save http://127.* as .*file.bin"):
        downloads.fetch("set/file.bin")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    host.body = CONTENT
    assert downloads.fetch("set/file.bin").read_bytes() == CONTENT


def test_a_data_folder_is_never_downloaded_into(host, tmp_path, monkeypatch):
    monkeypatch.setenv("GDSSL_DATA", str(tmp_path))
    with pytest.raises(InputError, match="not in the folder that GDSSL_DATA names"):
        downloads.fetch("set/file.bin")
    assert host.requests == 0


def test_a_damaged_file_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GDSSL_DATA", str(tmp_path))
    (tmp_path / "orl").mkdir()
    (tmp_path / "orl" / "ORL_32x32.mat").write_text("<html>")
    with pytest.raises(InputError, match=r"ORL_32x32\.mat is damaged"):
        SOURCES["orl"].load()


def test_checksums_are_those_of_the_real_files(shared_data):
    present = [name for name in downloads.registry() if (shared_data / name).exists()]
    assert len(present) >= 16
    for name in present:
        kind, expected = downloads.registry()[name][0].split(":")
        assert hashlib.new(kind, (shared_data / name).read_bytes()).hexdigest() == expected


@pytest.mark.parametrize(
    ("settings", "shape"),
    [
        ({"dataset": "orl"}, (400, 1024, 4096, 40)),
        ({"dataset": "wikipedia"}, (2866, 10, 128, 10)),
        ({"dataset": "wikipedia", "direction": "images"}, (2866, 128, 10, 10)),
        ({"dataset": "mfeat", "learner_view": "pix", "teacher_view": "mor"}, (2000, 240, 6, 10)),
    ],
)
def test_published_sets_load(real_data, settings, shape):
    data = load_dataset(Settings(**settings))
    assert (*data.learner.features.shape, data.teacher.features.shape[1], data.n_classes) == shape
    assert set(data.truth) == set(range(data.n_classes))
