"""k-means in plain NumPy. `iteration.py` holds the algorithm; start reading there."""

from kmeans_core.elbow import WEAK_ELBOW, Sweep, find_elbow, sweep
from kmeans_core.escape import Swap, refine, swaps
from kmeans_core.iteration import lloyd, steps
from kmeans_core.partitions import adjusted_rand
from kmeans_core.run import Run, Step
from kmeans_core.scaling import standardize
from kmeans_core.seeding import SEEDINGS, chances, seed_centers
from kmeans_core.starts import Starts, fit
from kmeans_core.territories import territories

__all__ = [
    "SEEDINGS",
    "WEAK_ELBOW",
    "Run",
    "Starts",
    "Step",
    "Swap",
    "Sweep",
    "adjusted_rand",
    "chances",
    "find_elbow",
    "fit",
    "lloyd",
    "refine",
    "seed_centers",
    "standardize",
    "steps",
    "swaps",
    "sweep",
    "territories",
]
