import json
import subprocess
import sys

import numpy as np
import pytest

from gdssl_core.common.paths import ASSETS
from gdssl_core.figures.blocks import TableBlock, stored_spec
from gdssl_core.figures.registry import FIGURES, LIVE_FIGURES, draw
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import BY_KEY, Settings

MOONS = Scene(Settings(dataset="moons", size=100, seed_count=2))
WITHOUT_DOWNLOADS = FIGURES.keys() - {"paper", "rerun_table", "words_and_links"}


def clicks_of(block):
    return json.loads(block["chart"])["layout"].get("meta", {}).get("sets", [])


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(WITHOUT_DOWNLOADS))
def test_a_figure_is_plain_data_and_its_clicks_set_only_what_it_declares(name):
    entry = FIGURES[name]
    blocks = json.loads(json.dumps(stored_spec(draw(name, MOONS)), allow_nan=False))["blocks"]
    assert bool(blocks) == bool(entry.blocks or entry.topic)
    assert not any("viewer" in block for block in blocks[1:])
    for key, values in (pair for block in blocks if "chart" in block for pair in clicks_of(block)):
        assert key in entry.changes
        assert [BY_KEY[key].parse(str(value)) for value in values] == values


def test_the_entries_name_settings_figures_and_scripts_that_exist():
    for entry in FIGURES.values():
        assert {*entry.changes, *entry.switches, *entry.preview_sliders} <= BY_KEY.keys()
        assert entry.previewed_by in ("", *LIVE_FIGURES)
    scripts = {FIGURES[name].live.partition(":")[0] for name in LIVE_FIGURES}
    assert scripts == {path.name for path in (ASSETS / "js/figures").glob("*.js")}


def test_a_click_on_a_cell_puts_the_new_point_at_that_cell():
    (block, _) = stored_spec(draw("new_point", MOONS))["blocks"]
    cells, sets = json.loads(block["chart"])["data"][0], dict(clicks_of(block))
    for key, axis in (("across", "x"), ("up", "y")):
        centres = cells[f"{axis}0"] + cells[f"d{axis}"] * np.arange(len(sets[key]))
        assert sets[key] == pytest.approx(
            centres.clip(BY_KEY[key].low, BY_KEY[key].high), abs=0.051
        )


def test_a_chart_waits_until_pandas_is_whole():
    code = "import sys; from gdssl_core.figures.charts.parts import chart; chart([], 1)"
    subprocess.run([sys.executable, "-c", f"{code}; sys.modules['pandas'].Series"], check=True)


def test_a_tables_cells_stay_text():
    assert "<img" not in TableBlock([["<img src=x>"], ["<img src=y>"]]).as_html()
