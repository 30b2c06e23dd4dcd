import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.cli import main
from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import FOLDER_VARIABLE
from gdssl_core.lessons.result_code import MAX_CODE_LENGTH, MAX_CODES, PREFIX, Result, read_codes
from tests.support.lessons import OWN, read
from tests.support.result_codes import BAD, CUT, GOOD, QUESTION, SIX, code, packed, totals


@pytest.fixture
def mark(tmp_path, capsys, monkeypatch):
    # Set, so that what --lessons does to it is undone.
    monkeypatch.setenv(FOLDER_VARIABLE, "")

    def run(rows, *flags, encoding="utf-8", **dialect):
        with (tmp_path / "class.csv").open("w", newline="", encoding=encoding) as file:
            csv.writer(file, **dialect).writerows(rows)
        failed = main(["mark", str(tmp_path / "class.csv"), *map(str, flags)])
        said = capsys.readouterr()
        return said.err if failed else list(csv.DictReader(io.StringIO(said.out)))

    return run


def test_every_scene_is_solved_again_and_no_claim_is_believed(mark):
    claims = [(SIX, {"edits": ""}), (CUT, {"k": "30", "seed": "1"}), (BAD, {"edits": "x"})]
    good, wishful = mark([["Name", "Code"], ["A", GOOD], ["B", code([(QUESTION, 1)], claims)]])
    assert totals(good) == ["1", "1", "2"]
    assert (good["teacher: right"], good["challenges: Six labels"], good["note"]) == ("1", "1", "")
    assert totals(wishful) == ["1", "0", "0"]
    for cause in ("does not reach the goal", "changes seed", "edits must be"):
        assert cause in wishful["note"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOOD[:-9], "damaged"),
        (GOOD[:30] + GOOD[31:], "damaged"),
        (GOOD.replace("GDSSL3", "GDSSL4"), "version 4"),
        ("", "No code"),
        ("I was ill", "no code here"),
        (PREFIX + "A" * MAX_CODE_LENGTH, "limit"),
        (" ".join(code([(QUESTION, at)]) for at in range(MAX_CODES + 1)), "limit"),
        (packed(b" " * 10**7), "limit"),
        (packed(b"[" * 10**5), "damaged"),
        (packed(b'{"answers": {"a": %s}, "met": {}}' % (b"9" * 5000)), "damaged"),
        (packed(b'{"answers": [], "met": {}}'), "damaged"),
        (packed(b'{"answers": {}, "met": {"a": {"k": 4}}}'), "damaged"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_code_is_reported_on_its_row_and_gets_no_mark_of_zero(mark, text, cause):
    bad, good = mark([["Name", "Code"], ["A", text], ["B", GOOD]])
    assert cause in bad["note"]
    assert (totals(bad), totals(good)) == (["", "", ""], ["1", "1", "2"])


@given(st.integers(len(PREFIX), len(GOOD) - 1), st.sampled_from(["", "A", "z", "/", "-", "é"]))
def test_a_changed_character_never_gives_another_result(place, letter):
    try:
        (found,) = read_codes(GOOD[:place] + letter + GOOD[place + 1 :])
    except InputError as error:
        found = error
    assert isinstance(found, InputError) or [found] == read_codes(GOOD)


def test_a_stored_code_of_version_1_keeps_its_marks(mark):
    stored = (
        "GDSSL1.eJwdy8sKgCAQheFXkVmHOEpeehkJHSGiFim0kHn30uV/+E6H/a4vPRU20WGlRL6E8IfhRcBFb"
        "e7aWIeF9AzKRxscjJcqWiUxIjqJMB6/zJZ8mvKcSgEzf+wgG5k="
    )
    assert totals(mark([["Name", "Code"], ["A", stored]])[0]) == ["1", "1", "2"]


def test_the_code_that_a_browser_writes_is_read(in_javascript):
    record = {"answers": {"abc": 2}, "met": {"def": {"edits": "3.1_4.x"}}}
    (written,) = in_javascript("resultCode", [record], wording={})
    assert read_codes(written) == [Result(**record)]


@pytest.mark.parametrize(
    "pasted",
    [
        f"<p>{GOOD}</p>",
        f"{GOOD[:40]}\r\n{GOOD[40:]}",
        f"Here it is: {GOOD} Thanks",
        GOOD.rstrip("="),
        f"My code starts with GDSSL1. Here: {GOOD}",
        GOOD.replace("/", "&#x2F;").replace("+", "&#43;"),
        f"<span>{GOOD[:7]}</span><span>{GOOD[7:]}</span>",
        f'{GOOD[:3]}<b>{GOOD[3:40]}<span style="{"a: b; " * 500}" class="x>y">{GOOD[40:]}',
        f"{GOOD[:40]}&lt;br&gt;{GOOD[40:]}",
        f"<{GOOD}>",
    ],
    ids=[
        *("html", "wrapped", "greeting", "no padding", "prefix in prose", "entities"),
        *("tag after the prefix", "long tag", "escaped tag", "in brackets"),
    ],
)
def test_a_code_survives_a_course_system(mark, pasted):
    assert totals(mark([["Name", "Response"], ["A", pasted]])[0]) == ["1", "1", "2"]


def test_codes_from_two_browsers_are_joined(mark):
    phone = code([(QUESTION, 1)], [(BAD, BAD.challenge.solution)])
    (row,) = mark([["Name", "Code"], ["A", f"laptop: {GOOD}\nphone: {phone}"]])
    assert totals(row) == ["1", "1", "3"]
    assert "2 codes were joined" in row["note"]


def test_a_terms_codes_are_joined_and_a_damaged_one_spoils_no_other(mark):
    weekly = " ".join(code([(QUESTION, pick)]) for pick in range(1, 40))
    (row,) = mark([["Name", "Code"], ["A", f"{GOOD[:-20]} and {GOOD} {weekly}"]])
    assert totals(row) == ["1", "1", "2"]
    assert row["note"].startswith("Code 1 of 41: The code is damaged")


def test_an_answer_seen_first_is_no_prediction_though_another_code_has_one(mark):
    (row,) = mark([["Name", "Code"], ["A", f"{code([(QUESTION, 0)])} {GOOD}"]])
    assert totals(row) == ["0", "0", "2"]


def test_a_rewording_keeps_the_mark_and_a_new_task_voids_it_unless_a_copy_is_kept(
    mark, tmp_path, monkeypatch
):
    step, file = read(OWN).steps[0], tmp_path / "my.ini"
    of_version_1 = packed(json.dumps({"answers": {}, "met": {step.key: {"k": "2"}}}).encode())
    rows = [["Name", "Code"], ["A", code(met=[(step, {"k": "2"})])]]
    rows.append(["B", of_version_1.replace(PREFIX, "GDSSL1.")])
    for text in (OWN, OWN.replace("Cut", "Split")):
        file.write_text(text, encoding="utf-8")
        reworded = mark(rows, "--lessons", tmp_path)
    assert [(row["my: Split it"], row["note"]) for row in reworded] == [("1", "")] * 2
    file.write_text(OWN.replace("k=12", "k=13"), encoding="utf-8")
    void, _ = mark(rows, "--lessons", tmp_path)
    assert void["my: Cut it"] == "0"
    assert "The task of “Cut it” has changed" in void["note"]
    # As on another computer, which has not seen the lesson before.
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path / "cache"))
    (tmp_path / "earlier").mkdir()
    (tmp_path / "earlier/my.ini").write_text(OWN, encoding="utf-8")
    again = code(met=[(read(file.read_text(encoding="utf-8")).steps[0], {"k": "2"})])
    rows.append(["C", f"{rows[1][1]} {again}"])
    kept = mark(rows, "--lessons", tmp_path)
    assert [(row["my: Cut it"], row["challenges met"]) for row in kept] == [("1", "1")] * 3


