"""A scene's results put into words: whether a method helps, and what to beware of."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices
from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import say
from gdssl_core.scene import Scene
from gdssl_core.scene.sampling import usable_edits
from gdssl_core.studies.noise import NOTICEABLE, Change, is_clear, on_other_seeds
from gdssl_core.studies.scoring import accuracy, score
from gdssl_core.studies.uneven_classes import remarks

NO_TEST_POINTS = say("verdict.no_test_points")


def percent(share: float, decimals: int = 0) -> str:
    return "unknown" if np.isnan(share) else f"{share:.{decimals}%}"


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["helps", "hurts", "same", "unknown"]
    sentence: str


def _signed(gain: float) -> str:
    return f"{round(100 * gain):+d}".replace("-", "−").replace("+0", "0")


def judge(subject: str, change: Change, where: str, other_gains: Sequence[float] = ()) -> Verdict:
    """`other_gains` are those of the same comparison on other seeds."""
    if np.isnan(change.gain):
        return Verdict("unknown", NO_TEST_POINTS)
    before, after = percent(change.before.mean()), percent(change.after.mean())
    count = f"{len(change.after):,}"
    told = say("verdict.change", count=count, where=where, before=before, after=after)
    seeds, gains = "", [gain for gain in other_gains if not np.isnan(gain)]
    if gains:
        low, high = _signed(min(gains)), _signed(max(gains))
        span = low if low == high else say("verdict.span", low=low, high=high)
        seeds = say("verdict.other_seeds", count=len(gains), span=span)
    words = {"subject": subject, "change": told, "seeds": seeds}
    if abs(change.gain) < NOTICEABLE - 1e-9:
        return Verdict("same", say("verdict.same", **words))
    if not is_clear(change, gains):
        return Verdict("same", say("verdict.unclear", **words))
    if change.gain > 0:
        return Verdict("helps", say("verdict.helps", **words))
    return Verdict("hurts", say("verdict.hurts", **words))


def judge_on_test(subject: str, scene: Scene, change_in: Callable[[Scene], Change]) -> Verdict:
    change, gains = change_in(scene), []
    for other in on_other_seeds(scene) if len(scene.split.test) else []:
        # Other labels can leave a method without a solution, which is no fault of this scene.
        with suppress(InputError):
            gains.append(change_in(other).gain)
    return judge(subject, change, say("verdict.test_points"), gains)


def why_unknown(scene: Scene, part: Literal["test", "unlabelled"] = "test") -> str:
    """Why no accuracy can be measured on these points, and what to do. Empty if it can be."""
    if part == "test":
        return "" if len(scene.split.test) else NO_TEST_POINTS
    if (scene.truth[scene.unlabelled] != UNLABELLED).any():
        return ""
    unknown = "The accuracy on unlabelled points is unknown"
    if not scene.unlabelled.any():
        return f"{unknown}, because there are none. Lower the labels per class."
    return (
        f"{unknown}, because your file does not give their true classes. To measure it, bring a "
        "file in which every row has a label, and the app will hide most of them."
    )


def why_labels_are_fixed(truth: Codes, things: str) -> str:
    """Why "Labels per class" does nothing to a file's rows or nodes. Empty if it works."""
    if not (blank := (truth == UNLABELLED).sum()):
        return ""
    return (
        f"Your file leaves {blank:,} of its {len(truth):,} {things} without a label, so its "
        f"labels are used as they are. This slider works if all {things} have one."
    )


def teaching_change(scene: Scene) -> Change:
    return Change.on_test(scene, scene.alone.answers, scene.taught.answers)


def verdict(scene: Scene, *, with_reason: bool = True) -> Verdict:
    """On the taught learner against the learner alone."""
    settings = scene.settings
    if settings.unlabeled_weight == 0:
        off, subject = say("verdict.unheard"), say("verdict.unheard_subject")
    elif settings.label_weight == 1:
        off, subject = say("verdict.switched_off"), say("verdict.switched_off_subject")
    else:
        found = judge_on_test(say("verdict.teacher"), scene, teaching_change)
        reason = _reason(scene) if with_reason else ""
        return Verdict(found.outcome, found.sentence + reason + remarks(scene))
    found = judge_on_test(subject, scene, teaching_change)
    return Verdict(found.outcome, f"{off} {found.sentence}{remarks(scene)}")


def _reason(scene: Scene) -> str:
    # The teacher is judged on the points that it sees.
    seen, truth = scene.unlabelled & scene.has_privileged, scene.truth
    teacher = accuracy(scene.teaching.answers[seen], truth[seen])
    if teacher < accuracy(scene.alone.answers[scene.split.train][seen], truth[seen]) - NOTICEABLE:
        return say("verdict.poor_teacher")
    ceiling = score(scene, scene.fully_labelled.answers).test
    if ceiling < teacher - 0.2:
        return say("verdict.poor_learner", ceiling=percent(ceiling))
    return ""


def _listed(scene: Scene, codes: Indices) -> str:
    more = say("caution.more", count=len(codes) - 5) if len(codes) > 5 else ""
    return ", ".join(scene.dataset.class_names[code] for code in codes[:5]) + more


def cautions(scene: Scene) -> list[str]:
    """What a visitor should know about these settings, each with its remedy."""
    notes, settings = [], scene.settings
    given = ~scene.unlabelled
    if len(unseen := np.setdiff1d(scene.labels[given], scene.labels[scene.has_privileged])):
        notes.append(
            "The teacher sees no label of these classes, because their labelled rows all lack "
            f"privileged values: {_listed(scene, unseen)}. It cannot teach them. For each, label a "
            "row that has privileged values, or fill in the values of a labelled row."
        )
    elif unreached := (scene.teaching.unreached & scene.has_privileged).sum():
        remedy = say(
            "caution.raise_k" if settings.kernel_width == "local" else "caution.raise_width"
        )
        notes.append(say("caution.unreached", count=unreached, remedy=remedy))
    if len(missing := scene.classes_without_label):
        notes.append(say("caution.no_label", classes=_listed(scene, missing)))
    used = usable_edits(settings.edits, scene.split.train, scene.n_classes)
    if idle := len(settings.edits) - len(used):
        notes.append(say("caution.idle_edits", count=idle))
    if not scene.unlabelled.any():
        notes.append(say("caution.all_labelled"))
    return notes
