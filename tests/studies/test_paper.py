import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.paper import figure_2, recomputed_tables, theory
from gdssl_core.studies.paper.experiments import Experiment


@pytest.mark.slow
def test_findings_say_what_holds(real_data):
    def finding(name):
        experiment = Experiment(name)
        return recomputed_tables.finding(
            experiment, recomputed_tables.recompute(experiment, ["LapRLS", "GDSSL"])
        )

    assert "row reproduces" in finding("orl")
    assert "But LapRLS, with no teacher, scores 78.8%" in finding("orl")
    assert "does not reproduce" in finding("wikipedia")


def test_figure_2_passes_through_the_table(real_data):
    found = figure_2.sensitivity(Experiment("orl"))
    for curve in (found.against_temperature, found.against_label_weight):
        assert_allclose(curve[:, :, 2].mean(axis=0), [0.775625, 0.755])


@pytest.mark.parametrize(
    ("counts", "complexity", "slack"),
    [((10, 190), 66.6, 2.08), ((80, 240), 16.9, 0.91), ((1000, 9000), 35.1, 0.22)],
)
def test_bounds_have_the_reference_values(counts, complexity, slack):
    bounds = theory.Bounds(*counts, largest_norm=1, ridge=0.1)
    assert bounds.complexity == pytest.approx(complexity, abs=0.05)
    assert bounds.transductive_slack == pytest.approx(slack, abs=0.005)


def test_the_counter_example_to_theorem_7():
    assert_allclose(theory.counter_example(), [1 / 1.125, 1.3 / 1.375])


def test_any_teacher_lowers_capacity_and_only_a_real_one_helps():
    capacity, real, random = theory.capacity_and_accuracy(Scene(Settings()))
    assert (np.diff(capacity) < 0).all()
    assert real[-1] > real[0] > random[-1]
