import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.export.html.packed_files import Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site.lessons import LessonWriter
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.expressions import Condition, Scenes
from gdssl_core.lessons.file_format import SETTABLE, read_lesson
from gdssl_core.lessons.quantities import QUANTITIES
from gdssl_core.readers.files import File
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import scoring
from gdssl_core.studies.classical import replay
from tests.support.lessons import GUIDE, SAMPLE, SHIPPED, STEPS, read


def test_the_names_in_links_are_fixed():
    names = ["unlabelled", "bootstrapping", "graphs", "temperature", "teacher", "hurts"]
    assert list(SHIPPED) == [
        "story",
        *names,
        "yarowsky",
        "tsvm",
        "networks",
        "tables",
        "consistency",
        "distillation",
        "mixture",
        "challenges",
        "homework",
    ]
    assert [len(SHIPPED[name].steps) for name in names] == [4, 5, 8, 4, 4, 5]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.slow
def test_a_steps_answer_and_its_explanation_hold_on_nine_seeds_of_ten(step, request):
    link = step.link(revealed=True)
    if "table" in link:
        request.getfixturevalue("real_data")
    assert "seed" not in link
    assert step.claims.comparisons
    runs = [step.scenes(link | {"seed": str(seed)}) for seed in range(10)]
    (answer,) = step.right_choices()
    assert step.claims.holds(runs[0])
    assert sum(step.right_choices(run) == [answer] for run in runs) >= 9
    assert sum(map(step.claims.holds, runs)) >= 9


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_the_papers_tables_go_on_a_site_without_their_data(real_data):
    """Here, because the test above has just computed them."""
    writer = LessonWriter(Files(), Packs())
    writer.lesson("tables", SHIPPED["tables"])
    assert not writer.packs.wanted
    assert 0 < sum(map(len, writer.files.packed.values())) < 50_000


def test_every_lesson_explains_before_it_asks():
    assert {lesson.screens[0] for lesson in SHIPPED.values()} == {(1, "explain")}


def test_a_long_answer_keeps_the_wide_column_and_no_shipped_one_needs_it():
    assert all(step.has_brief_answer for one in SHIPPED.values() for step in one.marked_steps)
    wordy = read(SAMPLE.replace("More is more.", "More is more. " * 20))
    assert [step.has_brief_answer for step in wordy.steps] == [True, False]


def test_the_boundary_of_lesson_1_step_3_ends_in_the_gap():
    step = SHIPPED["unlabelled"].steps[2]
    run = replay.replay(step.scenes(step.link(revealed=True)).now, "entropy")
    for model, along_the_gap in ((run.baseline, False), (run.model, True)):
        across, up = np.abs(np.diff(model.history_[-1].model.slopes)).ravel()
        assert (across > 2 * up) == along_the_gap


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE, "utf-8-sig"),
        (SAMPLE, "utf-16"),
        (SAMPLE.replace("\n", "\r\n"), "cp1252"),
        (SAMPLE.replace("\n", "  \r"), "utf-8"),
        (SAMPLE.replace("    ", "\t").replace("show =", "Show:"), "utf-8"),
        (SAMPLE.replace("[lesson]", "# Notes\n\n[Lesson]").replace("{{l", "{{ L"), "utf-8"),
    ],
)
def test_a_lesson_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("show = labels", "show = lables", 'Did you mean "labels"'),
        ("question = And with more?", "", '"question": It is missing'),
        ("why =", "notes =", "needs format = 2"),
        ("show = labels", "  show = labels", "is indented"),
        ("why =", "whi =", 'no field "whi"'),
        ("labels=5", "labels=500", "from 1 to 100"),
        ("labels=5", "lables=5", 'no setting "lables"'),
        ("From {{before.labelled}}", "{{thaught}}", 'Did you mean "taught"'),
        ("From {{before.labelled}}", "{{taught}", "two braces"),
        ("Better | taught >", "Better taught >", "needs a bar"),
        ("labelled > before.labelled", "labelled", "no comparison"),
        ("labels, k", "drawing", 'no control "drawing"'),
        ("    given.", "given.", "Line 17 .* Indent it"),
        ("why =", "text =", "Line 25 repeats"),
    ],
)
def test_a_mistake_names_its_step_and_its_cause(old, new, cause):
    with pytest.raises(InputError, match=rf'my\.ini, step 2 \("Second"\).*{cause}'):
        read(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace("format = 1", "format = 4"), "reads format = 1, 2 or 3"),
        (SAMPLE.replace("[Second]", "[Second: more"), r"line 13: .*lacks its closing \]"),
        (SAMPLE.replace("[lesson]", "[lesson"), r"line 1: .*lacks its closing \]"),
        (SAMPLE.partition("[First]")[0], "no steps"),
        ("a,b\n1,2\n", "no lesson file"),
    ],
)
def test_a_fault_of_the_whole_file_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.text("[]=|{}%<>+-&? \n#a1", max_size=4))
def test_any_slip_gives_a_lesson_or_a_sentence(at, length, typed):
    try:
        outcome = len(read(SAMPLE[:at] + typed + SAMPLE[at + length :]).steps) > 0
    except InputError as error:
        outcome = str(error).startswith("my.ini")
    assert outcome


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("chance + 20% = 0.3", True),
        ("5 < labelled <= 10 and k - 1 = 9", True),
        ("5 < labelled < 10", False),
        ("k = 10\nlabelled > 10", False),
    ],
)
def test_conditions(text, holds):
    scene = Scene(Settings())
    assert Condition.read(text).holds(Scenes(scene, scene)) == holds


@pytest.mark.slow
def test_quantities_are_the_pages_own_numbers():
    scene = Scene(Settings(dataset="blobs", wrong_share=0.2, labels_per_class=5))
    found = {name: one.of(scene) for name, one in QUANTITIES.items() if "rerun" not in name}
    assert found["taught"] == scoring.score(scene, scene.taught.answers).test
    gain = (found["fixed"] - found["broken"]) / found["test_points"]
    assert gain == pytest.approx(found["taught"] - found["alone"])
    assert (found["labelled"], found["wrong_labels"], found["unlabelled"]) == (10, 2, 390)
    assert found["map_worst"] <= found["taught"] <= found["map_best"]


def test_the_guide_names_every_view_and_number_and_its_example_runs():
    named = set(re.findall(r"`(\w+)`", GUIDE))
    assert {*FIGURES, *QUANTITIES} - SETTABLE.keys() <= named
    (step,) = read(re.search(r"```ini\n(.*?)```", GUIDE, re.DOTALL)[1]).steps
    assert len(step.right_choices()) == 1
    assert step.claims.holds(step.scenes(step.link(revealed=True)))
    challenge = re.findall(r"```ini\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert not read(f"[lesson]\nformat = 2\ntitle = A\n{challenge}").steps[0].challenge_faults()


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1251", "Учитель видит больше, но только при обучении. Ученик отвечает сам."),
        ("cp932", "教師は訓練のときだけ多くの特徴を見ます。"),
        ("gbk", "教师只在训练时看到更多的特征。学习者必须独自回答新的数据点。"),
        ("cp1252", "Le maître voit davantage. L'élève répond seul."),
    ],
)
def test_a_lesson_opens_in_the_code_page_of_its_language(encoding, title):
    content = SAMPLE.replace("Lärm", title).encode(encoding)
    assert read_lesson(File("my.ini", content)).title == title
