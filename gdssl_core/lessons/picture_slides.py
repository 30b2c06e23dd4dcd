"""A picture as it stands in the app, as the fields of a step that shows it again."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from gdssl_core.datasets import UPLOAD
from gdssl_core.figures.registry import FIGURES
from gdssl_core.lessons.steps import Link, Step
from gdssl_core.scene.declarations import Browser
from gdssl_core.scene.links import parse, to_parameters
from gdssl_core.scene.methods import own_names
from gdssl_core.scene.settings import NAMES, TABLE, Settings

# A site computes a stored figure for each combination of its controls' values.
MOST_CONTROLS, MOST_STORED_CONTROLS = 3, 1
# What no figure reads.
_OF_OTHER_PAGES = ("searched_term", "upload_kind", "predictor", "hidden_methods")
# By the setting that chooses a figure's data: what only such a figure reads.
_OF_ITS_DATA = {"network": ("network",), "corpus": ("corpus", "seed_rules")}


def link_text(link: Link) -> str:
    return urlencode(link, safe=":,")


def _for_figure(figure: str, settings: Settings) -> Settings:
    """Without the visitor's place, and what they typed or drew on other pages."""
    idle = [*_OF_OTHER_PAGES, *(name for name, one in TABLE.items() if one.scope == "place")]
    for chosen_by, names in _OF_ITS_DATA.items():
        if chosen_by != FIGURES[figure].data.chosen_by:
            idle += names
    if settings.dataset != "drawing":
        idle.append("drawing")
    return replace(settings, **{name: TABLE[name].default for name in idle})


def _fits_a_file(settings: Settings) -> bool:
    """Whether a link holds all of it, and means the same to any visitor of any server."""
    return (
        UPLOAD not in (settings.dataset, settings.network)
        and settings.corpus != "pasted"
        and {*own_names()}.isdisjoint([*settings.shown_methods, *settings.compared_methods])
        and not parse(to_parameters(settings)).faults
    )


def _controls(figure: str, names: Iterable[str]) -> list[str]:
    """A live figure gets only those that leave it live."""
    settings = [TABLE[name] for name in names]
    if FIGURES[figure].live:
        return [one.key for one in settings if one.browser == Browser.LIVE][:MOST_CONTROLS]
    return [one.key for one in settings][:MOST_STORED_CONTROLS]


def slide_of(figure: str, settings: Settings, controls: Iterable[str]) -> dict[str, str] | None:
    """None if a lesson file cannot hold what the figure shows. `controls` come best first."""
    settings = _for_figure(figure, settings)
    if not _fits_a_file(settings):
        return None
    return {
        "scene": link_text(to_parameters(settings)),
        "show": figure,
        "controls": ", ".join(_controls(figure, controls)),
    }


def _has_the_same_answer(step: Step, moved: Step) -> bool:
    """A ticked choice has no condition, so nothing says that it stays right."""
    scenes = moved.scenes(moved.link(revealed=True))
    return (
        any(option.condition.names for option in step.choices)
        and moved.right_choices() == step.right_choices()
        and moved.claims.holds(scenes)
    )


def as_it_stands(step: Step, phase: str, link: Link, pose: str) -> dict[str, str] | None:
    """The fields that give a step the controls as they stand in `link`, on one of its screens.

    None if that could make its question or its answer untrue, or start a challenge half solved.
    """
    own, now = parse(step.screen(phase)[0]).settings, parse(link).settings
    keys = [
        key for key in step.free_on(phase) if getattr(own, NAMES[key]) != getattr(now, NAMES[key])
    ]
    scene = {key: text for key, text in step.scene.items() if key not in keys}
    scene |= {key: link[key] for key in keys if key in link}
    if step.phases == ("explain",):
        scene |= {"pose": pose} if pose else {}
    elif not keys:
        return {}
    elif (
        phase != "reveal"
        or step.change.keys() & {*keys}
        or not _has_the_same_answer(step, replace(step, scene=scene))
    ):
        return None
    if not _fits_a_file(parse(scene).settings):
        return None
    # A `scene` that was a whole link also named the figure, and was the explanation's too.
    fields = {"scene": link_text(scene), "show": step.show}
    if step.explanation and step.choices:
        fields["explain_scene"] = link_text(step.explanation.scene) or f"data={Settings.dataset}"
    return fields
