from gdssl_core.scene import Scene
from gdssl_core.studies import scoring, sensitivity
from tests.support.scenes import SMALL


def test_a_cell_of_the_map_is_the_accuracy_at_those_settings():
    grid = sensitivity.full_grid(Scene(SMALL))
    there = Scene(SMALL).changed(label_weight=0.85, temperature=0.3)
    cell = 17, list(grid.temperatures).index(0.3)
    found = grid.unlabeled_accuracy[cell], grid.test_accuracy[cell]
    assert found == scoring.score(there, there.taught.answers)
