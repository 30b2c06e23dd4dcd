"""Tools for an assignment's author: draw a task's variants, check them, and measure copying.

No student's screen and no mark depends on them: those read the variants from the lesson's file.
"""

from gdssl_core.lessons.variants.checks import faults
from gdssl_core.lessons.variants.drawing import draw_variants
from gdssl_core.lessons.variants.problems import Copying, copying

__all__ = ["Copying", "copying", "draw_variants", "faults"]
