import re

import pytest

from gdssl_core.browser import capabilities
from gdssl_core.cli import main
from gdssl_core.common.errors import InputError
from gdssl_core.common.paths import APP_FOLDER, ASSETS
from gdssl_core.common.wording import sentences
from gdssl_core.export.html.frame import MARK
from gdssl_core.export.html.packed_files import FOLDER, Files
from gdssl_core.export.html.packs import Packs
from gdssl_core.export.site import folder, published_data, replays
from gdssl_core.export.site.lessons import LessonWriter
from gdssl_core.figures.registry import FIGURES, LIVE_FIGURES
from tests.support.exported_lessons import unpacked_text
from tests.support.lessons import GUIDE, OWN, SAMPLE, read

STEP = "[lesson]\nformat = 2\ntitle = Mine\n[Only]\ntext = Look.\n"


def exported(text, included=()):
    writer = LessonWriter(Files(), Packs(), included)
    entry = writer.lesson("mine", read(text))
    return unpacked_text(writer.files.packed[entry["file"]]), writer


@pytest.mark.parametrize(
    ("fields", "live"),
    [
        ("show = overview\ncontrols = k, noise, seed", True),
        ("show = propagated\ncontrols = edits", True),
        ("show = overview\ncontrols = kernel", False),
        ("show = overview\ncontrols = n", False),
        ("show = self_training", False),
    ],
)
def test_a_screen_is_live_where_the_solver_covers_it(fields, live):
    ((step,), writer) = exported(f"{STEP}scene = data=moons&n=50&seed=42\n{fields}")
    assert ("results" not in step["screens"]["explain"]) == live
    assert [42 in one.seeds for one in writer.packs.wanted.values()] == [True] * live


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("show = theory\nscene = topic=bounds", "Only the app can show the figure theory"),
        ("show = learner\nscene = show=point", "Only the app can show the figure learner"),
        ("show = overview\nscene = data=orl", "only with --include orl"),
        ("show = graph_only\nscene = graph=cora", "only with --include cora"),
        ("show = regions\nscene = data=wine", "need a learner with two features"),
        (
            "show = propagated\nscene = teacher=poisson&data=moons\ncontrols = edits",
            "no label edits",
        ),
    ],
)
def test_a_step_that_a_site_cannot_show_gets_a_message_at_export(fields, cause):
    with pytest.warns(UserWarning, match=rf'Lesson mine, step 1 \("Only"\): .*{cause}'):
        (step,), _ = exported(STEP + fields)
    assert step["screens"]["explain"] == {"missing": True}


def test_downloaded_data_comes_on_request_with_its_credit(real_data):
    (step,), writer = exported(f"{STEP}show = network\nscene = graph=football", ["football"])
    (path,) = step["screens"]["explain"]["results"].values()
    assert "Newman" in unpacked_text(writer.files.packed[path])["credit"]
    names = [
        {one.settings.dataset for one in folder.playground_scenes(asked)} for asked in ([], ["orl"])
    ]
    assert names[1] - names[0] == {"orl"}
    assert not names[0] & {*published_data.DOWNLOADED}


def test_a_site_holds_the_seed_of_a_challenges_solution():
    _, writer = exported(
        OWN.replace("controls = k", "controls = k, seed").replace("k=2\n", "k=2&seed=23\n")
    )
    assert [23 in one.seeds for one in writer.packs.wanted.values()] == [True]


def test_a_stored_menu_of_data_sets_offers_only_what_a_site_has():
    (step,), _ = exported(f"{STEP}show = points\ncontrols = data")
    offered = step["screens"]["explain"]["values"]["data"]
    assert len(offered) == 5
    assert not {*offered} & {*published_data.DOWNLOADED, "upload"}


def test_a_challenges_solution_is_not_published():
    assert "solution" not in str(exported(OWN)[0])


