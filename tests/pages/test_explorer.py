import re

import pytest

from gdssl_core import GDSSL, load_example
from tests.support.app_test import AWKWARD, blocks_on, open_page, press

PAGES = ["start", "data", "graphs", "propagation", "soft_labels", "learner", "lambda_and_t"]


@pytest.mark.parametrize("parameters", AWKWARD, ids=lambda parameters: parameters["data"])
@pytest.mark.parametrize("page", PAGES)
def test_pages_cope_with_awkward_settings(page, parameters):
    app = open_page(page, **parameters)
    assert app.title
    assert not app.error


def test_bad_values_in_a_link_give_defaults_and_notices():
    app = open_page("graphs", k=-3, T="abc", n="1e12", seed=2)
    assert len(app.warning) == 3
    assert app.session_state.parameters == {"seed": "2"}


def test_a_word_that_is_no_setting_gets_a_notice_with_the_right_form():
    app = open_page("data", dataset="wine")
    assert "Did you mean data=wine?" in app.warning[0].value.replace("\\", "")


def test_take_away_and_the_entropy_page_each_keep_their_own_method():
    app = open_page("take_away", data="wine", method="tsvm")
    app.button_group("page-predictor").set_value("gdssl_cv").run()
    app.switch_page("pages/low_density.py").run()
    assert app.session_state.parameters.items() >= {("method", "tsvm"), ("predictor", "gdssl_cv")}
    assert not [one for one in app.warning if "In the link" in one.value]


def test_the_learner_page_shows_the_estimators_accuracy_when_a_class_has_no_label():
    data, app = load_example("wrong=0.3&T=10"), open_page("learner", wrong=0.3, T=10)
    model = GDSSL(temperature=10).fit(data.X_train, data.y_train, data.X_privileged)
    said = " ".join(one.value for one in (*app.success, *app.warning, *app.info))
    assert re.search(
        f"359 test points goes from .* to {model.score(data.X_test, data.y_test):.0%}", said
    )


def test_a_singular_learner_is_a_sentence():
    app = open_page("learner", view="half", beta=0)
    assert "Raise ridge" in app.error[0].value
    assert "singular" not in app.error[0].value
    assert app.sidebar.expander


def test_the_learner_page_says_when_the_teacher_hurts():
    assert "helps" in open_page("learner", data="digits").success[0].value
    assert "hurts" in open_page("learner", quality=0).warning[0].value


def test_another_data_set_drops_the_label_edits():
    app = open_page("graphs", edits="5.1")
    app.selectbox(key="sidebar-data").select("wine").run()
    assert app.session_state.parameters == {"data": "wine"}


@pytest.mark.parametrize("teacher", ["poisson", "spreading", "class_mass", "balanced"])
@pytest.mark.parametrize("page", ["propagation", "soft_labels", "learner"])
def test_every_teacher_works_on_the_pages(page, teacher):
    app = open_page(page, data="wine", teacher=teacher, show="point", beside=1)
    assert app.title
    assert not app.error


def test_the_tour_names_its_subject_and_ends_on_the_visitors_own_diagram():
    app = press(open_page("start", data="wine"), "Guided tour")
    for term in ("Semi-supervised learning", "GDSSL", "distillation", "privileged features"):
        assert f"{term}</dfn>".lower() in app.markdown[0].value.lower()
    for _ in range(5):
        assert not blocks_on(app)[0]["viewer"]["diagram"]
        app.button("go-next").click().run()
    assert blocks_on(app)[0]["viewer"]["diagram"]["names"][0] == "cultivar 1"


def test_theory_keeps_the_slider_that_undoes_labelling_every_point():
    app = open_page("theory", topic="bounds", data="wine")
    assert app.select_slider("page-labels").set_value(100).run().info
    assert app.select_slider("page-labels").set_value(3).run().latex


def test_one_wrong_label_is_told_in_the_singular():
    app = open_page("data", wrong="0.1")
    assert any("of which 1 is wrong" in part.value for part in app.markdown)