def test_commas_and_line_breaks_in_names_and_answers_part_no_cells(mark, tmp_path, capsys):
    essay = f"Hi,\nmy code, at last, is\n{GOOD}"
    (row,) = mark([["Last", "First", "Response"], ["Lee", "Ann", essay]])
    assert totals(row) == ["1", "1", "2"]
    rows = mark([["Lee, Ann", GOOD], ["Chan, Bo", GOOD]], delimiter="\t")
    assert [row["column 1"] for row in rows] == ["Lee, Ann", "Chan, Bo"]
    (tmp_path / "open.csv").write_text(f'Name,Code\nA,"{GOOD}\nB,{GOOD}\n')
    assert main(["mark", str(tmp_path / "open.csv")]) == 1
    assert "Line 2 of open.csv opens a quotation mark" in capsys.readouterr().err


def test_words_about_codes_are_no_code(mark):
    words = "Paste your code (it starts with GDSSL1.)"
    (row,) = mark([["Name", "Question 1", words], ["A", words, GOOD]])
    assert (row["Name"], totals(row)) == ("A", ["1", "1", "2"])


def test_a_copied_step_is_the_same_step_and_an_adapted_one_is_another(mark, tmp_path):
    for name, text in {"a": OWN, "b": OWN, "c": OWN.replace(" + 3", " + 99")}.items():
        (tmp_path / f"{name}.ini").write_text(text, encoding="utf-8")
    rows = [["Name", "Code"], ["A", code(met=[(read(OWN).steps[0], {"k": "2"})])]]
    (row,) = mark(rows, "--lessons", tmp_path)
    assert [row[f"{name}: Cut it"] for name in "abc"] + totals(row) == [*"110001"]


