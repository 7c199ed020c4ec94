"""Whether columns, or some rows, have anything to do with the rest of a table. Each test gives a p-value."""

import math

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask

OWN_BINS, BINS = 7, 4  # a column of up to seven values has a bin for each
FULL_WEIGHT = 300  # rows; more would let a relation count that is too weak to matter
APART = 0.6  # of Kuiper's statistic, which is 1 for rows that have a stretch of the column to themselves


def chances_of_relations(values: Floats) -> Floats:
    """For each two columns of `values` (n, d), the chance that unrelated ones would go together as well (d, d).

    It takes the better of two tests: chi-square (in its G form), which sees any pattern, and one for a trend.
    """
    bins = np.column_stack([_binned(column) for column in values.T])
    sizes = np.maximum(bins.max(axis=0) + 1, 1)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    in_bin = (bins[:, owners] == np.concatenate([np.arange(size) for size in sizes])).astype(np.float32)
    of_column = (owners[:, None] == np.arange(len(sizes))).astype(np.float64)
    counts = (in_bin.T @ in_bin).astype(np.float64)
    margins = counts @ of_column
    rows = np.maximum(of_column.T @ margins, 1)
    expected = margins[:, owners] * margins[:, owners].T / rows[np.ix_(owners, owners)]
    g = 2 * of_column.T @ (counts * np.log(np.maximum(counts, 1) / np.where(counts > 0, expected, 1))) @ of_column
    freedom, weight = np.maximum(np.outer(sizes - 1, sizes - 1), 1), np.minimum(1, FULL_WEIGHT / rows)
    g = np.maximum(g, 0) / (1 + np.outer(sizes + 1, sizes + 1) / (6 * rows))  # Williams's correction for few rows
    spread = 2 / (9 * freedom)
    pattern = (np.cbrt(1 + (g / freedom - 1) * weight) - 1 + spread) / np.sqrt(spread)  # Wilson and Hilferty's z

    present = bins >= 0
    ranks = np.where(present, bins - (bins * present).sum(axis=0) / np.maximum(present.sum(axis=0), 1), 0)
    squares = (ranks**2).T @ present
    correlations = (ranks.T @ ranks / np.sqrt(np.maximum(squares * squares.T, 1e-300))).clip(-0.999, 0.999)
    trend = np.abs(np.arctanh(correlations)) * np.sqrt(np.maximum(rows * weight - 3, 0))

    tail = np.vectorize(lambda z: math.erfc(z / math.sqrt(2)) / 2)
    chances: Floats = np.minimum(1, 2 * np.minimum(tail(pattern), 2 * tail(trend)))
    np.fill_diagonal(chances, 1)
    return chances


def stand_apart(rows: Mask, others: list[Floats]) -> bool:
    """Whether these rows differ clearly from the rest in any of the other columns."""
    return any(_chance_of_standing_apart(rows, column) * len(others) < 0.01 for column in others)


def _chance_of_standing_apart(rows: Mask, column: Floats) -> float:
    """By Kuiper's test, which also sees rows that gather in the middle. It is 1 if they differ only a little."""
    own, rest = (np.sort(column[some & ~np.isnan(column)]) for some in (rows, ~rows))
    if not (len(own) and len(rest)):
        return 1.0
    ahead, behind = (
        own.searchsorted(own, side) / len(own) - rest.searchsorted(own, side) / len(rest) for side in ("right", "left")
    )
    distance, root = max(ahead.max(), 0) - min(behind.min(), 0), (1 / len(own) + 1 / len(rest)) ** -0.5
    square = (distance * (root + 0.155 + 0.24 / root)) ** 2
    return 2 * (4 * square - 1) * math.exp(-2 * square) if distance >= APART else 1.0


def _binned(column: Floats) -> Indices:
    """Each value's bin, from 0; −1 for a gap."""
    present = column[~np.isnan(column)]
    ends = np.unique(present)
    if len(ends) > OWN_BINS:
        ends = np.unique(np.quantile(present, np.arange(1, BINS + 1) / BINS, method="lower"))
    return np.where(np.isnan(column), -1, ends.searchsorted(column))
