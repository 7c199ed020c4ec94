"""Many starts at one k, and what they say together."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_core.cloud import TIE, Cloud, first_least
from kmeans_core.iteration import MAX_ITERATIONS, finish
from kmeans_core.partitions import partition_key
from kmeans_core.run import Run
from kmeans_core.seeding import DEFAULT_SEEDING, Seeding, as_seeding
from kmeans_core.validation import as_k, as_points, as_whole

BATCH_LABELS = 1 << 21  # starts × points advanced together; bounds the working memory


@dataclass(frozen=True, eq=False)
class Starts:
    """One run for each start."""

    runs: tuple[Run, ...]

    @cached_property
    def wcss(self) -> Floats:
        """Each start's final WCSS."""
        return np.array([run.wcss for run in self.runs])

    @property
    def best_index(self) -> int:
        return int(first_least(self.wcss))

    @property
    def best(self) -> Run:
        return self.runs[self.best_index]

    @property
    def spread(self) -> float:
        """Worst WCSS / best WCSS − 1."""
        return excess(float(self.wcss.max()), self.best.wcss)

    @cached_property
    def answers(self) -> tuple[tuple[int, ...], ...]:
        """For each distinct partition, from the best to the worst, the starts that reached it."""
        reached: dict[bytes, list[int]] = {}
        for index, run in enumerate(self.runs):
            reached.setdefault(partition_key(run.labels), []).append(index)
        # Rounded, so that mirror-image answers keep the order of their starts on every machine.
        ranked = sorted(reached.values(), key=lambda starts: float(f"{self.wcss[starts[0]]:.9e}"))
        return tuple(map(tuple, ranked))

    @property
    def answer_count(self) -> int:
        return len(self.answers)

    def expected_best(self, restarts: int) -> float:
        """The mean of the best WCSS among `restarts` starts drawn, with replacement, from these."""
        share_left = np.linspace(1, 0, len(self.runs) + 1) ** as_whole(restarts, "restarts")
        return float(np.sort(self.wcss) @ -np.diff(share_left))


def excess(wcss: float, best: float) -> float:
    """By what fraction `wcss` exceeds `best`: 0 if they differ only by rounding, negative if it is better."""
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
    progress: Callable[[float], None] | None = None,
) -> Starts:
    """Run Lloyd's algorithm from `starts` different starts.

    `progress` is called with the share done after each batch of starts; to cancel, raise an exception from it.
    """
    points = as_points(points)
    return fit_cloud(
        Cloud(points),
        as_k(points, k),
        as_whole(starts, "starts"),
        as_seeding(seeding),
        as_whole(seed, "seed", least=0),
        as_whole(max_iterations, "max_iterations"),
        progress,
    )


def fit_cloud(
    cloud: Cloud,
    k: int,
    starts: int,
    seeding: Seeding,
    seed: int,
    max_iterations: int = MAX_ITERATIONS,
    progress: Callable[[float], None] | None = None,
) -> Starts:
    """`fit` for arguments that are already checked."""
    runs: list[Run] = []
    batch = max(1, BATCH_LABELS // cloud.n)
    for first in range(0, starts, batch):
        rows = seeding(cloud, k, seed, np.arange(first, min(first + batch, starts)))
        runs += finish(cloud, cloud.points[rows], max_iterations)
        if progress:
            progress(len(runs) / starts)
    return Starts(tuple(runs))
