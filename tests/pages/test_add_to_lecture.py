"""A slide that "Add to my lecture" makes shows, in a new session, what its page showed."""

import json
from dataclasses import replace
from unittest.mock import patch

import pytest

from gdssl_core.lessons.catalogue import FOLDER_VARIABLE, lesson_files, load_lesson
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.lessons.picture_slides import slide_of
from gdssl_core.scene import Scene
from gdssl_core.scene.links import parse
from gdssl_core.scene.methods import METHODS
from gdssl_core.scene.settings import Settings
from gdssl_core.server.uploads.lectures import LectureStore
from pages.parts import add_to_lecture, inbox, step_copy, vote_room
from tests.support.app_test import open_page, turn_to
from tests.support.lessons import ASSIGNMENT
from tests.support.own_files import as_csv, patients
from tests.support.tables import dataset_of

MOONS = {"data": "moons", "n": 100}
LESSON = """[lesson]
format = 2
title = Mine

[Look]
scene = data=moons&n=100&k=5
show = graphs
text = Costs $5 *each*.
controls = k

[Ask]
scene = data=moons&n=100
explain = First this.
show = graphs
question = Is a point cut off?
choices =
    No | unreached = 0
    Yes | unreached > 0
change = labels=2
result = {{unreached}} are.
controls = k, labels

[Cut]
scene = data=moons&n=100
show = graphs
goal = Cut the graph.
met = unreached > 0
controls = k
hint = Fewer.
solution = k=1
"""


def components(app, *names):
    mounted = (element.proto for element in app.get("bidi_component"))
    return [json.loads(one.json) for one in mounted if one.component_name in names]


def first_figure(app):
    """All that the browser draws it from."""
    first, *_ = parts = components(app, "figure", "figure_block")
    drawn = ("geometry", "arrangement", "block")
    return [[part.get(key) for key in drawn] for part in parts if part["key"] == first["key"]]


def send(app, *gestures):
    box = app.session_state["inbox"]
    sent = [
        {"number": number, "to": to, "name": name, "values": values}
        for number, (to, name, *values) in enumerate(gestures, box.done + 1)
    ]
    app.session_state[inbox.KEY] = {"sent": {"session": box.session, "gestures": sent}}
    assert not app.run().exception
    return components(app, "add_to_lecture")[0]["answer"]


def press(name="first", pose=""):
    return add_to_lecture.KEY, "add", name, pose, ""


def lecture_file(app):
    if "uploads" not in app.session_state:
        return None
    store = LectureStore(app.session_state["uploads"].store)
    return store.current() and store.open(store.current())


def added_step(app, pose=""):
    assert send(app, press(pose=pose))["outcome"] == "added"
    (step,) = read_lesson(lecture_file(app)).steps
    return step


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "mine.ini").write_text(LESSON, encoding="utf-8")
    return tmp_path


def reopened(app, folder):
    (folder / "kept.ini").write_bytes(lecture_file(app).content)
    return open_page("lessons", lesson="kept")


@pytest.mark.parametrize(
    ("page", "link", "title", "controls"),
    [
        ("start", MOONS | {"point": 7}, "Semi-supervised learning: can a teacher help?", ""),
        ("start", {"story": 2}, load_lesson(lesson_files()["story"]).steps[1].title, ""),
        ("graphs", MOONS | {"k": 3}, "Graphs", "k width"),
        ("propagation", MOONS | {"edits": "3.1", "beside": 1}, "Propagation", "labels k"),
        ("learner", MOONS | {"show": "confusion"}, "Learner", "lambda"),
        ("by_hand", {"hand_show": "walks", "nodes": "11A.25x.88B"}, "Random walks", "hand_k"),
        ("low_density", {"method": "tsvm"}, "Transductive SVM", "density"),
        ("yarowsky", {"rules": "loan -> money\nriver -> river"}, "Yarowsky's rules", ""),
    ],
)
def test_the_slide_shows_the_pages_figure(page, link, title, controls, folder):
    app = open_page(page, **link)
    shown, held = first_figure(app), dict(app.session_state["parameters"])
    step = added_step(app)
    assert (step.title, " ".join(step.controls)) == (title, controls)
    assert app.session_state["parameters"] == held
    assert first_figure(reopened(app, folder)) == shown


