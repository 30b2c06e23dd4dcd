from .errors import ApproximateNeighboursWarning as ApproximateNeighboursWarning
from .errors import UnreachedWarning as UnreachedWarning
from .estimators import GDSSL as GDSSL
from .estimators import LapRLS as LapRLS
from .experiments.sweeps import sweep as sweep
from .graph import knn_graph as knn_graph
from .teacher import harmonic as harmonic