def test_stored_values_span_a_control_and_hold_the_steps_own():
    values = replays.control_values(["noise", "seed"], {"noise": "0.2"}, {"noise": "0.33"})
    assert values == {"noise": ["0", "0.2", "0.33", "0.75", "1"], "seed": [*"01234"]}
    many = replays.control_values(["k", "T", "width"], {})
    assert [len(texts) for texts in many.values()] == [3, 3, 3]
    assert many["width"][0] == "local"


def test_the_guide_lists_the_figures_and_numbers_that_a_site_has():
    def listed(heading):
        return set(re.findall(r"`(\w+)`", re.search(rf"\| {heading} \|(.*)", GUIDE)[1]))

    in_bold = set(re.findall(r"\*\*`(\w+)`\*\*", GUIDE))
    assert in_bold == {*LIVE_FIGURES, "learner", "by_hand"}
    panels = {name for name, entry in FIGURES.items() if not (entry.blocks or entry.topic)}
    assert listed("Only in the app") == panels
    assert listed("Live numbers") == {*capabilities.LIVE_NUMBERS}
    assert listed("Live settings") == {*capabilities.LIVE_KEYS, "noise"}


def test_every_shared_sentence_is_used_on_both_sides_and_none_is_missing():
    def used(*patterns):
        paths = (path for root, pattern in patterns for path in root.rglob(pattern))
        code = " ".join(path.read_text(encoding="utf-8") for path in paths)
        sections = "|".join({name.split(".")[0] for name in sentences()})
        return set(re.findall(rf"""["']((?:{sections})\.(?!js|py|html|ini)\w+)["']""", code))

    python = used((APP_FOLDER / "gdssl_core", "*.py"), (APP_FOLDER / "pages", "*.py"))
    browser = used((ASSETS / "js", "*.js"))
    assert python == sentences().keys()
    # The browser's code puts the names of a verdict's sentences together.
    assert {name for name in python ^ browser if not name.startswith("verdict.")} == set()


def test_an_export_replaces_an_earlier_one_and_nothing_else(tmp_path):
    files = Files()
    old = [files.add("lesson-my-own", [1]), files.add_plain("site.js", "let λ;\r\n")]
    # These two are spelt out, because sites that releases have exported hold such files.
    data, style = "gdssl-files/data-c3359cf5ba.js", "gdssl-files/site-48d24394dd.css"
    released = {data: f'gdsslFile("{data}","eJyLjgUAARUAuQ==");\n', style: "p {}"}
    edited, hashed_alike = files.add("edited", [2]), files.add_plain("mine.js", "let mine;")
    own = ["CNAME", *(f"{FOLDER}/{name}" for name in ("notes.js", "quiz-2026123101.js")), edited]
    folder.check_folder(tmp_path)
    folder.write(tmp_path, files.on_disk() | released | {"index.html": MARK})
    for path in own:
        (tmp_path / path).write_text("mine")
    (inner := tmp_path / FOLDER / "site-0123456789.js").mkdir()
    folder.check_folder(tmp_path)
    folder.write(tmp_path, {"index.html": "now another's page"})
    assert not any((tmp_path / path).exists() for path in (*old, *released))
    assert all((tmp_path / path).exists() for path in (*own, hashed_alike, inner))
    with pytest.raises(InputError, match="is not from an earlier export"):
        folder.check_folder(tmp_path)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--site {folder}/site --k 3", "takes no scene"),
        ("--site {folder}/site --lessons {folder}/none", "must be a folder"),
        ("--site {folder}/site --lessons {folder}", "broken.ini, step 2"),
        ("--site {folder}/broken.ini", "Cannot write the site"),
        ("--output {folder}/a.html --include orl", "--include is for --site"),
    ],
)
def test_a_bad_export_is_one_sentence_before_any_work(words, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("GDSSL_LESSONS", "")
    (tmp_path / "broken.ini").write_text(SAMPLE.replace("= labels\n", "= x\n"), encoding="utf-8")
    assert main(["export", *(word.format(folder=tmp_path) for word in words.split())]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
