import base64
import io
import re

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons import markdown
from gdssl_core.lessons.answers import read_number
from gdssl_core.lessons.sections import read_sections, write_sections
from gdssl_core.lessons.students import canonical_id, problem_of, variant_of
from gdssl_core.lessons.texts import Template
from gdssl_core.readers.files import File
from tests.support.lessons import ASSIGNMENT, SAMPLE, read


def data_url(size=(4, 3)):
    PIL.Image.new("1", size).save(content := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(content.getvalue()).decode()}"


def step(fields, head=""):
    return read(f"[lesson]\nformat = 3\ntitle = T\n{head}\n[Step]\n{fields}").steps[0]


def test_markdown_keeps_its_blocks_and_mathematics_its_braces():
    text = step(
        "text = **Soft** at {{T}}: $e^{F_{ic}}$ or $\\frac{{T}}{k}$, for $5 or $6.\n\n"
        "    # Why\n# A comment\n    - one\n        - two\n\n    $$\n    L = D - W\n    $$\n"
    ).text
    assert text.names == {"T"}
    assert re.findall(r"<(strong|math|h3|ul)\b", text.html) == [
        *("strong", "math", "math", "h3", "ul", "ul", "math")
    ]
    assert (
        text.pieces[2]
        == r": $e^{F_{ic}}$ or $\frac{{T}}{k}$, for $5 or $6. Why one two $L = D - W$"
    )


def test_a_slide_can_be_text_alone_a_title_alone_or_an_image():
    for fields in ("text = Hello", ""):
        assert (step(fields).phases, step(fields).screen("explain")) == (("explain",), ({}, ""))
    image = step(f"image = {data_url()}\nimage_description = A <dot>").image
    assert image.html == f'<img src="{data_url()}" alt="A &lt;dot&gt;" style="--ratio: 1.333">'
    assert f'<img src="{data_url()}" alt="dot" ' in step(f"text = ![dot]({data_url()})").text.html


def test_ticked_choices_are_right_on_any_scene():
    asked = step("question = Which?\nchoices =\n  [ ] $|x|$ | a\n  [x] *This*\n  - [X] Or this")
    assert [one.text for one in asked.choices] == ["$|x|$ | a", "This", "Or this"]
    assert (asked.right_choices(), asked.phases) == ([1, 2], ("ask", "reveal"))


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        '<b data-number="k"></b> <math><mi href="javascript:x">a</mi></math>',
        r"$\text{<img src=x>}\operatorname{<b>}$",
        '$x"onclick="y$ `<i>` [a](https://a.example/"onclick="x)',
        '```"><script>\n<script>\n```',
    ],
)
def test_an_authors_markup_never_becomes_an_element_or_an_attribute(source):
    markup = Template.of_html(markdown.to_html(source)).to_html(seen=set())
    assert not re.search(r"<(script|img|i|b)\b|\"\s*on\w+=\"|href=\"javascript", markup)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("text = ![a](https://a.example/a.png)", "a lesson fetches nothing"),
        ("image = picture.png", "a lesson fetches nothing"),
        ("image = data:image/svg+xml;base64,AAAA", "a lesson fetches nothing"),
        (f"image = {data_url()[:-30]}", "damaged or cut short"),
        (f"image = {data_url((6000, 5000))}", "25,000,000 pixels"),
        (f"show = data\nimage = {data_url()}", "takes the place of a figure"),
        ("text = [a](javascript:alert(1))", "must start with https://"),
        (r"text = $\foo$", r'Unknown command "\foo"'),
        (r"text = $\href{https://a.example}{a}$", "Unknown command"),
        ("text = $" + "{" * 300 + "}" * 300 + "$", "250 commands and groups"),
        (r"text = $\def\a{{\a}}\a$", "In the mathematics"),
        ("text = " + "a" * 10_001, "10,000 characters"),
        ("text = {k}", "needs double braces: {{k}}"),
        ("text = {{k}", "two braces on each side"),
        ("question = Q\nchoices =\n [ ] a\n [ ] b", "Tick the right choice"),
        ("question = Q\nchoices =\n [x] a\n b | k = 1", "Start every choice with"),
        ("question = Q\nchoices = [x] a", "two or more"),
        ("question = Q\nanswer = 3\ntolerance = 0", "needs assignment = yes"),
        ("text = a\n  why = b", "is indented"),
    ],
    ids=lambda text: text[:25],
)
def test_a_fault_is_named_with_its_step(fields, words):
    with pytest.raises(InputError, match=f"step 1 .*{re.escape(words)}"):
        step(fields)


