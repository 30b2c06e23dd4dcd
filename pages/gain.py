"""Where GDSSL's gain comes from."""

from gdssl_core.scene.chosen_dataset import featured_choices
from gdssl_core.studies import ablation, verdicts
from gdssl_core.studies.classical.presets import LADDER
from pages.parts import figures, sidebar, slide, state, text

QUESTION = (
    "Is it the privileged features, or would any good teacher do? Each bar is the same learner "
    "with another kind of help."
)
SCEPTIC = "A sceptic would first take the shadows out: try dividing each photo by its own blur."


def main() -> None:
    shows_photos = state.get("dataset") == "photos"
    page = slide.begin(
        "Where does the gain come from?", f"{QUESTION} {SCEPTIC}" if shows_photos else QUESTION
    )
    choices = featured_choices(state.get("dataset"))
    shared = (*sidebar.without(sidebar.GDSSL, "teacher"), "seed_count")
    page.controls(*choices, shared=shared, presets=LADDER, buttons=choices)
    scene = state.scene()
    with page.picture:
        figures.show("gain", scene)
    with page.aside:
        if shows_photos:
            figures.show("shadows", scene)
        if not verdicts.why_unknown(scene):
            text.finding(f"{ablation.finding(ablation.run_ablation(scene))} {page.reason}")
        text.cautions(scene)
    page.notes(
        "A teacher with no privilege sees only the learner's own features. The paper's teacher is "
        "label propagation, and with privileged features it makes GDSSL. The balanced teacher also "
        "evens out the sizes of the classes. The graph penalty asks the learner to give neighbours "
        "similar scores. The last bar is about the most that this learner can reach."
    )


if __name__ == "__main__":
    main()
