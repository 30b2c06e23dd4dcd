"""The classes' marks stay apart for every reader, on both themes."""

from itertools import combinations

import pytest
from coloraide import Color
from plotly.graph_objects import scatter

from gdssl_core.figures.style import CLASS_MARKS, GREY, OUTLINES

COLOURS = [mark.colour for mark in CLASS_MARKS]


def seen_with(deficiency, colour):
    """As simulated by Machado, Oliveira and Fernandes (2009), at full severity."""
    return Color(colour).filter(deficiency, method="machado").clip()


def least_distance(colours):
    """In CIEDE2000, where about 2 is just noticeable."""
    return min(one.delta_e(other, method="2000") for one, other in combinations(colours, 2))


def test_classes_and_no_label_are_far_apart():
    assert least_distance(map(Color, [*COLOURS, GREY])) > 17


@pytest.mark.parametrize(("deficiency", "least"), [("deutan", 10), ("protan", 10), ("tritan", 9)])
def test_classes_and_no_label_stay_apart_for_the_colour_blind(deficiency, least):
    assert least_distance(seen_with(deficiency, colour) for colour in [*COLOURS, GREY]) > least


@pytest.mark.parametrize(("background", "least"), [("#ffffff", 2), ("#0e1117", 3)])
def test_every_class_stands_out_from_both_backgrounds(background, least):
    assert min(Color(colour).contrast(background) for colour in COLOURS) >= least


def test_each_class_has_a_shape_of_its_own_that_charts_and_viewers_both_draw():
    shapes = [scatter.Marker(symbol=mark.shape).symbol for mark in CLASS_MARKS]
    assert sorted(shapes) == sorted(OUTLINES)
