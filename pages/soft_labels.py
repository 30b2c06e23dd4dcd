"""How the temperature turns the teacher's scores into soft labels."""

from gdssl_core.common.wording import say
from gdssl_core.studies import explanations
from pages.parts import sidebar, slide, state, text
from pages.views import viewers


def main() -> None:
    page = slide.begin("Soft labels", say("page.soft_labels"))
    page.controls("label_weight", "teacher", shared=sidebar.TEACHER)
    scene = state.scene()
    with page.picture:
        viewers.show("soft_labels", scene)
    with page.aside:
        text.prose(f"**Why so small a T?** {explanations.why_a_small_temperature(scene)}")
        text.cautions(scene)
    with page.spare:
        text.prose(
            "The learner is fitted to the **target P**, which mixes the soft label with the given "
            "label Y. An unlabelled point has an even share of each class as its Y."
        )
    with page.foot:
        text.equation(
            r"S = \operatorname{softmax}(F \,/\, T) \qquad P = \lambda Y + (1 - \lambda) S",
            {"Y": "the given label, or else even shares"},
        )


if __name__ == "__main__":
    main()
