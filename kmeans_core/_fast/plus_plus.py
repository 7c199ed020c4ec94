"""k-means++ by matrix products. It makes the picks that `seeding.PlainDraws` makes, or says that it is unsure."""

import math

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.expansion import Expansion
from kmeans_core.support.arrays import SCORES, Floats, Indices, Mask, blocks
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.ties import TIE, first_least


class QuickDraws:
    """A start is marked `unsure` if the rounding of its squared distances could have changed one of its picks."""

    def __init__(self, cloud: Cloud, first: Indices) -> None:
        self._cloud, self._each = cloud, np.arange(len(first))
        self._fine = cloud.fine.weighted(cloud.weights)
        self.unsure = np.zeros(len(first), dtype=bool)
        # A draw finds its chunk and then its place there, which spares a running total of all distances.
        width = math.isqrt(cloud.n)
        self._chunks = np.zeros((len(first), -(-cloud.n // width), width))
        self._distances = self._chunks.reshape(len(first), -1)[:, : cloud.n]
        self._distances[:] = np.inf
        self._wcss: Floats = np.full(len(first), np.inf)
        self._latest = first  # centers that the distances do not reflect yet; the last ones never need to be

    def draw(self, draws: Floats) -> Indices:
        cloud, each, width = self._cloud, self._each, self._chunks.shape[2]
        factors = self._fine.factors(cloud.columns[:, self._latest, None])
        for part in blocks(cloud.n, len(each), least=1000):
            np.minimum(self._distances[:, part], factors @ self._fine.terms[:, part], out=self._distances[:, part])

        running = (self._chunks @ np.ones(width)).cumsum(axis=1)
        self._wcss = running[:, -1]
        targets = draws * self._wcss
        chunk = first_exceeding(running, targets)
        targets -= np.where(chunk > 0, running[each, chunk - 1], 0)
        running = self._chunks[each, chunk].cumsum(axis=2)
        clearance = np.minimum(np.abs(running - targets[:, :, None]).min(axis=2), targets).min(axis=0)
        self.unsure |= clearance <= self._rounding_bound(self._fine)
        rows: Indices = np.minimum(chunk * width + first_exceeding(running, targets), cloud.n - 1)
        return rows

    def add_best(self, candidates: Indices) -> Indices:
        best = np.zeros_like(self._each)
        if len(candidates) > 1:
            positions = self._cloud.points[candidates]
            best, close = self._compare(self._rough, positions, slice(None))
            if close.any():
                best[close], still_close = self._compare(self._fine, positions[:, close], close)
                self.unsure[close] |= still_close
        self._latest = candidates[best, self._each]
        return self._latest

    @cached_property
    def _rough(self) -> Expansion:
        return self._cloud.rough.weighted(self._cloud.weights)

    def _compare(self, expansion: Expansion, positions: Floats, starts: slice | Mask) -> tuple[Indices, Mask]:
        """Return which of `positions` (trials, starts, d) leaves the least WCSS, and whether rounding leaves doubt."""
        factors, wcss = expansion.factors(positions.transpose(2, 0, 1)), np.zeros(positions.shape[:2])
        for part in blocks(self._cloud.n, wcss.size, SCORES, least=1000):
            options = (factors @ expansion.terms[:, part]).reshape(*wcss.shape, -1)
            np.minimum(options, self._distances[starts, part].astype(options.dtype, copy=False), out=options)
            wcss += options.sum(axis=2)
        best, each = first_least(np.abs(wcss), axis=0), np.arange(positions.shape[1])
        elsewhere = (positions != positions[best, each]).any(axis=2)
        rivals = elsewhere & (wcss <= wcss[best, each] + self._rounding_bound(expansion)[starts])
        return best, rivals.any(axis=0)

    def _rounding_bound(self, expansion: Expansion) -> Floats:
        """Return the largest difference that rounding can make between two equal sums of distances."""
        return 2 * expansion.rounding * (3 * expansion.total + 4 * self._wcss) + 2 * TIE * self._wcss


def first_exceeding(running: Floats, targets: Floats) -> Indices:
    """Return the index at which each running total first exceeds its target."""
    beyond = running > targets[:, :, None]
    beyond[:, :, -1] = True
    places: Indices = beyond.argmax(axis=2)
    return places
