import os
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

from tests.browser.harness import ROOT, serve, settle


def test_requirements_list_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert set(project["dependencies"]) <= set((ROOT / "requirements.txt").read_text().splitlines())


def test_the_library_does_not_import_streamlit():
    code = "from gdssl_core import *; import sys; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"


def test_a_wheel_starts_the_app_from_any_folder(tmp_path, page):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    home = tmp_path / "environment"
    venv.create(home)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["--python", home / "bin" / "python", "install", "--no-deps", wheel]
    subprocess.run([*pip, *install], check=True)
    # Borrows this environment's libraries, but not its link to the source folder.
    packages = Path(sysconfig.get_path("purelib", vars={"base": os.fspath(home)}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with serve([home / "bin" / "gdssl"], cwd=tmp_path) as server:
        page.goto(f"{server.url}/graphs")
        page.wait_for_selector(".viewer[data-paints]")
        settle(page)
        assert page.locator(".method").all_inner_texts() == ["UMAP", "UMAP"]
        assert page.get_by_role("button", name="Deploy").count() == 0


def test_the_first_picture_waits_for_neither_numba_nor_scikit_learn():
    code = """import sys, app
from gdssl_core.numerics import warm_up
from pages.parts import server
warm_up.load_kernels_in_background(60)
server.warm_up()
print([name for name in ("numba", "sklearn", "umap") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"[]"
