import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.settings import TABLE, Settings, from_parameters, to_parameters


def test_settings_survive_a_link():
    settings = Settings(
        dataset="moons", kernel_width=0.3, temperature=0.00056, edits=((4, -1), (17, 2)), seed=7
    )
    assert to_parameters(settings)["edits"] == "4.x_17.2"
    assert from_parameters(to_parameters(settings)) == (settings, {})
    assert to_parameters(Settings()) == {}


@pytest.mark.parametrize(
    "parameter", ["k=-3", "T=abc", "n=1e12", "k=2.5", "T=nan", "width=inf", "data=x", "edits=1:2"]
)
def test_a_bad_value_gives_the_default_and_a_notice(parameter):
    key, text = parameter.split("=")
    settings, notices = from_parameters({key: text, "seed": "3"})
    assert settings == Settings(seed=3)
    assert notices[key].startswith(f"{key} must be")


@given(st.sampled_from(list(TABLE.values())), st.text() | st.floats().map(str))
def test_any_text_gives_settings_that_a_link_can_carry(setting, text):
    settings, _ = from_parameters({setting.key: text})
    assert not from_parameters(to_parameters(settings))[1]


def test_keys_are_unique_and_defaults_valid():
    assert len({setting.key for setting in TABLE.values()}) == len(TABLE)
    for setting in TABLE.values():
        assert setting.parse(setting.format(setting.default)) == setting.default
