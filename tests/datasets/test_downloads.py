"""Downloads, against a server on loopback, and the checks of the files in a data folder."""

import hashlib
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.datasets import SOURCES, checksums, downloads, http_download
from gdssl_core.scene.chosen_dataset import load_dataset
from gdssl_core.scene.settings import Settings

CONTENT = bytes(range(256)) * 4000
NAMES = ["set/file.bin", "set/second.bin", "set/third.bin"]
SIGN_IN = b"\n<!DOCTYPE html><title>Sign in</title>"


def checksum_of(content):
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def answer(body=CONTENT, status=200, length="of the body", kind="text/plain"):
    def send(handler):
        handler.send_response(status)
        handler.send_header("Content-Type", kind)
        if length:
            handler.send_header("Content-Length", length if isinstance(length, int) else len(body))
        handler.end_headers()
        handler.wfile.write(body)

    return send


FAULTS = {
    "refused": (answer(SIGN_IN, 403), "error 403"),
    "proxy sign-in": (answer(b"", 407), "error 407"),
    "bad gateway": (answer(b"", 502), "error 502"),
    "portal": (answer(b"Sign in", kind="text/html"), "a web page came"),
    "portal with no type": (answer(SIGN_IN), "a web page came"),
    "cut": (answer(CONTENT[:5000], length=len(CONTENT)), "connection was cut"),
    "cut with no length": (answer(CONTENT[:5000], length=None), "connection was cut"),
    "hung up": (lambda handler: None, "was lost"),
    "changed": (answer(CONTENT[::-1]), "wrong checksum"),
}


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Gives its `answers` in turn, and the last of them from then on."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            server.answers[min(server.requests, len(server.answers)) - 1](self)

        do_CONNECT = do_GET

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.answers, server.requests = [answer()], 0
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    entries = {name: (checksum_of(CONTENT), f"{server.url}/{name}") for name in NAMES}
    monkeypatch.setattr(downloads, "registry", lambda: entries)
    monkeypatch.setattr(http_download, "RETRY_DELAYS", (0, 0, 0))
    monkeypatch.delenv("GDSSL_DATA", raising=False)
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path / "cache"))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GDSSL_DATA", str(tmp_path / "data"))
    (tmp_path / "data" / "set").mkdir(parents=True)
    return tmp_path / "data"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_file_is_downloaded_once_with_progress(host):
    shares = []
    with progress.listening(lambda _, share: shares.append(share)):
        paths = [downloads.fetch("set/file.bin") for _ in range(2)]
    assert paths[1].read_bytes() == CONTENT
    assert host.requests == 1
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_download_names_its_cause_and_leaves_nothing(host, tmp_path, fault):
    host.answers, cause = [FAULTS[fault][0]], FAULTS[fault][1]
    with pytest.raises(InputError, match=rf"{cause}.* Save http://127.* as .*file.bin") as raised:
        downloads.fetch("set/file.bin")
    assert ("wrong checksum" in str(raised.value)) == (fault == "changed")
    assert not files_in(tmp_path)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_outlasted(host, fault):
    host.answers = [FAULTS[fault][0]] * 2 + [answer()]
    assert downloads.fetch("set/file.bin").read_bytes() == CONTENT


def test_a_silent_server_is_given_up(host, monkeypatch):
    monkeypatch.setattr(http_download, "TIMEOUT_SECONDS", 0.05)
    host.answers = [lambda handler: time.sleep(0.5)]
    with pytest.raises(InputError, match="no answer came"):
        downloads.fetch("set/file.bin")


@pytest.mark.parametrize(
    "proxy", ["http://", "http://[127.0.0.1", "http://me:secret@127.0.0.1:port", "htp://{own}"]
)
def test_a_malformed_proxy_variable_is_named_but_not_quoted(host, monkeypatch, proxy):
    monkeypatch.setenv("http_proxy", proxy.format(own=f"127.0.0.1:{host.server_port}"))
    with pytest.raises(InputError, match="the proxy setting is not valid") as raised:
        downloads.fetch("set/file.bin")
    assert "secret" not in str(raised.value)


