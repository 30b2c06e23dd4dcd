"""What phones are sent of a question's Markdown."""

import json

from gdssl_core.server.votes import limits
from gdssl_core.server.votes.questions import Question, question_of
from tests.support.lessons import read

IMAGE = "data:image/gif;base64,R0lGODlhAgABAIAAAAAAAP///ywAAAAAAgABAAACAkQKADs="


def asked(text):
    step = f"[B]\ntext = {text}\nquestion = *Q*\nchoices =\n [x] a < b\n [ ] **c**"
    lesson = read(f"[lesson]\nformat = 3\ntitle = A\n{step}")
    return question_of(lesson, lesson.steps[0])


def test_an_image_leaves_its_description_and_the_table_keeps_plain_words():
    question = asked(f"k is {{{{k}}}} ![a <dot>]({IMAGE})")
    assert question.markup == [
        "k is 10 a &lt;dot&gt;",
        "<em>Q</em>",
        "a &lt; b",
        "<strong>c</strong>",
    ]
    assert (question.question, question.choices) == ("Q", ["a < b", "c"])


def test_a_text_past_a_limit_goes_as_plain_words():
    assert asked("*a* " * 600).markup[0] == ("a " * 600)[: limits.TEXT_LENGTH - 1] + "…"
    assert asked("$x$ " * 240).markup[0] == ("$x$ " * 240).strip()


def test_a_stored_question_needs_no_markup_but_must_not_have_part_of_it():
    stored = vars(asked("a"))
    assert Question.parse(json.dumps(stored | {"markup": ["a"]})) is None
    del stored["markup"]
    assert Question.parse(json.dumps(stored)).choices_as_html == ["a &lt; b", "c"]
