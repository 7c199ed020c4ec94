"""What a `Race` on a sample gives up, against every start on every row and against scikit-learn.

`python -m benchmarks.racing FIRST LAST` prints each input of those seeds.
"""

import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

import kmeans_core as km
from benchmarks.harness import Row
from kmeans_core.support.arrays import Floats

SEEDS = range(1000, 1120)
WORSE = 1e-3  # as a share of WCSS


def _groups(rng: np.random.Generator, n: int, d: int, apart: float) -> Floats:
    count = rng.integers(3, 9)
    members = rng.choice(count, n, p=rng.dirichlet(np.full(count, 3)))
    return rng.uniform(-apart, apart, (count, d))[members] + rng.normal(size=(n, d))


def _small_group(rng: np.random.Generator, n: int, d: int) -> Floats:
    """One row in a thousand, or in ten thousand, about as far away as makes it worth a center."""
    points, one_in, direction = _groups(rng, n, d, 4), rng.choice([1000, 10_000]), rng.normal(size=d)
    far = np.sqrt(one_in) * rng.uniform(1, 3) * direction / np.linalg.norm(direction)
    points[-n // one_in :] = far + rng.normal(size=(-(-n // one_in), d))
    return points


SHAPES: dict[str, Callable[[np.random.Generator, int, int], Floats]] = {
    "groups": lambda rng, n, d: _groups(rng, n, d, 6),
    "overlapping": lambda rng, n, d: _groups(rng, n, d, 2),
    "noise": lambda rng, n, d: rng.normal(size=(n, d)) if rng.random() < 0.5 else rng.random((n, d)),
    "small group": _small_group,
    "skewed": lambda rng, n, d: np.exp(_groups(rng, n, d, 2) * rng.uniform(0.3, 1, d)),
    "ratings": lambda rng, n, d: np.rint(_groups(rng, n, d, 2)).clip(-2, 2),
}


class Outcome(NamedTuple):
    title: str
    over_all_rows: float  # the race's WCSS over that of `fit` and `refine`, less 1
    over_peer: float
    speedup: float  # in CPU time, over `fit` and `refine`
    lost_small: bool  # `fit` and `refine` give the last row a cluster of under 1% of the rows, and the race does not


def outcome(seed: int) -> Outcome:
    rng, shape = np.random.default_rng(seed), list(SHAPES)[seed % len(SHAPES)]
    n, d, k = int(rng.integers(80_000, 160_000)), int(rng.integers(2, 11)), int(rng.integers(2, 11))
    points = km.standardize(SHAPES[shape](rng, n, d))
    began = time.process_time()
    race = km.Race(points)
    raced = race.refine(race.fit(k).best)
    between = time.process_time()
    full = km.refine(points, km.fit(points, k).best)
    speedup = (time.process_time() - between) / (between - began)
    peer = KMeans(k, n_init=24, random_state=0).fit(points).inertia_
    lost = bool(full.sizes[full.labels[-1]] < n / 100 <= raced.sizes[raced.labels[-1]])
    return Outcome(f"{shape}, {n:,} × {d}, k = {k}", raced.wcss / full.wcss - 1, raced.wcss / peer - 1, speedup, lost)


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        _, over_all_rows, over_peer, speedups, lost = zip(*map(outcome, SEEDS), strict=True)
    work = f"`Race` on {len(SEEDS)} inputs"
    for rival, excesses in (("all rows", np.array(over_all_rows)), ("scikit-learn", np.array(over_peer))):
        yield Row(f"{work}: WCSS over 0.1% above that of {rival}", int((excesses > WORSE).sum()), "inputs")
        yield Row(f"{work}: WCSS over 0.1% below that of {rival}", int((excesses < -WORSE).sum()), "inputs")
        yield Row(f"{work}: the most above {rival}", 1e6 * excesses.max(), "parts in a million")
    yield Row(f"{work}: small groups lost", sum(lost), "inputs", under=1)
    yield Row(f"{work}: median speed over that on all rows", float(np.median(speedups)), "times")


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        print(seed, "{}: {:+.1e} {:+.1e} {:.1f}× {}".format(*outcome(seed)), flush=True)
