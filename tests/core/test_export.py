import io
import socket
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from PIL import Image

from gdssl_core.cli import main, serve
from gdssl_core.errors import InputError
from gdssl_core.experiments.propagation import teacher_frames
from gdssl_core.export import links, page
from gdssl_core.export.gif import propagation_gif
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings


def test_the_gif_has_every_step_and_its_colour_spreads():
    scene = Scene(Settings(dataset="moons", size=150))
    film = Image.open(io.BytesIO(propagation_gif(scene)))
    assert film.n_frames == len(teacher_frames(scene).answers)
    coloured = []
    for frame in (0, film.n_frames - 1):
        film.seek(frame)
        coloured.append((np.ptp(np.array(film.convert("RGB")), axis=2) > 60).sum())
    assert coloured[1] > 3 * coloured[0]


def test_a_page_that_is_too_large_draws_a_sample(monkeypatch):
    scene = Scene(Settings())
    whole = len(page.scene_page(scene))
    assert whole < 10**7
    monkeypatch.setattr(page, "MAX_BYTES", whole - 100_000)
    assert len(page.scene_page(scene)) <= whole - 100_000


def test_flags_override_the_link(tmp_path):
    output = tmp_path / "scene.html"
    main(["export", "--output", str(output), "--link", "http://x/?data=moons&k=5", "--k", "7"])
    assert output.read_bytes() == page.scene_page(Scene(Settings(dataset="moons", n_neighbors=7)))


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--output", "a.pdf"], ".html or .gif"), (["--output", "a.html", "--link", "k=0"], "k must")],
)
def test_a_bad_export_is_one_sentence(words, cause, capsys):
    assert main(["export", *words]) == 1
    assert cause in capsys.readouterr().err


def test_the_class_gets_this_machines_address_and_a_warning(monkeypatch):
    entries = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "10.1.2.3")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"lan": entries})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"lan": SimpleNamespace(isup=True)})
    said = serve.announcement("0.0.0.0", 9000)
    assert "address: http://10.1.2.3:9000\n" in said
    assert "anyone who can reach" in said
    link = links.scene_link("http://localhost:9000/graphs", {"k": "3"}, "0.0.0.0")
    assert link == "http://10.1.2.3:9000/graphs?k=3"


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="in use"):
        serve.free_port("127.0.0.1", taken.getsockname()[1])
