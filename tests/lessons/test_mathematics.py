"""What lecturers type as mathematics, and Markdown that is built to be slow."""

import re
from xml.etree import ElementTree

import pytest

from gdssl_core.common.errors import InputError
from gdssl_core.export.html.deck import deck_page
from gdssl_core.export.html.frame import single_file
from gdssl_core.lessons.markdown import line_to_html, to_html
from gdssl_core.lessons.texts import Template, parts_of
from tests.support.lessons import SHIPPED, read


def pieces(latex):
    """The signs and letters of each piece that stays on one line."""
    markup = re.sub(r"&(?![lg]t;)\w+;", "", to_html(f"${latex}$"))
    return ["".join(piece.itertext()) for piece in ElementTree.fromstring(markup)]


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\argmax_c \operatorname{relu} \mathrm{d}", "arg\u2009maxcrelud"),
        (r"\mathbb{R} \le \dots \boldsymbol{\theta}", "ℝ≤...𝜽"),
        (r"a \implies b \iff c \bmod 2", "a⟹b⟺cmod2"),
        (r"\begin{cases} 1 & \text{if} \\ 0 \end{cases}", "{1if0\u2063"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a=b=c"),
        (r"50% + 5\% + x", "50%+5%+x"),
    ],
)
def test_common_commands_are_shown_whole(latex, shown):
    assert "".join(pieces(latex)) == shown


def test_a_line_breaks_only_after_a_sign_outside_brackets():
    broken = pieces(r"y = -(a - b)^2 + \|c - d\|^2 + p(e | f + g) < \frac{h + i}{2}")
    assert broken == ["y=", "−(a−b)2+", "‖c−d‖2+", "p(e|f+g)<", "h+i2"]


@pytest.mark.parametrize(
    ("source", "latex"),
    [
        (r"a \(x_1\) b \[y_1\] c $ z_1 $", ["x_1", "y_1", "z_1"]),
        ("$5 or $6, and 5 $ or 6 $ each, and $ 5 or $ 6", []),
        (r"`\(x\)` and \\(x\\)", []),
    ],
)
def test_the_other_ways_to_begin_mathematics(source, latex):
    assert [part.content for part in parts_of(to_html(source)) if part.kind == "math"] == latex


def test_punctuation_stays_with_its_equation():
    markup = to_html("$a$ and ($b$).")
    assert re.sub("<math.*?</math>", "M", markup) == 'M and <span class="unbroken">(M).</span>'
    assert Template.of_html(markup).pieces == ("$a$ and ($b$).",)


def test_a_choice_has_no_link_to_take_its_click():
    assert line_to_html("[a](https://a.example) *b*") == "a <em>b</em>"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"$\newcommand{\a}{\a}\a$", "cannot define commands"),
        ("> " * 30 + "lost", "nested too deeply"),
        ("|a" * 120 + "\n" + "|-" * 120 + "\na" * 120, "more tables or mathematics"),
        (";base64," + "a+" * 6000, "10,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_markdown_that_would_be_slow_or_lost_is_refused(source, words):
    with pytest.raises(InputError, match=words):
        to_html(source)


def test_only_a_page_with_mathematics_carries_the_font():
    def deck(text):
        return deck_page([read(f"[lesson]\nformat = 3\ntitle = A\n[B]\ntext = {text}")])

    assert b"font/woff2" in deck("$x$")
    assert b"font/woff2" not in deck("<math x")
    assert b"lesson-text" not in single_file("figures", "A", {}, with_plotly=False)


def test_the_lesson_on_graphs_explains_the_laplacian():
    texts = [step.text.pieces[0] for step in SHIPPED["graphs"].steps]
    assert any("Laplacian: $L = D - W$" in text for text in texts)
