"""Which point to label next: a student's own choices, beside a rule's and beside random ones."""

from dataclasses import dataclass

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices, Matrix, fingerprint
from gdssl_core.common.cache import remember
from gdssl_core.common.workers import apart
from gdssl_core.model.next_label import best_first
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.scene import Scene

MORE_LABELS, DRAWS = 20, 5
