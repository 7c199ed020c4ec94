"""Many starts at one k, and statistics over them."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.batch import UNUSED_CENTER
from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.strategies import as_strategy
from kmeans_core.iteration import MAX_ITERATIONS
from kmeans_core.partitions import partition_key
from kmeans_core.run import Run, Runs, finish
from kmeans_core.seeding import DEFAULT_SEEDING, Seeding, as_seeding, seed_rows
from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress
from kmeans_core.support.threads import mapping
from kmeans_core.support.ties import TIE, first_least
from kmeans_core.support.validation import as_k, as_points, as_weights, as_whole

Done = TypeVar("Done")

BATCH_LABELS = 1 << 21  # starts × points advanced together; bounds the working memory
SHARED_LABELS = 1 << 18  # up to this many, one batch for several k saves more than its spare centers cost
THREADS_FROM = 200_000  # points; with fewer, threads spend their gain on waiting for Python's lock


class Starts:
    """One run for each start."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self.wcss: Floats = runs.wcss  # each start's final WCSS
        self.best_index = int(first_least(self.wcss))

    @cached_property
    def best(self) -> Run:
        return self._runs.run(self.best_index)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return tuple(map(self.run, range(len(self.wcss))))

    def run(self, index: int) -> Run:
        """Return one start's run, without building all of `runs`."""
        return self.best if index == self.best_index else self._runs.run(index)

    @property
    def spread(self) -> float:
        """Worst WCSS / best WCSS − 1."""
        return excess(float(self.wcss.max()), float(self.wcss[self.best_index]))

    @cached_property
    def answers(self) -> tuple[tuple[int, ...], ...]:
        """For each distinct partition, from the best to the worst, the starts that reached it."""
        reached: dict[bytes, list[int]] = {}
        for index, labels in enumerate(self._runs.labels):
            reached.setdefault(partition_key(labels), []).append(index)
        # Rounded, so that mirror-image answers keep the order of their starts on every machine.
        ranked = sorted(reached.values(), key=lambda starts: float(f"{self.wcss[starts[0]]:.9e}"))
        return tuple(map(tuple, ranked))

    @property
    def answer_count(self) -> int:
        return len(self.answers)

    def expected_best(self, restarts: int) -> float:
        """Return the mean of the best WCSS among `restarts` starts drawn, with replacement, from these."""
        share_left = np.linspace(1, 0, len(self.wcss) + 1) ** as_whole(restarts, "restarts")
        return float(np.sort(self.wcss) @ -np.diff(share_left))


def excess(wcss: float, best: float) -> float:
    """Return by what fraction `wcss` exceeds `best`: 0 if they differ only by rounding, negative if it is lower."""
    if math.isclose(wcss, best, rel_tol=TIE):
        return 0.0
    return wcss / best - 1 if best else math.inf


def fit(
    points: ArrayLike,
    k: int,
    starts: int = 24,
    seeding: str = DEFAULT_SEEDING,
    seed: int = 0,
    max_iterations: int = MAX_ITERATIONS,
    progress: Progress = None,
    *,
    weights: ArrayLike | None = None,
    strategy: str = "auto",
    threads: int = 1,
) -> Starts:
    """Run Lloyd's algorithm on points (n, d) from `starts` different starts. `weights` (n,) are as in `lloyd`.

    `progress` is called with the share done after each batch of starts; to cancel, raise an exception from it.
    Up to `threads` batches run at once, which changes only the speed, and only for many points.

    >>> starts = fit([0, 1, 2, 20, 21, 30, 31], k=3, seeding="random")
    >>> starts.best.wcss, float(starts.wcss.max())
    (3.0, 101.5)
    """
    points = as_points(points)
    cloud = Cloud(points, weights=as_weights(points, weights))
    return fit_each(
        cloud,
        [as_k(points, k)],
        as_whole(starts, "starts"),
        as_seeding(seeding),
        as_whole(seed, "seed", least=0),
        as_whole(max_iterations, "max_iterations"),
        progress,
        as_strategy(strategy, cloud),
        as_whole(threads, "threads"),
    )[0]


def fit_several(
    points: ArrayLike, ks: Sequence[int], starts: int = 24, seeding: str = DEFAULT_SEEDING, seed: int = 0
) -> list[Starts]:
    """Return `fit` on points (n, d) for each of `ks`. Small data share one batch, which is several times quicker.

    >>> [starts.best.wcss for starts in fit_several([0, 2, 9, 11], ks=[3, 1])]
    [2.0, 85.0]
    """
    points, starts, seed = as_points(points), as_whole(starts, "starts"), as_whole(seed, "seed", least=0)
    rising = sorted({as_k(points, k) for k in ks})
    fits = fit_each(Cloud(points), rising, starts, as_seeding(seeding), seed) if rising else []
    return [fits[rising.index(k)] for k in ks]


def fit_each(
    cloud: Cloud,
    ks: Sequence[int],
    starts: int,
    seeding: Seeding,
    seed: int,
    max_iterations: int = MAX_ITERATIONS,
    progress: Progress = None,
    strategy: str = "auto",
    threads: int = 1,
) -> list[Starts]:
    """Return `fit` for each of the sorted `ks`. The arguments are already checked."""
    each = cloud.n + 8 * ks[-1] * cloud.d  # a start's centers and sums take room too

    def run(batch: slice) -> list[Runs]:
        rows = seed_rows(cloud, ks, seeding, seed, np.arange(batch.start, batch.stop))
        groups = blocks(len(ks), len(rows[0]) * each, 0 if strategy == "plain" else SHARED_LABELS)  # it has no spares
        return [runs for group in groups for runs in _together(cloud, rows[group], max_iterations, strategy)]

    finished = in_batches(run, cloud, starts, each, threads, progress)
    return [Starts(Runs.joined(parts)) for parts in zip(*finished, strict=True)]


def in_batches(
    run: Callable[[slice], Done], cloud: Cloud, starts: int, each: int, threads: int, progress: Progress
) -> list[Done]:
    """Return the results of `run` on batches of starts, up to `threads` at once. A start needs `each` numbers."""
    threads = threads if cloud.n >= THREADS_FROM else 1
    batches = blocks(starts, each, min(BATCH_LABELS, each * math.ceil(starts / threads)))
    finished = []
    with mapping(threads) as map_:
        for batch, done in zip(batches, map_(run, batches), strict=True):
            finished.append(done)
            if progress:
                progress(batch.stop / starts)
    return finished


def _together(cloud: Cloud, rows: list[Indices], max_iterations: int, strategy: str) -> list[Runs]:
    """Run the same starts for several k, each given as rows (starts, k), in one batch."""
    starts, widest = rows[-1].shape
    places = blocks(len(rows) * starts, 1, starts)
    centers = np.full((len(rows) * starts, widest, cloud.d), UNUSED_CENTER)
    for place, picked in zip(places, rows, strict=True):
        centers[place, : picked.shape[1]] = cloud.points[picked]
    runs = finish(cloud, centers, max_iterations, np.repeat([picked.shape[1] for picked in rows], starts), strategy)
    return [runs.part(place, picked.shape[1]) for place, picked in zip(places, rows, strict=True)]