def test_a_slide_has_the_gestures_before_its_press_and_none_after_it():
    app, key = open_page("propagation", **MOONS), "picture-propagation"
    scene = Scene(Settings(dataset="moons", size=100))
    rows = sorted(scene.split.train[scene.unlabelled][:2].tolist())
    send(app, press("first"), (key, "pick", rows[0]))
    send(app, (key, "pick", rows[1]), press("second", "step:5"), press("second", "step:5"))
    first, second = read_lesson(lecture_file(app)).steps
    assert "edits" not in first.scene
    assert [row for row, _ in parse(second.scene).settings.edits] == rows
    assert second.scene["pose"] == "step:5"


def test_a_pose_stays_with_its_picture():
    app = open_page("propagation", **MOONS, pose="step:5")
    assert components(app, "figure_block")[0]["block"]["viewer"]["pose"] == "step:5"
    assert "pose" not in turn_to(app, "graphs").session_state["parameters"]


def test_a_slide_has_nothing_that_was_typed_or_drawn_on_other_pages():
    typed = Settings(corpus="pasted", seed_rules="a -> b", network="upload", searched_term="x")
    fields = slide_of("graphs", replace(typed, drawing="AAAA", presenting=True, seed=3), ())
    assert fields == {"scene": "seed=3", "show": "graphs", "controls": ""}


def test_what_a_file_cannot_hold_is_never_a_live_slide(monkeypatch):
    monkeypatch.setitem(METHODS, "tsvm", replace(METHODS["tsvm"], own=True))
    assert slide_of("all_methods", Settings(), ()) is None
    monkeypatch.undo()
    assert slide_of("graph_only", Settings(network="upload"), ()) is None
    assert slide_of("yarowsky", Settings(corpus="pasted"), ()) is None
    assert slide_of("yarowsky", Settings(seed_rules="word -> class\n" * 100), ()) is None


def test_own_data_is_asked_about_first():
    upload = dataset_of(as_csv(patients()[0]), label="outcome")
    with patch("pages.parts.uploads._read_in_use", lambda _: upload):
        app = open_page("glossary", data="upload")
        answer = send(turn_to(app, "graphs"), press())
    assert answer["outcome"] == "needs image"
    assert "your rows as points or numbers" in answer["consent"]
    assert not lecture_file(app)


def test_pages_without_a_picture():
    assert send(app := open_page("upload"), press())["text"] == add_to_lecture.NO_PICTURE
    assert not lecture_file(app)
    assert "Find a term first" in send(open_page("glossary"), press())["text"]
    step = added_step(open_page("glossary", find="Laplacian"))
    assert "<strong>" in "".join(step.text.html)
    assert not step.show
    for page, link in (("lessons", {}), ("graphs", MOONS | {"present": 1})):
        assert not components(open_page(page, **link), "add_to_lecture")


def test_a_shipped_step_is_added_whole():
    original = load_lesson(lesson_files()["story"]).steps[0]
    step = added_step(open_page("lessons", lesson="story", step=1))
    assert (step.task, step.wording, step.notes) == (
        original.task,
        original.wording,
        original.notes,
    )


@pytest.mark.parametrize(
    ("screen", "k", "is_as_it_stands"),
    [
        ({"step": 1, "k": 7}, "7", True),
        ({"step": 2, "phase": "reveal", "labels": 2, "k": 12}, "12", True),
        # The other choice would be right, the question is about another change, the goal is met.
        ({"step": 2, "phase": "reveal", "labels": 2, "k": 1}, None, False),
        ({"step": 2, "phase": "reveal", "labels": 3, "k": 12}, None, False),
        ({"step": 3, "k": 1}, None, False),
    ],
)
def test_a_step_keeps_its_controls_only_if_it_stays_true(screen, k, is_as_it_stands, folder):
    original = load_lesson(folder / "mine.ini").steps[screen["step"] - 1]
    step = added_step(app := open_page("lessons", lesson="mine", set=1, **screen))
    assert (step.scene.get("k"), step.wording) == (k, original.wording)
    said = components(app, "add_to_lecture")[0]["answer"]["text"]
    assert (step_copy.OWN_SETTINGS not in said) == is_as_it_stands
    if step.choices:
        assert step.explanation.scene == original.explanation.scene
    assert b"solution" not in lecture_file(app).content


def test_no_answer_is_handed_out(folder, monkeypatch):
    (folder / "sheet.ini").write_text(ASSIGNMENT, encoding="utf-8")
    assert not components(open_page("lessons", lesson="sheet"), "add_to_lecture")
    app = open_page("lessons", lesson="mine", step=2)
    monkeypatch.setattr(vote_room, "withheld_steps", lambda lesson: [lesson.steps[1]])
    assert send(app, press())["text"] == step_copy.WITHHELD
    assert not lecture_file(app)