def test_identical_solutions_are_pointed_out_but_not_a_shared_slider_value(mark):
    codes = [GOOD, GOOD, code(met=[(SIX, {"edits": "117.1_60.1_38.0"})])]
    codes += [code(met=[(CUT, {"k": "30"})]), code(), code()]
    rows = mark([["Name", "Code"], *zip("ABCDEF", codes, strict=True)])
    assert [row["identical"] for row in rows] == [
        "Same whole code as row 2. Same labels in “Six labels” as row 3.",
        "Same whole code as row 1. Same labels in “Six labels” as row 3.",
        "Same labels in “Six labels” as rows 1, 2.",
        *[""] * 3,
    ]


def test_names_and_numbers_stay_text(mark, tmp_path):
    rows = [["Name", "ID", "note", "Code"], ["=1+1", "007", "late", GOOD], ["Zoë", "NA", "", GOOD]]
    first, second = mark(rows)
    assert (first["Name"], first["ID"], first["note (given)"]) == ("'=1+1", "007", "late")
    assert (second["Name"], second["ID"]) == ("Zoë", "NA")
    mark(rows, "--output", tmp_path / "marks.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "marks.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells[:2]] == [("=1+1", "s"), ("007", "s")]


@pytest.mark.parametrize(
    "saved",
    [
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"quoting": 1},
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(mark, saved):
    rows = [["Name", "Code"], ["Müller, Zoë", GOOD], ["Ann Lee", ""]]
    assert mark(rows, **saved) == mark(rows)


def test_a_title_above_the_headings_or_no_headings_lose_nobody(mark, tmp_path):
    titled = mark([["Week 3"], ["Name", "Code"], ["A", ""], ["B", GOOD]])
    assert [row["Name"] for row in titled] == ["A", "B"]
    assert [row["column 1"] for row in mark([["A", ""], ["B", GOOD]])] == ["A", "B"]
    book = openpyxl.Workbook()
    for row in (["Name", "Code"], ["B", GOOD]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert main(["mark", str(tmp_path / "class.xlsx"), "--output", str(tmp_path / "out.csv")]) == 0
    assert "\nB,1,1,2," in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_a_table_that_cannot_be_marked_gets_a_sentence(mark, tmp_path):
    twice = [["Name", "First", "Second"], ["A", code(), GOOD]]
    assert "Choose a column with --code" in mark(twice)
    assert totals(mark(twice, "--code", "Second")[0]) == ["1", "1", "2"]
    assert 'no column "Third"' in mark(twice, "--code", "Third")
    assert "holds no result code" in mark([["Name"], ["A"]])
    assert "would overwrite" in mark(twice, "--output", tmp_path / "class.csv")
    assert "5,000 rows" in mark([["Name", "Code"], *[["A", code()]] * 5001])


def test_a_lecturers_own_challenge_needs_their_folder(mark, tmp_path):
    rows = [["Name", "Code"], ["A", code(met=[(read(OWN).steps[0], {"k": "2"})])]]
    assert "Give --lessons" in mark(rows)[0]["note"]
    (tmp_path / "mine.ini").write_text(OWN, encoding="utf-8")
    assert mark(rows, "--lessons", tmp_path)[0]["mine: Cut it"] == "1"
