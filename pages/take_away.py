"""Results as files, and a script and a notebook that reproduce them."""

from pages.parts import sidebar, slide, state, text
from pages.parts.controls import control
from pages.views import result_files


def main() -> None:
    slide.plain(
        "Take away",
        "Download the results for the data and settings in the sidebar: the learner's predictions, "
        "the teacher's soft labels, or a Python script or notebook that repeats the run.",
        sidebar.GDSSL,
    )
    control("predictor", buttons=True)
    result_files.show(scene := state.scene())
    text.cautions(scene)


if __name__ == "__main__":
    main()
