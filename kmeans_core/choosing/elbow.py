"""The best WCSS for each k, and the bend in that curve."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.iteration import squared_errors
from kmeans_core.run import Run, lloyd
from kmeans_core.seeding import DEFAULT_SEEDING, as_seeding
from kmeans_core.starts import Starts, fit_each
from kmeans_core.support.arrays import Floats
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.ties import first_greatest
from kmeans_core.support.validation import as_k, as_points, as_whole

WEAK_ELBOW = 2.0  # a sharpness under this is called weak
# A step is in the flat tail if it removes less than these shares of the first WCSS, and of the greatest drop so far.
TAIL_FALL, TAIL_DROP = 0.01, 0.5


@dataclass(frozen=True, eq=False)
class Sweep:
    """The starts and the best run for each k; k is at index k − 1."""

    fits: tuple[Starts, ...]
    best: tuple[Run, ...]

    @cached_property
    def wcss(self) -> Floats:
        return np.array([run.wcss for run in self.best])

    @property
    def drops(self) -> Floats:
        return drops(self.wcss)

    @property
    def elbow(self) -> int | None:
        return find_elbow(self.wcss)[0]

    @property
    def sharpness(self) -> float | None:
        return find_elbow(self.wcss)[1]


def drops(wcss: ArrayLike) -> Floats:
    """Return the share of WCSS that each step from k to k + 1 removes: (k_max,) gives (k_max − 1,).

    >>> drops([64, 32, 8]).tolist()
    [0.5, 0.75]
    """
    curve = np.asarray(wcss, dtype=np.float64)
    kept: Floats = np.divide(curve[1:], curve[:-1], out=np.ones(len(curve) - 1), where=curve[:-1] > 0)
    return 1 - kept


def find_elbow(wcss: ArrayLike) -> tuple[int, float] | tuple[None, None]:
    """Return the k with the greatest drop(k − 1) / drop(k), and that ratio. The curve (k_max,) begins at k = 1.

    A k in the curve's flat tail does not count, since a ratio of two tiny drops can be large by chance.

    >>> find_elbow([64, 32, 8, 7, 6])
    (3, 6.0)
    """
    curve = np.asarray(wcss, dtype=np.float64)
    falls = drops(curve)
    before, after = falls[:-1], falls[1:]
    ratios = np.divide(before, after, out=np.where(before > 0, np.inf, 0.0), where=after > 0)
    is_flat = before * curve[:-2] < TAIL_FALL * curve[0]
    ratios[is_flat & (before < TAIL_DROP * np.maximum.accumulate(before))] = 0  # close groups, far from others, count
    if not (ratios > 1 + 1e-9).any():  # the curve never slows down
        return None, None
    at = int(first_greatest(ratios))
    return at + 2, float(ratios[at])


def sweep(points: ArrayLike, k_max: int = 8, starts: int = 24, seeding: str = DEFAULT_SEEDING, seed: int = 0) -> Sweep:
    """Fit every k from 1 to `k_max` to `points` (n, d).

    >>> sweep([0, 2, 10, 12], k_max=3).wcss.tolist()
    [104.0, 4.0, 2.0]
    """
    points = as_points(points)
    k_max, starts, seed = as_k(points, k_max, "k_max"), as_whole(starts, "starts"), as_whole(seed, "seed", least=0)
    return sweep_of(points, fit_each(Cloud(points), range(1, k_max + 1), starts, as_seeding(seeding), seed))


def sweep_of(points: Floats, fits: Iterable[Starts]) -> Sweep:
    """Join fits for k = 1, 2, … into a curve that never rises."""
    fits = tuple(fits)
    best = [fits[0].best]
    for fit in fits[1:]:
        best.append(fit.best if fit.best.wcss < best[-1].wcss else _split(points, best[-1]))
    return Sweep(fits, tuple(best))


def _split(points: Floats, run: Run) -> Run:
    """Return a run with one more center, at the point farthest from its own. That can only lower the WCSS."""
    worst = first_greatest(squared_errors(points, run.centers, run.labels))
    return lloyd(points, np.vstack([run.centers, points[worst]]))
