from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.figures.charts.class_names import class_axis
from gdssl_core.figures.short_names import short_names

PARTS = st.sampled_from(["Invasive ductal carcinoma", " type ", "A", "B", "良性", "…", "x" * 40])
NAMES = st.lists(st.lists(PARTS, min_size=1, max_size=5).map("".join), min_size=1, unique=True)


@given(NAMES, st.integers(8, 60))
def test_short_names_fit_and_still_differ(names, room):
    short = short_names(names, room)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= room + len(f"{len(names)}: ")


def test_names_that_fit_stay_and_others_keep_what_differs():
    assert short_names(["1", "01", "setosa"], 8) == ["1", "01", "setosa"]
    assert short_names(["Carcinoma type A", "Carcinoma type B"], 12) == [
        "Carcin…ype A",
        "Carcin…ype B",
    ]
    grades = [
        f"Invasive ductal carcinoma, grade {grade}, confirmed by a second reading" for grade in "12"
    ]
    assert short_names(grades, 24) == ["Invasive…1, confirmed b…", "Invasive…2, confirmed b…"]


def test_an_axis_wraps_a_few_names_whole_and_keeps_them_text():
    ticks = class_axis("", ["Carcinoma of the <b> type", "良性", "Злокачественная"])["ticktext"]
    assert ticks == ["Carcinoma of the<br>&lt;b&gt; type", "良性", "Злокачественная"]
