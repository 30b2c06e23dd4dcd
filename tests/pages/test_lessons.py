import pytest

from gdssl_core.lessons.catalogue import FOLDER_VARIABLE, lesson_files
from pages.views.by_name import VIEWS
from tests.lessons.test_lesson_files import SAMPLE, SHIPPED
from tests.pages.driver import open_page


def said(app):
    return " ".join(one.value for one in app.markdown).replace("\\", "")


@pytest.mark.parametrize("name", lesson_files())
def test_a_lesson_runs_from_its_first_question_to_the_list(name):
    app = open_page("lessons")
    app.button(f"open-{name}").click().run()
    for step in SHIPPED[name].steps:
        assert app.title[0].value.replace("\\", "") == step.title
        assert not app.sidebar.children
        app.button(f"pick-{step.right_choices()[0] + 1}").click().run()
        assert "as you predicted" in app.success[0].value
        assert step.why.pieces[0] in said(app).replace("\u2060", "")
        assert not app.error
        app.button("go-next").click().run()
    assert app.title[0].value == "Lessons"


def test_a_control_changes_the_numbers_and_withdraws_an_explanation_that_no_longer_holds():
    app = open_page("lessons", lesson="graphs", step=3, phase="reveal", pick=1)
    assert "fallen to pieces" in said(app)
    assert "You said “It rises”" in app.warning[0].value
    app.slider("page-k").set_value(10).run()
    assert "At k = **10**" in said(app)
    assert "fallen to pieces" not in said(app)
    assert "At k = **10**" in said(open_page("lessons", **app.session_state.parameters))


def test_a_step_keeps_its_scene_whatever_else_the_link_holds():
    app = open_page("lessons", lesson="hurts", step=2, data="moons", set=1)
    assert app.session_state.parameters["data"] == "wine"


def test_bad_links_lead_somewhere():
    assert "no lesson" in open_page("lessons", lesson="nothing").error[0].value
    assert "from 1 to 4" in open_page("lessons", lesson="graphs", step=9).warning[0].value


def test_a_lecturers_folder_joins_the_list_and_a_broken_file_spoils_no_other(tmp_path, monkeypatch):
    (tmp_path / "7-noise.ini").write_text(SAMPLE, encoding="utf-8")
    (tmp_path / "broken.txt").write_text(SAMPLE.replace("= labels\n", "= x\n"), encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    app = open_page("lessons")
    assert "step 2" in app.error[0].value
    assert app.button("open-noise").click().run().title[0].value == "First"


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_shows_a_scene_or_names_the_step(view, tmp_path, monkeypatch):
    lesson = SAMPLE.replace("show = data", f"show = {view}\nscene = data=wine")
    (tmp_path / "one.ini").write_text(lesson, encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    errors = [error.value[:6] for error in open_page("lessons", lesson="one").error]
    assert errors == ["Step 1"] * (view == "regions")
