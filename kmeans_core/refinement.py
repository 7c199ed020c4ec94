"""Escaping a local optimum: move the least useful center to where one is most needed, rerun, and keep what is better.

Trying a swap and keeping it only if it helps is from random swap (Fränti 2018). Choosing it by each center's
usefulness and each cluster's error is from breathing k-means (Fritzke 2020).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.run import Run, finish_from
from kmeans_core.starts import excess
from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.progress import Progress
from kmeans_core.support.ties import TIE
from kmeans_core.support.validation import as_points, as_weights

PATIENCE = 3  # this many tries in a row without a real gain end the search
REAL_GAIN = 1e-3  # a smaller share of WCSS is still kept, but data without groups would offer such gains without end
SPLIT_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Swap:
    """One try: a center is moved, and Lloyd's algorithm runs again."""

    center: int
    origin: Floats
    target: Floats
    run: Run  # its `start` is the centers just after the move
    kept: bool  # whether it lowered the WCSS; if not, the next try begins from the same answer as this one


class Move(NamedTuple):
    center: int
    target: Floats

    def applied(self, run: Run) -> Floats:
        centers = run.centers.copy()
        centers[self.center] = self.target
        return centers


def refine(points: ArrayLike, run: Run, progress: Progress = None, *, weights: ArrayLike | None = None) -> Run:
    """Return the best run on points (n, d) that `swaps` reaches, or `run` itself if no swap helps.

    `progress` is called after each try with an estimate of the share done; to cancel, raise an exception from it.

    >>> from kmeans_core import lloyd
    >>> points = [0, 1, 2, 20, 21, 30, 31]
    >>> stuck = lloyd(points, centers=[0, 1, 20])
    >>> stuck.wcss, refine(points, stuck).wcss
    (101.5, 3.0)
    """
    return best_of(run, swaps(points, run, weights=weights), progress)


def swaps(points: ArrayLike, run: Run, *, weights: ArrayLike | None = None) -> Iterator[Swap]:
    """Yield each try of the search that `refine` makes on points (n, d). There are none if k is 1 or WCSS is 0.

    >>> from kmeans_core import lloyd
    >>> points = [0, 1, 2, 20, 21, 30, 31]
    >>> first = next(swaps(points, lloyd(points, centers=[0, 1, 20])))
    >>> first.kept, first.run.wcss
    (True, 3.0)
    """
    points = as_points(points)
    check_run(points, run)
    cloud = Cloud(points, weights=as_weights(points, weights))
    return search(cloud, run, partial(promising_moves, cloud))


def check_run(points: Floats, run: object) -> None:
    if not isinstance(run, Run):
        raise ValueError(f"run must be one Run, such as fit(...).best, not {type(run).__name__}")
    if points.shape != (shape := (len(run.labels), run.centers.shape[1])):
        raise ValueError(f"the run was made on points of shape {shape}, not {points.shape}")


def best_of(run: Run, tries: Iterator[Swap], progress: Progress) -> Run:
    for done, swap in enumerate(tries, start=1):
        if swap.kept:
            run = swap.run
        if progress:
            progress(done / (done + PATIENCE))
    if progress:
        progress(1.0)
    return run


def search(cloud: Cloud, run: Run, moves_from: Callable[[Run], Iterator[Move]]) -> Iterator[Swap]:
    fruitless, moves = 0, moves_from(run)
    while fruitless < PATIENCE and (move := next(moves, None)):
        tried = finish_from(cloud, move.applied(run))
        gain = -excess(tried.wcss, run.wcss)
        yield Swap(move.center, run.centers[move.center].copy(), move.target, tried, kept=gain > 0)
        fruitless = 0 if gain > REAL_GAIN else fruitless + 1
        if gain > 0:
            run, moves = tried, moves_from(tried)


def promising_moves(cloud: Cloud, run: Run) -> Iterator[Move]:
    """Yield which center to move and where, the most promising move first."""
    k = len(run.centers)
    if k == 1 or run.wcss == 0:
        return
    centers = cloud.to_working(run.centers)
    offsets = cloud.columns - centers.T.take(run.labels, axis=1)
    errors = np.einsum("dn,dn->n", offsets, offsets)
    gains, targets = _splits(cloud, offsets, run.labels, errors, k)
    net_costs = _usefulness(cloud, centers, run.labels, errors)[:, None] - gains
    # Rounded, so that mirror-image moves are tried in the same order on every machine.
    for pair in np.argsort((net_costs / cloud.weighted(errors).sum()).round(9), axis=None, kind="stable"):
        center, cluster = divmod(int(pair), k)
        if center != cluster and gains[cluster] > 0:
            yield Move(center, cloud.to_original(centers[cluster] + targets[cluster]))


def _usefulness(cloud: Cloud, centers: Floats, labels: Indices, errors: Floats) -> Floats:
    """Return how much the WCSS would rise if each center were removed."""
    next_nearest = np.empty(cloud.n)
    for part in blocks(cloud.n, len(centers), least=1000):
        distances = cloud.squared_distances(centers, part)
        distances[labels[part], np.arange(distances.shape[1])] = np.inf
        next_nearest[part] = distances.min(axis=0)
    return np.bincount(labels, cloud.weighted(next_nearest - errors), len(centers)).astype(np.float64)


def _splits(cloud: Cloud, offsets: Floats, labels: Indices, errors: Floats, k: int) -> tuple[Floats, Floats]:
    """Return how much a second center would lower each cluster's error, and its offset from the first.

    Each cluster is cut through its center, across the line to its farthest point. A few rounds of 2-means follow.
    """
    largest = np.zeros(k)
    np.maximum.at(largest, labels, errors)
    farthest = np.full(k, len(labels) - 1)
    rows = np.flatnonzero(errors >= largest[labels] * (1 - TIE))
    np.minimum.at(farthest, labels[rows], rows)
    outer = offsets[:, farthest]
    inner = -outer
    for _ in range(SPLIT_ROUNDS):
        beyond = np.einsum("dn,dn->n", offsets, (outer - inner).take(labels, axis=1))
        border = (outer**2 - inner**2).sum(axis=0) / 2 + TIE * largest
        halves = labels + k * (beyond > border[labels])
        sizes = np.bincount(halves, cloud.weights, 2 * k)
        sums = np.array([np.bincount(halves, column, 2 * k) for column in cloud.weighted(offsets)])
        means = sums / np.maximum(sizes, 1)
        inner, outer = means[:, :k], means[:, k:]
    gains = (sizes * (means**2).sum(axis=0)).reshape(2, k).sum(axis=0)
    return np.where(sizes[k:] > 0, gains, 0.0), outer.T
