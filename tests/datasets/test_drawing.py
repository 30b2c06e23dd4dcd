from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.datasets import drawing
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings

DOTS = st.builds(drawing.Dot, *(st.integers(0, high) for high in (511, 255, 5, 1)))


@given(st.lists(DOTS, max_size=40))
def test_a_drawing_survives_its_link(dots):
    assert drawing.decode(drawing.encode(dots)) == dots


def test_the_drawing_format_stays_as_released():
    assert drawing.decode("AAAA_7_L") == [(0, 0, 0, 0), (511, 255, 5, 1)]


def test_chosen_points_are_the_labelled_ones_and_the_teacher_sees_no_noise():
    dots = [drawing.Dot(20 * n, 50 + 100 * (n % 2), n % 2, int(n in (4, 6))) for n in range(20)]
    scene = Scene(Settings(dataset="drawing", drawing=drawing.encode(dots)))
    assert scene.split.train[scene.labels == 0].tolist() == [4, 6]
    assert (scene.labels == 1).sum() == 1
    heights = [len(set(v.features[:, 1])) for v in (scene.dataset.teacher, scene.dataset.learner)]
    assert heights == [2, 20]
