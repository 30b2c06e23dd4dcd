from dataclasses import replace

import numpy as np
import pytest

from gdssl_core.common.errors import InputError
from gdssl_core.figures import assumptions
from gdssl_core.figures.registry import draw
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.scene.method_record import Assumption
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies.classical import neural_training as study
from gdssl_core.studies.classical.presets import WITH_WORDS
from gdssl_core.studies.protocol import Task, score_task
from tests.benchmarks.neural import on_cora, table

HELPS, NOISY, MISTAKEN = (
    Scene(from_link(preset.link)) for preset in METHODS["pi"].examples.values()
)


@pytest.mark.slow
def test_each_example_does_what_its_button_says():
    assert [study.verdict(scene).outcome for scene in (HELPS, NOISY, MISTAKEN)] == [
        *("helps", "hurts", "hurts")
    ]


@pytest.mark.slow
def test_pseudo_label_keeps_its_early_mistakes_on_seeds_that_did_not_choose_the_example():
    for seed in range(1000, 1004):
        scene = MISTAKEN.changed(seed=seed)
        assert study.accuracy(scene, "pseudo_label") < study.accuracy(scene, study.BASELINE) - 0.01
        run = study.training(scene, "pseudo_label")
        wrong = (run.labels != -1) & (run.labels != scene.truth)
        early = wrong[np.searchsorted(run.network.steps_, 100)]
        assert (early & wrong[-1]).sum() > wrong[-1].sum() / 2


@pytest.mark.slow
def test_the_page_and_compare_train_the_same_network():
    accuracy = score_task(METHODS["mean_teacher"].make(HELPS.settings), Task.of(HELPS))[2]
    assert accuracy == QUANTITIES["neural_end"].of(HELPS)


def test_both_panels_answer_the_same_copies_of_the_clicked_point():
    row = HELPS.split.train[7]
    viewer = draw("consistency", HELPS.changed(followed_row=row)).viewer
    alone, taught = (panel.copies for panel in viewer.panels)
    assert viewer.selected == 7
    assert np.array_equal(alone.places, taught.places)
    spread = (taught.places - HELPS.features[row]) / HELPS.features[HELPS.split.train].std(axis=0)
    assert spread.std() == pytest.approx(0.15, rel=0.3)
    assert taught.answers.shape == (len(viewer.player.steps), study.COPIES)


def test_fixmatch_shows_its_strong_copies():
    noises = [study.copy_noise(HELPS.changed(neural_method=one)) for one in ("pi", "fixmatch")]
    assert noises == pytest.approx([0.15, 0.45])


@pytest.mark.slow
def test_pseudo_label_has_no_copies_and_greys_the_points_below_the_threshold():
    viewer = draw("consistency", MISTAKEN).viewer
    panel, passing = viewer.panels[1], (viewer.panels[1].answers[-1] >= 0).sum() - 120
    assert panel.copies is None
    assert np.array_equal(panel.answers[0], MISTAKEN.labels)
    assert viewer.player.notes[-1].endswith(f": {passing} of {MISTAKEN.unlabelled.sum():,}.")


def test_hidden_labels_do_not_reach_the_network():
    truth, hidden = HELPS.dataset.truth, HELPS.split.train[HELPS.unlabelled]
    held_out, given = np.isin(np.arange(500), HELPS.split.test), np.full(500, -1)
    given[HELPS.split.train] = HELPS.labels
    flipped = np.where(np.isin(np.arange(500), hidden) | held_out, 1 - truth, truth)
    other = replace(HELPS.dataset, truth=flipped, labels=given, held_out=held_out)
    scenes = HELPS, Scene(HELPS.settings, other)
    assert np.array_equal(*(study.training(s, "mean_teacher").frames(s.features) for s in scenes))


@pytest.mark.slow
def test_on_cora_words_and_links_together_beat_each_alone(real_data, monkeypatch):
    monkeypatch.setattr("tests.benchmarks.neural.LAYERS", [2])
    mean = table(on_cora, range(1000, 1010))["mean"]
    assert mean["both, 2 layers"] >= 0.78
    assert mean["words only"] + 0.05 < mean["links only"] < mean["both, 2 layers"] - 0.05


@pytest.mark.slow
def test_too_many_layers_hurt(real_data):
    viewer = draw("words_and_links", Scene(from_link(WITH_WORDS.link))).viewer
    assert [panel.title for panel in viewer.panels] == ["Words only", "Links only", "Both"]
    by_depth = viewer.player.curves[0].series[2][2]
    assert by_depth[-1] + 0.1 < by_depth[viewer.player.start] > by_depth[0]


def test_a_graph_without_words_says_which_has_them():
    with pytest.raises(InputError, match="Cora"):
        draw("words_and_links", Scene(from_link("graph=videos")))


def test_the_diagram_has_every_method_that_uses_more_than_labels():
    drawn = {title for one in Assumption for title in assumptions.titles_under(one)}
    built_in = {method.title for method in METHODS.values() if not method.own}
    assert drawn == built_in - {"Labels only", "Network alone"} | {"Graph network"}
    assert "<li>Mean Teacher</li>" in assumptions.diagram()