def test_earlier_formats_show_their_text_as_typed():
    typed = "*a* $b$ <i> [c](d)"
    asked = read(SAMPLE.replace("Ready?", typed)).steps[0]
    assert asked.question.html == "*a* $b$ &lt;i&gt; [c](d)"
    with pytest.raises(InputError, match='"image" needs format = 3'):
        read(SAMPLE.replace("show = data", f"image = {data_url()}"))


MARKS = [*"\\`*_$[]()<>&~{#+-=|!.1a ", "{k}", "&amp;", "1. ", "{{k}}", "---", "http://a.b"]


@given(st.lists(st.sampled_from(MARKS), max_size=8).map("".join))
def test_an_escaped_text_means_what_it_meant_in_format_2(text):
    try:
        plain = Template.read(text)
    except InputError:
        return
    assert Template.of_html(markdown.to_html(markdown.escaped(text))).pieces == plain.pieces


LINES = ["a", " ", "  ", "\n", "\n\n", "#", ";", "[x]", "[", "why = ", "%", "\u2028", "é", "\t"]


@given(st.lists(st.sampled_from(LINES), max_size=10).map("".join))
def test_a_written_file_reads_as_it_was(text):
    text = re.sub(r"(?m)^[^\S\n]+$", "", f"a{text}z")
    sections = {"lesson": {"format": "3"}, "A [b] #": {"text": text, "why": "End"}}
    found = read_sections(File("a.ini", write_sections(sections)))
    found["A [b] #"]["text"] = found["A [b] #"]["text"].lstrip()
    assert found == sections


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((text, 0.42) for text in ("0.42", " 0,42 ", ".42", "42%", "42 %", "21/50", "０.４２")),
        *(("−1.5", -1.5), ("4.2e-1", 0.42)),
        *((text, None) for text in ("", "a", "1/0", "1.2.3", "nan", "inf", "0.4 0.5", "9" * 400)),
    ],
    ids=lambda text: str(text)[:10],
)
def test_a_number_is_read_as_students_type_it(typed, value):
    assert read_number(typed) == (value and pytest.approx(value))


def test_a_number_counts_within_its_tolerance_and_an_accuracy_in_per_cent_too():
    def accepted(fields, *texts):
        task = step(f"question = Q\n{fields}", "assignment = yes")
        return [task.assigned.number.accepts(text, task.scenes({})) for text in texts]

    assert accepted("answer = -0.3\ntolerance = 0.1", "-0.4", "-0.2", "-0.41") == [1, 1, 0]
    assert accepted("answer = chance\ntolerance = 1%", "10", "10%", "0.1", "1") == [1, 1, 1, 0]
    assert accepted("answer = 0.1\ntolerance = 0", "10", "x") == [0, 0]


def test_an_id_chooses_the_same_problem_however_it_is_typed():
    lesson = read(ASSIGNMENT)
    assert [task.assigned.kind for task in lesson.tasks] == [
        *("number", "challenge", "choice", "written")
    ]
    assert not lesson.marked_steps
    assert {canonical_id(one) for one in ("00123", " 1 23\u200b", "１２３")} == {"123"}
    assert canonical_id("Ada@Uni.example") == "ada@uni.example"
    task = lesson.tasks[0]
    # These are pinned: another draw would mark stored codes on other problems.
    assert [variant_of(task, str(number)) for number in range(1000, 1012)] == [
        1,
        1,
        1,
        0,
        2,
        1,
        1,
        0,
        0,
        1,
        1,
        0,
    ]
    problem = problem_of(task, "1000")
    assert (problem.id, problem.scene) == (task.id, task.scene | task.variants[1].scene)


def test_correcting_the_key_keeps_students_work_and_a_new_problem_does_not():
    def tasks(*change):
        return [task.task for task in read(ASSIGNMENT.replace(*change)).tasks]

    first = tasks("", "")
    assert tasks("tolerance = 0.01", "tolerance = 0.02") == first
    assert tasks("[x] Yes\n    [ ] No", "[ ] Yes\n    [x] No") == first
    assert tasks("[x] Yes\n    [ ] No", "[ ] No\n    [x] Yes") != first
    assert tasks("seed=2", "seed=3") != first
