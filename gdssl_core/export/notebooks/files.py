"""The notebooks to download: a scene's script in cells, and the student lab."""

from gdssl_core.export.script import NEEDS_FILES, Origin, changed_parameters, scene_steps
from gdssl_core.scene import Scene
from gdssl_core.scene.methods import METHODS

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OPENING = "# A scene of GDSSL Explorer\n\nThis notebook repeats a result of the app."
EXPLORING = (
    "## See each step\n\n`explore` draws the steps of GDSSL, as the paper has it, on the same rows "
    "and labels. It takes your own arrays too. `y_true` holds the hidden labels, which serve only "
    "to colour the points and to score the teacher."
)
EXPLORE = """\
from gdssl_core import explore

explore(
    data.X_train, data.y_train,
    data.X_privileged, data.has_privileged,
    X_test=data.X_test, y_test=data.y_test,
    y_true=data.y_true, class_names=data.class_names,
{settings})"""


def scene_notebook(scene: Scene, method: str = "gdssl", origin: Origin | None = None) -> str:
    # Slow to import, and only a press of its button needs it.
    from nbformat import v4, writes

    changed = changed_parameters(METHODS["gdssl"].make(scene.settings))
    settings = "".join(f"    {name}={value!r},\n" for name, value in changed.items())
    steps = scene_steps(scene, method, origin) | {EXPLORING: EXPLORE.format(settings=settings)}
    cells = [v4.new_markdown_cell(OPENING + (NEEDS_FILES if origin else ""))]
    for explanation, code in steps.items():
        cells += [v4.new_markdown_cell(explanation), v4.new_code_cell(code)]
    return writes(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))
