"""Estimating the values that a row lacks from those that it has, so that a few gappy columns cost no rows.

An estimate is the expected value under a mixture of bell curves of one shape (Ghahramani and Jordan 1994): the row is
likened to a few kinds of row, and adjusted by how the columns go together. A column's mean, or a single regression,
would put estimates between the groups, where they pass for a group of their own. A neighbor's value cannot be saved.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Mask, blocks
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.segments.inspecting.gaps import has_enough
from kmeans_lab.model.segments.preparation import Feature, Preparation

MOST_KINDS, ROWS_PER_KIND = 12, 12
SMALLEST_KIND = 4  # rows; the mean of fewer would give them away in a saved file
MOST_COMPONENTS = 6
LEAST_NOISE = 0.01  # of a column's variance, so that near copies of a column get no large weights
ROUNDS = 4  # of estimating the gaps and fitting again
FEWEST_ROWS, MOST_ROWS, MOST_VALUES = 50, 3000, 300_000  # in the sample that is fitted
FARTHEST = 1e6  # in units of the noise


@dataclass(frozen=True, eq=False)
class Filling:
    """Once fitted, it applies unchanged to any other table. A row's estimates depend on that row alone."""

    standard: Preparation  # puts the d columns of numbers in units of the noise; an estimate stays within its limits
    kinds: Floats  # (m, d): the mean of each kind of row
    shares: Floats  # (m,)
    weights: Floats  # (d, r): around its mean, each kind has the covariance weights @ weights.T + identity

    def filled(self, values: Floats, preparation: Preparation) -> Floats:
        """A copy of the preparation's `values`, with an estimate in each gap of a row that is fillable."""
        filled, rows = values.copy(), np.flatnonzero(fillable(np.isnan(values), preparation))
        cells = np.ix_(rows, np.array(preparation.numeric))
        filled[cells] = self.estimated(values[cells])
        return filled

    def estimated(self, values: Floats) -> Floats:
        """Rows of the d columns, without gaps."""
        present, estimates = ~np.isnan(values), np.empty(values.shape)
        with np.errstate(over="ignore"):
            points = np.where(present, self.standard.points(values).clip(-FARTHEST, FARTHEST), 0)
            for some in blocks(len(points), self.kinds.size):
                estimates[some] = self._expected(points[some], present[some])
            return np.where(present, values, self.standard.clipped(self.standard.original(estimates)))

    def _expected(self, points: Floats, present: Mask) -> Floats:
        offsets = (points[:, None] - self.kinds) * present[:, None]  # (n, m, d)
        # For each row and kind, a ridge regression of the offsets that are present on the weights.
        normal = (self.weights.T * present[:, None]) @ self.weights + np.eye(self.weights.shape[1])
        projected = offsets @ self.weights
        scores = projected @ np.linalg.inv(normal)
        misfits = (offsets**2).sum(axis=2) - (projected * scores).sum(axis=2)  # squared Mahalanobis distances
        odds = self.shares * np.exp((misfits.min(axis=1, keepdims=True) - misfits) / 2)
        chances = odds / odds.sum(axis=1, keepdims=True)
        expected: Floats = chances @ self.kinds + np.einsum("nm,nmr->nr", chances, scores) @ self.weights.T
        return expected


def fillable(gaps: Mask, preparation: Preparation) -> Mask:
    """The rows that have enough of their numbers, but not all. A category is never estimated."""
    rows, found = np.flatnonzero(gaps.any(axis=1)), np.zeros(len(gaps), dtype=bool)
    lacking = np.count_nonzero(gaps[rows][:, preparation.numeric], axis=1)
    found[rows] = has_enough(lacking, len(preparation.numeric)) & (lacking == np.count_nonzero(gaps[rows], axis=1))
    return found


def fit_filling(values: Floats, preparation: Preparation, log_floors: Mapping[str, float | None]) -> Filling:
    """Each column of `values` has a number. The scales are its own, so that unscaled points get the same estimates."""
    values = values[:, preparation.numeric]
    names = (preparation.features[at].column for at in preparation.numeric)
    ranges = zip(names, np.nanmin(values, axis=0).tolist(), np.nanmax(values, axis=0).tolist(), strict=True)
    unscaled = Preparation(
        tuple(Feature(name, floor=log_floors.get(name), lowest=low, highest=high) for name, low, high in ranges)
    )
    sample = values[km.sample_rows(len(values), max(FEWEST_ROWS, min(MOST_ROWS, MOST_VALUES // values.shape[1])))]
    gaps = np.isnan(sample)
    # The first fit is to the fullest rows, since rows that are filled with the mean would make kinds of their own.
    fullest = gaps.sum(axis=1) <= np.quantile(gaps.sum(axis=1), 0.25)
    filling = _fitted(np.where(gaps, np.nanmean(values, axis=0), sample)[fullest], unscaled)
    for _ in range(ROUNDS):
        filling = _fitted(filling.estimated(sample), unscaled)
    return filling


def _fitted(values: Floats, unscaled: Preparation) -> Filling:
    """The kinds are clusters, and their shape comes from probabilistic PCA (Tipping and Bishop 1999)."""
    standard = unscaled.standardizing(values)
    points = standard.points(values)
    k = count_distinct(points, max(1, min(MOST_KINDS, len(points) // ROWS_PER_KIND)))
    run = km.fit(points, k, starts=2).best
    _, lengths, axes = np.linalg.svd(points - run.centers[run.labels], full_matrices=False)
    variances = lengths**2 / max(1, len(points) - k)
    rank = max(1, min(MOST_COMPONENTS, len(variances) - 1))
    noise = max(LEAST_NOISE, float(variances[rank:].sum()) / (points.shape[1] - rank))
    is_kept = run.sizes >= min(SMALLEST_KIND, run.sizes.max())
    return Filling(
        Preparation(tuple(replace(each, scale=each.scale * noise**0.5) for each in standard.features)),
        run.centers[is_kept] / noise**0.5,
        run.sizes[is_kept] / run.sizes[is_kept].sum(),
        axes[:rank].T * np.sqrt(np.maximum(variances[:rank] / noise - 1, 0)),
    )