def test_a_proxy_that_refuses_a_secure_connection_is_named(host, monkeypatch):
    downloads.registry()["set/file.bin"] = checksum_of(CONTENT), host.url.replace("http", "https")
    monkeypatch.setenv("https_proxy", host.url)
    host.answers = [answer(b"", 403)]
    with pytest.raises(InputError, match="the proxy could not be reached, or refused"):
        downloads.fetch("set/file.bin")


def test_a_failed_download_names_all_that_are_still_lacking(host):
    host.answers = [answer(), answer(b"", 503)]
    with pytest.raises(InputError, match=r"Save .*second\.bin, and .*third\.bin") as raised:
        downloads.fetch_all(*NAMES)
    assert "file.bin" not in str(raised.value)


@pytest.mark.parametrize("damaged", [b"", CONTENT[:5000], CONTENT[::-1]], ids=len)
def test_a_damaged_download_is_fetched_again(host, damaged):
    path = downloads.fetch("set/file.bin")
    path.write_bytes(damaged)
    os.utime(path, (0, 0))
    assert downloads.fetch("set/file.bin").read_bytes() == CONTENT
    assert host.requests == 2


def test_a_cache_that_cannot_be_written_is_bypassed(host, unwritable_cache):
    name, requests = "set/file.bin", []
    for _ in range(2):
        assert downloads.fetch(name).read_bytes() == CONTENT
        requests.append(host.requests)
    assert requests == [1, 1]


def test_a_data_folder_is_only_read_and_all_its_faults_are_named_at_once(host, data_folder):
    (data_folder / NAMES[0]).write_bytes(CONTENT[:5000])
    before = files_in(data_folder)
    faults = r"file\.bin is damaged.*second\.bin is not in the folder.*third\.bin is not in"
    with pytest.raises(InputError, match=faults):
        downloads.fetch_all(*NAMES)
    assert (files_in(data_folder), host.requests) == (before, 0)


def test_a_mended_file_counts_at_once_and_is_then_not_read_again(host, data_folder, monkeypatch):
    path = data_folder / NAMES[0]
    path.write_bytes(CONTENT[::-1])
    with pytest.raises(InputError, match="is damaged"):
        downloads.fetch(NAMES[0])
    path.write_bytes(CONTENT)
    assert downloads.fetch(NAMES[0]) == path
    monkeypatch.setattr(checksums, "_digests", None)
    assert downloads.fetch(NAMES[0]) == path


@given(st.lists(st.text("ab,1 ", max_size=4), min_size=2), st.permutations(["\n", "\r\n"]))
def test_other_line_endings_are_no_damage_in_text_alone(tmp_path_factory, lines, endings):
    folder = tmp_path_factory.mktemp("endings")
    published, local = (ending.join(lines).encode() for ending in endings)
    for name, content in {"a.csv": local, "a.mat": local, "cut.csv": local[:-1]}.items():
        (folder / name).write_bytes(content)
        assert checksums.matches_checksum(folder / name, checksum_of(published)) == (
            name == "a.csv"
        )


@pytest.mark.parametrize(
    ("name", "count"), [("orl", 2), ("wikipedia", 4), ("mfeat", 2), ("pen", 2)]
)
def test_a_data_set_names_every_file_that_it_lacks(data_folder, name, count):
    options = {option: getattr(Settings(), option) for option in SOURCES[name].options}
    with pytest.raises(InputError) as raised:
        SOURCES[name].load(**options)
    assert str(raised.value).count("is not in the folder") == count


def test_a_table_cut_at_a_line_end_is_refused_until_it_is_mended(shared_data, data_folder):
    whole = (shared_data / "mfeat" / "mfeat-mor.csv").read_bytes().replace(b"\r", b"")
    path = data_folder / "mfeat" / "mfeat-mor.csv"
    path.parent.mkdir()
    path.write_bytes(b"".join(whole.splitlines(keepends=True)[:900]))
    settings = Settings(dataset="mfeat", learner_view="mor", teacher_view="mor")
    with pytest.raises(InputError, match=r"mfeat-mor\.csv is damaged"):
        load_dataset(settings)
    path.write_bytes(whole)
    assert len(load_dataset(settings).truth) == 2000


def test_checksums_are_those_of_the_real_files(shared_data):
    present = [name for name in downloads.registry() if (shared_data / name).exists()]
    assert len(present) >= 18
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
