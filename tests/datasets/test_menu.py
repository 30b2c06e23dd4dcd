"""The data menu leads with pictured sets, and loses none of the others."""

import base64
from xml.etree import ElementTree

import pytest

from gdssl_core.datasets import SOURCES
from gdssl_core.datasets.menu import LEADING, thumbnail
from gdssl_core.scene.settings import TABLE


def test_the_menu_holds_every_set_and_begins_with_the_pictured_ones():
    offered = list(TABLE["dataset"].options)
    assert sorted(offered) == sorted(SOURCES)
    assert offered[: len(LEADING)] == list(LEADING)
    assert offered[0] == "photos"


@pytest.mark.parametrize("name", LEADING)
def test_a_leading_set_has_a_drawing(name):
    drawing = ElementTree.fromstring(base64.b64decode(thumbnail(name).partition(",")[2]))
    assert drawing.tag.endswith("svg")
