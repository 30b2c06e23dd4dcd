"""Answers to questions that the pictures of T and λ raise, with the scene's own numbers."""

import numpy as np

from gdssl_core.scene import Scene
from gdssl_core.studies import sensitivity
from gdssl_core.studies.verdicts import percent

FLAT_UP_TO = 0.8
FLAT_WITHIN = 0.03


def why_a_small_temperature(scene: Scene) -> str:
    scores = np.sort(scene.teaching.scores[scene.unlabelled & ~scene.teaching.unreached])
    usual = "Hinton's distillation softens with T > 1, as a network's scores lie far apart."
    if not len(scores):
        return usual
    lead = np.median(scores[:, -1] - scores[:, -2])
    return (
        f"{usual} Here the top class typically leads by only {lead:.2g}, so a T well below that "
        "sharpens the scores, and a T above it evens them out."
    )


def why_label_weight_matters_little(scene: Scene, part: sensitivity.Part) -> str:
    grid = sensitivity.curves(scene).along_label_weight
    shares = sensitivity.part_of(grid, part).ravel()[grid.label_weights <= FLAT_UP_TO]
    low, high = percent(shares.min()), percent(shares.max())
    ends = f"at {low}" if low == high else f"between {low} and {high}"
    hidden, given = scene.unlabelled.sum(), (~scene.unlabelled).sum()
    mechanism = (
        "λ never changes which class leads in a point's target. It only turns the "
        f"{hidden:,} guesses down beside the {given:,} labels"
    )
    if np.ptp(shares) > FLAT_WITHIN:
        return f"From λ = 0 to {FLAT_UP_TO}, accuracy moves {ends}. {mechanism}."
    outnumber = ", which they still outnumber" * bool((1 - FLAT_UP_TO) * hidden > given)
    return f"From λ = 0 to {FLAT_UP_TO}, accuracy stays {ends}. {mechanism}{outnumber}."
