"""What users stored with the release opens whole."""

import inspect
import pickle
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import InconsistentVersionWarning

import gdssl_core
from gdssl_core.datasets.readers.files import File
from gdssl_core.datasets.readers.two_view_npz import read_two_view_npz
from gdssl_core.lessons.file_format import read_lesson
from tests.released import examples, interface
from tests.released.recorded import FOLDER, listing

CASES = examples.estimators()


def unpickled():
    """By name: a fitted estimator, and what it answered under the release."""
    # scikit-learn warns of its own classes inside ours, which an older version of it wrote.
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        return pickle.loads((FOLDER / "estimators.pickle").read_bytes())


def assert_answers(model, X, released, tolerance):
    now = interface.answers_of(model, X)
    for method, expected in released.items():
        if method.endswith("predict"):
            assert now[method] == expected
        else:
            assert_allclose(now[method], expected, atol=tolerance)


def test_every_released_estimator_is_among_the_pickles():
    estimators = {name for name, methods in listing("signatures").items() if "fit" in methods}
    assert estimators <= {type(model).__name__ for model, _ in unpickled().values()}


@pytest.mark.parametrize("name", CASES)
def test_a_pickled_estimator_answers_as_it_did_and_can_be_pickled_again(name):
    model, released = unpickled()[name]
    for restored in (model, pickle.loads(pickle.dumps(model))):
        assert_answers(restored, CASES[name][1], released, 1e-9)


@pytest.mark.parametrize("name", CASES)
def test_a_clone_of_a_pickled_estimator_fits_to_the_same_answers(name):
    (model, released), (_, X, *rest) = unpickled()[name], CASES[name]
    refitted = clone(model).fit(X, *rest)
    if isinstance(model, gdssl_core.GDSSLCV):
        # Its choice among candidates may improve, so a new fit need only be much like the old one.
        assert np.mean(refitted.predict(X) == released["predict"]) > 0.8
    else:
        assert_answers(refitted, X, released, 1e-3)
    learnt = [name for name in vars(model) if name.endswith("_")]
    assert all(hasattr(refitted, name) for name in learnt)


@pytest.mark.parametrize("name", [name for name in CASES if "pipeline" not in name])
def test_a_pickled_estimator_takes_the_default_of_a_parameter_added_since(name, monkeypatch):
    kind = type(CASES[name][0])
    released, signature = kind.__init__, inspect.signature(kind.__init__)

    def with_a_new_parameter(self, *values, added="its default", **parameters):
        released(self, *values, **parameters)
        self.added = added

    added = inspect.Parameter("added", inspect.Parameter.KEYWORD_ONLY, default="its default")
    with_a_new_parameter.__signature__ = signature.replace(
        parameters=[*signature.parameters.values(), added]
    )
    monkeypatch.setattr(kind, "__init__", with_a_new_parameter)
    model, answers = unpickled()[name]
    assert clone(model).get_params()["added"] == "its default"
    assert_answers(model, CASES[name][1], answers, 1e-9)


@pytest.mark.parametrize("name", ["GDSSL", "GDSSLCV", "LapRLS", "LPDGL"])
def test_a_pickled_estimator_ranks_by_probabilities_and_says_that_it_is_not_calibrated(name):
    model, released = unpickled()[name]
    with pytest.warns(UserWarning, match="without calibration"):
        assert model.predict_proba(examples.X).argmax(axis=1).tolist() == released["predict"]


def test_a_lesson_file_of_format_1_opens_whole():
    lesson = read_lesson(File.open(FOLDER / "lesson.ini"))
    first, second, third = lesson.steps
    assert (lesson.title, lesson.summary) == ("Lärm", "Every field of format 1.")
    assert [step.title for step in lesson.steps] == ["First", "Second", "Third"]
    assert (first.reveal, second.show, second.reveal) == ("data", "labels", "overview")
    assert [option.text for option in first.choices] == ["Yes", "No"]
    assert first.right_choices() == [0]

    assert second.link(revealed=True) == {"data": "moons", "labels": "5"}
    scenes = second.scenes(second.link(revealed=True) | {"labels": "7"})
    texts = second.text, second.question, second.result, second.why
    assert ["".join(text.fill(scenes)) for text in texts] == [
        "100% of them are given.",
        "And with more?",
        "From 4 to 14.",
        "More is more.",
    ]
    assert second.claims.holds(scenes)
    assert not second.claims.holds(second.scenes(second.scene))

    assert third.scene == {"data": "blobs", "n": "100", "method": "tsvm"}
    assert list(third.change) == ["as_is", "beside", "click", "point", "across", "up"]
    assert (second.controls, third.controls) == (("labels", "k"), ("method", "density"))


def test_a_two_view_file_of_format_1_opens_whole():
    dataset = read_two_view_npz([File.open(FOLDER / "two_views.npz")])
    learner, teacher = dataset.learner, dataset.teacher
    assert (learner.description, teacher.description) == ("a small network", "a large one")
    assert dataset.class_names == ("ant", "bée", "cat")
    assert_allclose(learner.features, examples.X)
    assert_allclose(teacher.features, examples.Z)
    assert_array_equal(dataset.truth, examples.Y)
    assert_array_equal(learner.images.ravel(), np.arange(36 * 12) % 256)
    assert_allclose(gdssl_core.load_table(FOLDER / "two_views.npz").X_privileged, examples.Z)
