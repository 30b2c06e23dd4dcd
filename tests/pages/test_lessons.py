import html
import re

import pytest

from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.catalogue import FOLDER_VARIABLE
from pages.parts.menu import PAGES
from tests.support.app_test import open_page
from tests.support.lessons import SAMPLE, SHIPPED, TAUGHT


def said(app):
    words = " ".join(one.value for one in app.markdown)
    # Mathematics becomes its LaTeX, as it is in a text's plain words.
    words = re.sub(r'<math alttext="([^"]*)".*?</math>', r"$\1$", words)
    return " ".join(html.unescape(re.sub(r"<[^>]*>|[\\\u2060]", "", words)).split())


@pytest.mark.parametrize("name", TAUGHT)
def test_a_lesson_runs_from_its_first_screen_to_the_list(name, request):
    if name == "tables":
        request.getfixturevalue("real_data")
    app = open_page("lessons")
    app.button(f"open-{name}").click().run()
    for step in SHIPPED[name].steps:
        assert app.title[0].value.replace("\\", "") == step.title
        assert not app.sidebar.children
        if step.explanation:
            assert step.explanation.text.pieces[0].replace("\\", "").strip() in said(app)
            assert not app.error
            app.button("go-next").click().run()
        if step.challenge:
            assert "Not met yet" in app.info[0].value
            app.session_state.parameters.update(step.challenge.solution)
            assert "Goal met" in app.run().success[0].value
            assert step.why.pieces[0] in said(app)
            app.button("go-next").click().run()
        if step.choices:
            app.button(f"pick-{step.right_choices()[0] + 1}").click().run()
            assert "as you predicted" in app.success[0].value
            assert step.why.pieces[0] in said(app)
            assert step.notes in said(app)
            assert not app.error
            app.button("go-next").click().run()
    assert app.title[0].value == "Lessons"


def test_a_released_link_to_a_step_still_opens_its_question():
    assert open_page("lessons", lesson="graphs", step=1).button("pick-1")


def test_a_deck_leads_from_one_lesson_into_the_next_and_back():
    app = open_page("lessons", deck="yarowsky,tsvm", lesson="yarowsky", step=3, phase="reveal")
    assert app.button("go-next").click().run().title[0].value.startswith("Two labels")
    assert app.button("go-back").click().run().session_state.parameters["phase"] == "reveal"
    assert app.title[0].value.replace("\\", "") == "Right, but rare"


def test_back_from_past_a_decks_end_returns_to_its_last_screen():
    app = open_page(
        "lessons", deck="yarowsky", lesson="yarowsky", step=3, phase="reveal", present=1
    )
    last = dict(app.session_state.parameters)
    assert app.button("go-next").click().run().title[0].value == "Lessons"
    assert app.button("go-back").click().run().session_state.parameters == last
    app.button("go-next").click().run().switch_page("pages/draw.py").run()
    app.switch_page("pages/lessons.py").run()
    assert "go-back" not in [button.key for button in app.button]


def test_a_step_can_show_any_page_but_those_that_take_files():
    assert {name for pages in PAGES.values() for name, _ in pages} - set(FIGURES) == {
        "upload",
        "lessons",
        "marks",
    }


def test_a_control_changes_the_numbers_and_withdraws_an_explanation_that_no_longer_holds():
    app = open_page("lessons", lesson="graphs", step=3).button("pick-1").click().run()
    assert "fallen to pieces" in said(app)
    assert "You said “It rises”" in app.warning[0].value
    app.slider("page-k").set_value(10).run()
    assert "At k = 10" in said(app)
    assert "fallen to pieces" not in said(app)
    assert "With your changes, the answer is **“It stays" in app.info[0].value
    assert not app.warning
    assert "At k = 10" in said(open_page("lessons", **app.session_state.parameters))


def test_a_step_keeps_its_scene_whatever_else_the_link_holds():
    app = open_page("lessons", lesson="hurts", step=2, data="moons", set=1)
    assert app.session_state.parameters["data"] == "wine"


def test_a_step_that_names_no_data_set_keeps_the_digits():
    assert not SHIPPED["challenges"].steps[8].scene
    assert "the learner alone 64%" in said(open_page("lessons", lesson="challenges", step=9))


def test_bad_links_lead_somewhere():
    assert "no lesson" in open_page("lessons", lesson="nothing").error[0].value
    assert "from 1 to 8" in open_page("lessons", lesson="graphs", step=9).warning[0].value


def test_a_lecturers_folder_joins_the_list_and_a_broken_file_spoils_no_other(tmp_path, monkeypatch):
    (tmp_path / "7-noise.ini").write_text(SAMPLE, encoding="utf-8")
    (tmp_path / "broken.txt").write_text(SAMPLE.replace("= labels\n", "= x\n"), encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    app = open_page("lessons")
    assert "step 2" in app.error[0].value
    assert not app.warning
    (tmp_path / "hurts.ini").write_text(SAMPLE, encoding="utf-8")
    assert "comes with the app" in app.run().warning[0].value
    assert app.button("open-hurts-2")
    assert app.button("open-noise").click().run().title[0].value == "First"


@pytest.mark.parametrize("view", FIGURES)
def test_every_view_shows_a_scene_or_names_the_step(view, tmp_path, monkeypatch, request):
    if view in ("paper", "rerun_table"):
        request.getfixturevalue("real_data")
    lesson = SAMPLE.replace("show = data", f"show = {view}\nscene = data=wine")
    (tmp_path / "one.ini").write_text(lesson, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    errors = [error.value[:6] for error in open_page("lessons", lesson="one").error]
    need_other_data = ("regions", "few_labels", "late_point", "imitation", "words_and_links")
    assert errors == ["Step 1"] * (view in need_other_data)
