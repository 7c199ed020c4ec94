"""Many starts on very many points: each runs on a sample, and only the best distinct answers run on all points.

Most starts only repeat one another's work. The sample favors points that a rough clustering serves badly or puts in a
small cluster, so a group that is worth a center is in it, even if it is one point.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.iteration import MAX_ITERATIONS
from kmeans_core.refinement import Move, Swap, best_of, check_run, promising_moves, search, swaps
from kmeans_core.run import Run, Runs, finish, finish_from
from kmeans_core.sampling import weighted_sample
from kmeans_core.seeding import DEFAULT_SEEDING
from kmeans_core.starts import Starts, fit, in_batches
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress, part
from kmeans_core.support.validation import as_k, as_points, as_whole, count_distinct

RACE_FROM, SAMPLE = 80_000, 20_000  # points
MOST_K = 50  # more clusters would each get too little of the sample
SAME_ANSWER = 0.1  # centers this close, in root mean square errors, will end in the same answer
FINALISTS, IN_REACH = 4, 0.002  # at most so many run to the end, if their WCSS is within this share of the leader's
TRIES, PROMISING = 30, 0.01  # at most so many swaps are tried on the sample, and those within this share on all points


class Race:
    """`fit`, `swaps` and `refine` for many points (n, d). The results differ from theirs only if it `uses_sample`.

    >>> race = Race(np.arange(90_000) % 3 * 10 + np.arange(90_000) % 2)
    >>> race.uses_sample(k=3), sorted(race.refine(race.fit(k=3).best).centers.ravel().tolist())
    (True, [0.5, 10.5, 20.5])
    """

    def __init__(self, points: ArrayLike, may_sample: bool = True) -> None:
        self._points = as_points(points)
        self._is_large = may_sample and len(self._points) >= RACE_FROM

    def uses_sample(self, k: int) -> bool:
        return self._is_large and 1 < k <= MOST_K and count_distinct(self._sample[0], k) == k

    def fit(
        self, k: int, starts: int = 24, seeding: str = DEFAULT_SEEDING, progress: Progress = None, threads: int = 1
    ) -> Starts:
        """Return the starts.

        Each run's `start` is where it ended on the sample; one dropped early has not `converged`.
        """
        k, threads = as_k(self._points, k), as_whole(threads, "threads")
        if not self.uses_sample(k):
            return fit(self._points, k, starts, seeding, progress=progress, threads=threads)
        sample, weights = self._sample
        on_sample = fit(sample, k, starts, seeding, progress=part(progress, 0, 0.2), weights=weights)
        distinct, run_of_start = _distinct_runs(on_sample, weights.sum())
        cloud = Cloud(self._points)
        firsts = cloud.to_working(np.array([run.centers for run in distinct]))

        def advance(some: Floats, iterations: int, stage: Progress) -> Runs:
            done = in_batches(
                lambda batch: finish(cloud, some[batch], iterations), cloud, len(some), cloud.n, threads, stage
            )
            return Runs.joined(done)

        runs = advance(firsts, 1 if len(firsts) > 1 else MAX_ITERATIONS, part(progress, 0.2, 0.5))
        leading = runs.wcss.argsort(kind="stable")[:FINALISTS]
        unfinished = leading[(runs.wcss[leading] <= runs.wcss.min() * (1 + IN_REACH)) & ~runs.converged[leading]]
        if len(unfinished):
            finals = advance(firsts[unfinished], MAX_ITERATIONS, part(progress, 0.5, 1))
            for field, final in zip(runs, finals, strict=True):
                field[unfinished] = final
        if progress:
            progress(1.0)
        return Starts(Runs._make(field[run_of_start] for field in runs))

    def swaps(self, run: Run) -> Iterator[Swap]:
        """Return the tries on all points of those swaps that did well on the sample."""
        check_run(self._points, run)
        if not self.uses_sample(len(run.centers)):
            return swaps(self._points, run)
        return search(Cloud(self._points), run, self._promising_on_sample)

    def refine(self, run: Run, progress: Progress = None) -> Run:
        return best_of(run, self.swaps(run), progress)

    @cached_property
    def _sample(self) -> tuple[Floats, Floats]:
        return weighted_sample(self._points, SAMPLE)

    def _promising_on_sample(self, run: Run) -> Iterator[Move]:
        sample, weights = self._sample
        cloud = Cloud(sample, weights=weights)
        before = finish_from(cloud, run.centers)
        if not (moves := list(islice(promising_moves(cloud, before), min(3 * len(run.centers), TRIES)))):
            return
        tried = finish(cloud, cloud.to_working(np.array([move.applied(before) for move in moves])))
        seen = [before]
        for index in tried.wcss.argsort(kind="stable").tolist():
            after = tried.run(index)
            if after.wcss > before.wcss * (1 + PROMISING):
                return
            if not any(_nearly_equal(after, other, weights.sum()) for other in seen):
                seen.append(after)
                yield moves[index]


def _distinct_runs(starts: Starts, n: float) -> tuple[list[Run], Indices]:
    """Return the best run of each group of nearly equal runs, and the index of each start's group."""
    kept: list[Run] = []
    run_of_start = np.empty(len(starts.wcss), dtype=np.intp)
    for index in starts.wcss.argsort(kind="stable").tolist():
        run = starts.run(index)
        run_of_start[index] = next((at for at, other in enumerate(kept) if _nearly_equal(run, other, n)), len(kept))
        if run_of_start[index] == len(kept):
            kept.append(run)
    return kept, run_of_start


def _nearly_equal(run: Run, other: Run, n: float) -> bool:
    """Return whether every center of each run is close to a center of the other, however small its cluster."""
    squares = ((run.centers[:, None] - other.centers) ** 2).sum(axis=2)
    return bool(max(squares.min(axis=0).max(), squares.min(axis=1).max()) <= SAME_ANSWER**2 * other.wcss / n)
