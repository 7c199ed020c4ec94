"""How often `refine` and each seeding find every true center of S1, A3 and Unbalance (Fränti & Sieranoja 2018).

The sets are not ours to ship. Without them in ../shared/benchmark-sets, there are no rows.
"""

import json
import math
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

import kmeans_core as km
from benchmarks.harness import Row, side_by_side
from kmeans_core.support.arrays import Floats

FOLDER = Path(__file__).parents[2] / "shared" / "benchmark-sets"
RECORDED_AS = {
    "random": "random_rows",
    "k-means++": "kmeans++",
    "greedy-k-means++": "greedy_kmeans++",
    "farthest": "maxmin",
}


def rows() -> Iterator[Row]:
    if not FOLDER.exists():
        return
    with threadpool_limits(1):
        for name, facts in json.loads((FOLDER / "expected.json").read_text()).items():
            points = np.loadtxt(FOLDER / facts["file"], delimiter=",", skiprows=1, usecols=(0, 1))
            truth = np.array(facts["true_centroids"])
            yield from _refined(name, points, truth)
            yield from _seeded(name, points, truth, facts["measured_seeding"])


def finds(run: km.Run, truth: Floats) -> bool:
    """Whether true and found centers pair off, each with its nearest."""
    distances = np.linalg.norm(run.centers[:, None] - truth, axis=2)
    return len(set(distances.argmin(axis=0))) == len(set(distances.argmin(axis=1))) == len(truth)


def _refined(name: str, points: Floats, truth: Floats) -> Iterator[Row]:
    misses, spent = 0, []
    for seed in range(100):
        began = time.perf_counter()
        run = km.refine(points, km.fit(points, len(truth), 1, "random", seed).best)
        spent.append((time.perf_counter() - began) * 1000)
        misses += not finds(run, truth)
    (theirs,) = side_by_side(lambda seed: KMeans(len(truth), n_init=24, random_state=seed).fit(points))
    yield Row(f"{name}: one random start and `refine`, of 100 seeds", misses, "misses", under=5)
    for which, ours in (("median", statistics.median(spent)), ("slowest", max(spent))):
        yield Row(f"{name}: the {which} of those", ours, peer="scikit-learn, n_init=24", theirs=theirs, times=1)


def _seeded(name: str, points: Floats, truth: Floats, recorded: dict[str, Any]) -> Iterator[Row]:
    for seeding, key in RECORDED_AS.items():
        runs, theirs = recorded[key]["runs"], recorded[key]["successes"]
        ours = sum(finds(run, truth) for run in km.fit(points, len(truth), runs, seeding).runs)
        share = (ours + theirs) / (2 * runs)
        errors = abs(ours - theirs) / (math.sqrt(2 * runs * share * (1 - share)) or 1)
        work = f"{name}: {seeding} succeeds in {ours} of {runs} starts, scikit-learn in {theirs}"
        yield Row(work, errors, "standard errors apart", under=3)
