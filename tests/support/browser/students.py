"""A site of a few lessons, and what a student does there or in the app."""

import re
import warnings

import pytest
from playwright.sync_api import expect

from gdssl_core.export.html.frame import MARK
from gdssl_core.export.site import folder
from gdssl_core.lessons.course import Course
from gdssl_core.lessons.result_code import read_codes


def export(path, lessons):
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="error"):
        patch.setattr(folder, "playground_scenes", lambda _: [])
        patch.setattr(folder, "reference_page", lambda: MARK)
        patch.setattr(folder, "_distillation_figures", lambda _: [])
        folder.check_folder(path)
        folder.write(path, folder.build(Course(lessons), wait=False))
    return f"{path.as_uri()}/lessons.html"


def press(page, name):
    options = {"name": name, "exact": True}
    page.get_by_role("button", **options).or_(page.get_by_role("link", **options)).click()


def recorded(page):
    expect(box := page.get_by_label("Your result code")).to_have_value(re.compile("GDSSL"))
    return read_codes(box.input_value())[0]
