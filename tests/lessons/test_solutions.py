"""The figures in docs/solutions.md are those that the app gives."""

import numpy as np
import pytest

from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.studies.comparison import compare
from gdssl_core.studies.folds import folds_of
from gdssl_core.studies.protocol import paired_p_value
from tests.support.browser.harness import ROOT

SOLUTIONS = " ".join((ROOT / "docs/solutions.md").read_text(encoding="utf-8").split())
CASH = "rules=cash -> money%0Afish -> river"


def value(name, link):
    return QUANTITIES[name].of(Scene(from_link(link)))


@pytest.mark.slow
@pytest.mark.parametrize("labels", [1, 3, 10])
def test_the_gain_at_each_quality(labels):
    def gain(quality):
        links = [f"data=photos&labels={labels}&quality={quality}&seed={seed}" for seed in range(3)]
        mean = np.mean([value("taught", link) - value("alone", link) for link in links])
        return f"{round(100 * mean):+d}".replace("-", "−").replace("+0", "0")

    assert f"| {labels} | {' | '.join(map(gain, (1, 0.9, 0.8, 0.7, 0.6, 0.5)))} |" in SOLUTIONS


@pytest.mark.parametrize(
    ("link", "name", "words"),
    [
        *((f"data=moons&k={k}", "teacher", f"moons&k={k}` | {{}}") for k in (3, 5)),
        *((f"data=spirals&n=200&k={k}", "teacher", f"200&k={k}` | {{}}") for k in (5, 30)),
        ("data=photos", "teacher", "falls from {} to"),
        ("data=photos&edits=1389.x_5.5", "teacher", "to {}. Students"),
        ("data=moons", "teacher", "teacher is right on {}"),
        ("data=moons", "taught", "taught learner on {}"),
        ("data=moons", "fully_labelled", "also gets {}"),
        ("data=moons&kernel=rbf", "taught", "then gets {}"),
        (CASH, "matched", "match {} of the"),
        (CASH, "rules_end", "right on only {}"),
        ("", "rules_end", "reach {}"),
        ("data=wine", "alone", "{} alone"),
        ("data=wine", "taught", "{} taught"),
        ("data=wine", "test_points", "{} test points and"),
    ],
)
def test_a_quoted_figure(link, name, words):
    assert words.format(QUANTITIES[name].write(value(name, link))) in SOLUTIONS


def test_the_comparison_on_the_wine():
    results, _ = compare(["laprls", "gdssl"], folds_of(Scene(from_link("data=wine"))))
    alone, taught = results["laprls"].test, results["gdssl"].test
    assert f"LapRLS {alone.mean():.0%} and GDSSL {taught.mean():.0%}" in SOLUTIONS
    assert f"p = {paired_p_value(alone, taught):.2f}," in SOLUTIONS
