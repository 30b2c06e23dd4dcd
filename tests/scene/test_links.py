import re
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.paths import APP_FOLDER
from gdssl_core.scene.links import data_of_address, from_link, parse, split_link, to_parameters
from gdssl_core.scene.settings import TABLE, Settings

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def test_settings_survive_a_link():
    settings = Settings(
        dataset="moons", kernel_width=0.3, temperature=0.00056, edits=((4, -1), (17, 2)), seed=7
    )
    assert to_parameters(settings)["edits"] == "4.x_17.2"
    assert from_link(urlencode(to_parameters(settings))) == settings
    assert to_parameters(Settings()) == {}


@pytest.mark.parametrize(
    "link",
    [
        "data=wine&k=5",
        "?data=wine&k=5",
        "/learner?data=wine&k=5",
        "localhost:8501/graphs?k=7&data=wine&k=5",
        "http://127.0.0.1:8501/class/graphs?data=wine&k=5#top",
        " data = wine \n k=5& ",
        "data=wine&k=5&embed=true&utm_source=mail&fbclid=1",
    ],
)
def test_every_way_of_writing_a_link_means_the_same(link):
    assert from_link(link) == Settings(dataset="wine", n_neighbors=5)


def test_an_address_alone_sets_nothing_and_a_value_may_hold_a_question_mark():
    assert split_link("http://127.0.0.1:8501/graphs") == {}
    assert split_link("data=wine&rules=why?") == {"data": "wine", "rules": "why?"}


@pytest.mark.parametrize(
    "parameter", ["k=-3", "T=abc", "n=1e12", "k=2.5", "T=nan", "width=inf", "data=x", "edits=1:2"]
)
def test_a_bad_value_gives_the_default_in_the_app_and_an_error_in_a_program(parameter):
    key, parsed = parameter.partition("=")[0], parse(split_link(f"{parameter}&seed=3"))
    assert (parsed.settings, parsed.parameters) == (Settings(seed=3), {"seed": "3"})
    assert parsed.faults[key].startswith(f"{key} must be")
    with pytest.raises(InputError, match=f"{key} must be"):
        from_link(parameter)


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("wine", "Write data=wine."),
        ("Poisson", "Write teacher=poisson."),
        ("dataset=wine", "Did you mean data=wine?"),
        ("temperature=10", "Did you mean T=10?"),
        ("K=5", "Did you mean k=5?"),
        ("lamda=0.5", "Did you mean lambda=0.5?"),
        ("tables/wine.csv", "as in data=wine&seed=3."),
        ("k=", "k must be a whole number"),
        ("show=everything", "show must be one of"),
    ],
)
def test_a_fault_that_changes_no_result_warns_and_shows_the_right_form(word, advice):
    with pytest.warns(UserWarning, match=re.escape(advice)):
        assert from_link(f"{word}&seed=3") == Settings(seed=3)


def test_the_two_released_meanings_of_method_are_two_settings():
    assert from_link("method=tsvm") == Settings(density_method="tsvm")
    assert from_link("method=gdssl_cv") == Settings(predictor="gdssl_cv")
    assert parse({"method": "gdssl_cv"}).parameters == {"predictor": "gdssl_cv"}


@given(st.sampled_from(list(TABLE.values())), st.text() | st.floats().map(str))
def test_any_value_gives_settings_that_a_link_can_carry(setting, text):
    settings = parse({setting.key: text}).settings
    assert not parse(split_link(urlencode(to_parameters(settings)))).faults


@given(st.text("datakTwine=&?/:#%+ \n15"))
def test_every_word_of_any_link_is_understood_or_named(link):
    parameters = split_link(link)
    parsed = parse(parameters)
    assert parsed.parameters.keys() | parsed.faults.keys() == parameters.keys()


@given(st.lists(st.sampled_from(list(TABLE.values())), max_size=3))
def test_an_address_opens_on_the_photos_only_if_it_holds_nothing_but_a_place(settings):
    link = {setting.key: setting.format(setting.default) for setting in settings}
    places = {"present", "lesson", "deck", "build", "story", "step", "phase", "pick", "set"}
    assert data_of_address(link) == ("photos" if link.keys() <= places else "digits")
    assert data_of_address(link | {"data": "wine"}) == "wine"


def test_a_program_that_names_no_data_gets_the_digits():
    assert from_link("").dataset == from_link("http://127.0.0.1:8501/graphs").dataset == "digits"


def test_keys_are_unique_and_defaults_valid():
    assert len({setting.key for setting in TABLE.values()}) == len(TABLE)
    for setting in TABLE.values():
        assert setting.parse(setting.format(setting.default)) == setting.default


def test_no_setting_is_defined_outside_the_table():
    made = re.compile(r"\b(Choices?|Number|Switch|Text|Edits|Drawing)\(")
    sources = [*APP_FOLDER.glob("pages/**/*.py"), *APP_FOLDER.glob("gdssl_core/**/*.py")]
    making = [path.name for path in sources if made.search(path.read_text(encoding="utf-8"))]
    assert making == ["setting_kinds.py"]
