import pytest

from tests.support.browser.harness import settle
from tests.support.browser.measures import faults_from_the_back_row
from tests.support.lessons import SHIPPED


@pytest.mark.parametrize("name", SHIPPED)
def test_every_screen_of_a_lesson_reads_from_the_back_row(visit, name, request):
    if name == "tables":
        request.getfixturevalue("shared_data")
    page, lesson, faults = visit(f"lessons?lesson={name}&present=1"), SHIPPED[name], []
    for number, phase in lesson.screens:
        assert page.locator("h1").inner_text() == lesson.steps[number - 1].title
        faults += faults_from_the_back_row(page, is_answer=phase in ("reveal", "challenge"))
        page.keyboard.press("ArrowRight")
        settle(page)
    assert page.locator("h1").inner_text() == "Lessons"
    faults += faults_from_the_back_row(page, has_picture=False)
    assert not faults, "\n".join(faults)
