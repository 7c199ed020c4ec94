"""Other k-means programs, each set to do the same job as ours: the same starts, and run until no label changes."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from sklearn import config_context
from sklearn.cluster import KMeans, kmeans_plusplus

import kmeans_core as km
from benchmarks.harness import timed
from kmeans_core._fast.cloud import Cloud
from kmeans_core.iteration import MAX_ITERATIONS
from kmeans_core.support.arrays import Floats


class Job(NamedTuple):
    points: Floats
    ks: range
    starts: int
    seeding: str  # "random" or "greedy-k-means++"
    seed: int


Program: TypeAlias = Callable[[Job], float]  # does the job and returns the milliseconds that it took


def scikit_learn(job: Job, algorithm: str = "lloyd") -> float:
    init = _our_starts(job) if job.starts < 24 else "random" if job.seeding == "random" else "k-means++"
    model = partial(KMeans, init=init, n_init=job.starts, tol=0, max_iter=MAX_ITERATIONS, random_state=job.seed)
    return timed(lambda: [model(k, algorithm=algorithm if k > 1 else "lloyd").fit(job.points) for k in job.ks])


def _our_starts(job: Job) -> Callable[..., Floats]:
    """Among a few starts, luck decides the number of iterations. So scikit-learn seeds, but then runs from ours."""
    (k,) = job.ks
    rows = iter(km.SEEDINGS[job.seeding](Cloud(job.points), k, job.seed, np.arange(job.starts)))
    norms = ((job.points - job.points.mean(axis=0)) ** 2).sum(axis=1)

    def init(centered: Floats, k: int, random_state: np.random.RandomState) -> Floats:
        if job.seeding != "random":
            with config_context(assume_finite=True, skip_parameter_validation=True):
                kmeans_plusplus(centered, k, x_squared_norms=norms, random_state=random_state)
        return centered[next(rows)]

    return init


def faiss(job: Job) -> float:
    """In single precision, with its sampling of the points turned off. It stops when the WCSS no longer changes."""
    from faiss import Kmeans

    n, d = job.points.shape
    model = partial(
        Kmeans,
        niter=MAX_ITERATIONS,
        nredo=job.starts,
        seed=job.seed,
        min_points_per_centroid=1,
        max_points_per_centroid=n,
    )
    return timed(lambda: [model(d, k).train(job.points) for k in job.ks])


def r(job: Job) -> float:
    """Timed inside R, so its start-up and the transfer of the points do not count."""
    with tempfile.NamedTemporaryFile() as file:
        job.points.tofile(file.name)
        numbers = (*job.points.shape, job.ks[0], job.ks[-1], job.starts, MAX_ITERATIONS, job.seed)
        script = Path(__file__).with_name("kmeans.R")
        return float(subprocess.check_output(["Rscript", script, file.name, *map(str, numbers)]))


SCIKIT_LEARN: dict[str, Program] = {
    "scikit-learn Lloyd": scikit_learn,
    "scikit-learn Elkan": partial(scikit_learn, algorithm="elkan"),
}
# These have no greedy k-means++.
OTHERS: dict[str, Program] = {
    name: program
    for name, program, found in [("faiss", faiss, find_spec("faiss")), ("R", r, shutil.which("Rscript"))]
    if found
}
