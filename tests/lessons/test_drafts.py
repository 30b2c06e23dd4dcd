import base64
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import lesson_files
from gdssl_core.lessons.choice_rows import Row, rows_of, text_of
from gdssl_core.lessons.drafts import Draft, Slide, check
from gdssl_core.lessons.file_format import STEP_FIELDS, read_lesson
from gdssl_core.lessons.own_images import image_url
from gdssl_core.readers.files import File
from tests.support.lessons import ASSIGNMENT, OWN, SAMPLE

PIECES = [*"a []=:#;|%é\t\n\r\0\x0c\u2028", "  ", "\n\n", "#~ ", "[x] ", "why = ", "[lesson]"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
KINDS = ("slide", "choice", "number", "written", "challenge")


def draft_of(text):
    return Draft.read(File("my.ini", text.encode()))


def saved(draft):
    return File("my.ini", draft.written())


def meaning(lesson):
    """Its ids cover the tasks and most words. The HTML of one text can be spelt in several ways."""
    texts = ("text", "question", "result", "why")
    return [
        (
            replace(step, **dict.fromkeys((*texts, "choices", "explanation", "challenge"))),
            step.key,
            [getattr(step, name).pieces for name in texts],
            [(step.screen(phase)) for phase in step.phases],
            step.explanation and step.explanation.text.pieces,
            step.challenge and (step.challenge.hint.pieces, step.challenge.solution),
        )
        for step in lesson.steps
    ]


@given(
    st.lists(
        st.tuples(TYPED, st.sampled_from(STEP_FIELDS), TYPED, st.sampled_from(KINDS)), max_size=3
    )
)
def test_whatever_is_typed_comes_back_from_the_file(slides):
    draft = Draft.new("A")
    for title, key, text, kind in slides:
        draft.insert(0, slide := Slide(title, {"notes": "Kept"}))
        slide.put(key, text)
        slide.become(kind, in_assignment=False)
    assert Draft.read(saved(draft)) == draft


@pytest.mark.slow
@pytest.mark.parametrize("path", lesson_files().values(), ids=lambda path: path.stem)
def test_a_shipped_lesson_means_the_same_once_it_is_saved(path):
    file = File.open(path)
    again = File(file.name, (draft := Draft.read(file)).written())
    assert meaning(read_lesson(again)) == meaning(read_lesson(file))
    assert Draft.read(again) == draft


@pytest.mark.parametrize("words", ["*a* $x$ <b> &amp; \\", "1. [x] `a_b`", "# {taught}"])
def test_an_earlier_formats_text_stays_as_typed_and_keeps_its_ids(words):
    text = SAMPLE.replace("Ready?", words).replace("Yes |", f"Yes {words} |")
    text += "" if "{" in words else "[Third]\nscene = k=3\nexplain_scene =\nexplain = So.\n"
    if "{" not in words:
        text = text.replace("format = 1", "format = 2") + OWN.partition("k=12\n")[2]
    assert meaning(check(saved(draft_of(text))).lesson) == meaning(
        read_lesson(File("my.ini", text.encode()))
    )


def test_comments_move_with_their_slide():
    text = OWN.replace("[Cut it]", "# Hard\n[Cut it]").replace("met =", "  ; Tuned\nmet =")
    draft = draft_of(f"# Mine\n{text}# End\n")
    draft.insert(0, Slide("New", {"text": "# No comment\n; Nor this"}))
    written = Draft.read(saved(draft)).written().decode()
    assert written.startswith("# Mine\n[lesson]")
    assert written.endswith("# End\n")
    assert "# Hard\n[Cut it]" in written
    assert "; Tuned\nmet =" in written
    assert written.count("No comment") == 1


def test_a_faulty_slide_is_kept_and_spoils_no_other():
    found = check(File("my.ini", ASSIGNMENT.replace("F_b(A)", r"\frac{").encode()))
    assert found.lesson is None
    assert [isinstance(step, str) for step in found.steps] == [False, True, False, False, False]
    assert found.fault.startswith('Mend slide 2, “A score”, first. "question": In the math')


def test_switching_the_assignment_off_and_on_loses_nothing():
    draft = draft_of(ASSIGNMENT)
    draft.set_assignment(False)
    off = check(saved(draft))
    assert "Only an assignment" in off.steps[1]
    assert off.steps[2].challenge
    off.draft.set_assignment(True)
    assert read_lesson(saved(off.draft)) == read_lesson(File("my.ini", ASSIGNMENT.encode()))


@pytest.mark.parametrize("kind", KINDS)
def test_a_slide_that_changes_its_kind_and_back_is_as_it_was(kind):
    for slide, before in zip(draft_of(ASSIGNMENT).slides, draft_of(ASSIGNMENT).slides, strict=True):
        slide.become(kind, in_assignment=True)
        assert slide.kind == kind
        slide.become(before.kind, in_assignment=True)
        assert slide.fields == before.fields
        assert not slide.has_stale_variants


def test_variants_are_stale_while_their_task_is_another():
    draft = draft_of(ASSIGNMENT)
    draft.slides[2].put("hint", "Reworded.")
    assert not draft.slides[2].has_stale_variants
    draft.set_assignment(False)
    draft.slides[2].set_scene("data=moons&k=11")
    draft.set_assignment(True)
    slide = Draft.read(saved(draft)).slides[2]
    assert slide.has_stale_variants
    slide.set_scene("data=moons&k=12")
    assert not slide.has_stale_variants


def test_conditions_come_back_after_ticks():
    slide = draft_of(SAMPLE).slides[0]
    choices = slide.fields["choices"]
    slide.let_the_solver_decide(False)
    assert rows_of(slide.fields["choices"]) == [Row("Yes"), Row("No")]
    slide.let_the_solver_decide(True)
    assert slide.fields["choices"] == choices


def test_unfinished_choices_come_back():
    for rows in ([Row(), Row("[x] a | b", True)], [Row("", False, ""), Row("|a|", False, "k <")]):
        assert rows_of(text_of(rows)) == rows


def test_a_pasted_address_brings_its_figure_and_leaves_the_visitors_place():
    slide = Slide("A", {"image": "data:"})
    slide.set_scene("http://localhost:8501/graphs?data=moons&build=1&step=2")
    assert slide.fields == {"scene": "data=moons", "show": "graphs"}
    slide.set_picture("image")
    assert slide.fields == {"scene": "data=moons", "image": "data:"}


def as_file(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def shown(content):
    return Image.open(io.BytesIO(base64.b64decode(image_url(content).partition(",")[2])))


def test_a_photo_is_turned_upright_and_shrunk_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Its owner"
    image = shown(as_file(Image.new("RGB", (2160, 40)), "JPEG", exif=exif, comment="Its owner"))
    assert image.size == (20, 1080)
    assert not image.getexif()
    assert not image.info


def test_clear_pixels_are_white_and_deep_greys_stay_grey():
    assert shown(as_file(Image.new("RGBA", (2, 2)), "PNG")).getpixel((0, 0)) == (255,) * 3
    assert shown(as_file(Image.new("I;16", (2, 2), 2**15), "PNG")).getpixel((0, 0)) == (128,) * 3


def test_what_is_no_sound_image_is_refused():
    whole = as_file(Image.effect_noise((50, 50), 9), "PNG")
    for content, fault in ((b"<svg/>", "no PNG"), (whole[:-200], "cut short")):
        with pytest.raises(InputError, match=fault):
            image_url(content)
