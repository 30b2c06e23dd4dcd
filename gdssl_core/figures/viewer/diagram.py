"""The whole method on one screen: the teacher's lane, the learner's lane and the test.

assets/js/viewer/diagram draws it, and assets/js/figures/diagram.js has the same numbers.
"""

from dataclasses import replace

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.common.stages import stage
from gdssl_core.datasets.photos import enlargement
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.viewer.cards import cards_of
from gdssl_core.figures.viewer.content import Diagram, Viewer
from gdssl_core.figures.viewer.encoding import LONGEST_NAME, Spec, pack_array
from gdssl_core.figures.viewer.panels import PanelMaker, label_strengths, measured
from gdssl_core.scene import Scene
from gdssl_core.scene.cache_keys import TEACHING
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import BY_KEY, NAMES
from gdssl_core.studies import followed, scoring
from gdssl_core.studies.propagation_frames import Frames, record

SLIDERS: tuple[str, ...] = ("labels", "k", "T", "lambda")
# Of each group. A wall has no room for more.
MOST_TILES = 240
# Every label edit records the spreading again, so a graph with many scores gets fewer steps.
FEWEST_STEPS, SCORES_RECORDED = 9, 120_000


@stage(*TEACHING)
def _first_steps(scene: Scene) -> Frames:
    teaching = scene.teaching
    most = max(FEWEST_STEPS, SCORES_RECORDED // teaching.scores.size)
    return record(scene.settings.teacher, scene.teacher_graph, scene.labels, teaching, most)


def _firmness(shares: Matrix) -> Matrix:
    """0 where all classes have the same share, and 1 where one has it all."""
    even = 1 / shares.shape[1]
    return (shares.max(axis=1) - even) / (1 - even)


def _sliders(scene: Scene) -> Spec:
    sliders = {}
    for key in SLIDERS:
        setting = BY_KEY[key]
        assert isinstance(setting, Number)
        sliders[key] = {
            "label": setting.label,
            "help": setting.help,
            "places": [*setting.places],
            "value": getattr(scene.settings, NAMES[key]),
        }
    if scene.dataset.partly_labelled or scene.dataset.labels is not None:
        sliders["labels"]["value"] = None
    return sliders


def _is_seen(scene: Scene, row: int) -> bool:
    known = scene.dataset.has_privileged
    return known is None or bool(known[row])


def _followed(scene: Scene, point: int, soft_labels: Matrix) -> Spec:
    inputs, teacher_row = scene.pipeline.design[point], int(scene.teacher_rows[point])
    return {
        "row": int(scene.split.train[point]),
        "isChosen": bool(scene.split.train[point] == scene.settings.followed_row),
        "teacherRow": teacher_row if _is_seen(scene, teacher_row) else None,
        "isReached": not scene.teaching.unreached[point],
        "scores": scene.teaching.scores[point].tolist(),
        "softLabel": soft_labels[point].tolist(),
        "alone": (inputs @ scene.alone.theta).tolist(),
        "taught": (inputs @ scene.taught.theta).tolist(),
    }


def _pad(scene: Scene, row: int) -> Spec | None:
    """What a browser needs to answer for a picture that the visitor changes."""
    dataset, light = scene.dataset, scene.dataset.lighting
    if scene.settings.kernel != "linear" or not (light or dataset.teacher.path_points):
        return None
    fits = {"alone": scene.alone, "taught": scene.taught}
    pad: Spec = {role: pack_array(fit.theta, "float32") for role, fit in fits.items()}
    if light:
        pad["shadow"] = {
            "photo": pack_array(dataset.learner.features[row], "float32"),
            "scan": pack_array(dataset.teacher.features[row], "float32"),
            "enlargement": enlargement().tolist(),
            "light": {name: float(values[row]) for name, values in light._asdict().items()},
        }
    return pad


def _group(scene: Scene, rows: Indices) -> Spec:
    shown = rows[:MOST_TILES]
    answers = {role: getattr(scene, role).answers[shown].tolist() for role in ("alone", "taught")}
    return {"count": len(rows), "rows": shown.tolist()} | answers


def _test(scene: Scene) -> Spec | None:
    if not len(followed.scored_test_rows(scene)):
        return None
    row = followed.tested_row(scene)
    classes, found = scene.pipeline.classes, followed.influences(scene, row)
    taught_as = classes[scene.pipeline.targets[found.points].argmax(axis=1)]
    return {
        "groups": [_group(scene, rows) for rows in followed.wall_groups(scene)],
        "row": row,
        "isChosen": row == scene.settings.tested_row,
        "teacherRow": row if _is_seen(scene, row) else None,
        "truth": int(scene.dataset.truth[row]),
        "alone": int(scene.alone.answers[row]),
        "taught": int(classes[found.answer]),
        "rival": int(classes[found.rival]),
        "lead": found.lead,
        "influences": [
            {"row": int(scene.split.train[point]), "taughtAs": int(code), "share": float(share)}
            for point, code, share in zip(found.points, taught_as, found.shares, strict=True)
        ],
        "pad": _pad(scene, row),
    }


def whole_method(scene: Scene, *, with_lanes: bool = True) -> Viewer:
    maker, dataset, teaching = PanelMaker(scene), scene.dataset, scene.teaching
    point, soft_labels = followed.followed_point(scene), scene.pipeline.soft_labels
    one, test, frames = _followed(scene, point, soft_labels), _test(scene), _first_steps(scene)
    teacher_rows, learner_rows = [one["teacherRow"]], [one["row"]]
    if test:
        teacher_rows.append(test["teacherRow"])
        learner_rows += [test["row"], *(example["row"] for example in test["influences"])]
        learner_rows += [row for group in test["groups"] for row in group["rows"]]
    numbers = {
        "withLanes": with_lanes,
        "noun": dataset.noun,
        "names": short_names(dataset.class_names, LONGEST_NAME),
        "classes": teaching.classes.tolist(),
        "labelled": int((~scene.unlabelled).sum()),
        "unlabelled": int(scene.unlabelled.sum()),
        "sliders": _sliders(scene),
        "followed": one,
        "test": test,
    }
    cards = [
        cards_of(dataset, "teacher", [row for row in teacher_rows if row is not None]),
        cards_of(dataset, "learner", learner_rows),
    ]
    # The teacher is judged on the points that it sees.
    seen = scene.unlabelled & scene.has_privileged
    right = scoring.accuracy(teaching.answers[seen], scene.truth[seen])
    teacher = maker.panel(
        "teacher",
        "Teacher",
        teaching.answers,
        strengths=_firmness(soft_labels),
        graph=scene.teacher_graph,
        **measured([right], "unlabelled points"),
    )
    # The learner's points show what it is fitted to.
    learner = maker.panel(
        "learner",
        "Learner",
        teaching.answers,
        strengths=_firmness(scene.pipeline.targets),
        graph=scene.learner_graph,
    )
    diagram = Diagram(numbers, cards, frames.answers, label_strengths(frames.arrived))
    viewer = maker.viewer([teacher, learner], no_answer="no label yet", pickable=True)
    return replace(viewer, selected=point, diagram=diagram)


def wall(scene: Scene) -> Viewer:
    """The test alone."""
    return whole_method(scene, with_lanes=False)
