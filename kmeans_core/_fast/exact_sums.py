"""The size and the coordinate sums of every cluster, with no rounding at all.

Each coordinate is cut into a few pieces with so few digits that any sum of like pieces is exact. The order of adding
then cannot matter: a matrix product may do it, and taking a point out of one sum and into another leaves no drift.
"""

from functools import reduce

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Labels, blocks, stretches

PRODUCT_FROM = 700  # pieces that change cluster in each start; for fewer, a call for each start costs too much
PRODUCT_UP_TO = 32  # clusters; the product's work grows with their number


class Sums:
    """Computes totals (width, starts, k): each cluster's size, then the sums of each piece of each column."""

    def __init__(self, columns: Floats, n: int, weights: Floats | None) -> None:
        self._weights = weights  # whole numbers, so that a piece times its weight is exact too
        self._columns = columns  # all between −1 and 1
        self._d, self._n = len(columns), n  # n points in each set
        bits, cuts = 52 - (n if weights is None else int(weights.sum())).bit_length(), 0
        for part in blocks(columns.shape[1], self._d):
            while (cuts + 2) * bits < 1024 and not _whole(columns[:, part] * 2.0 ** ((cuts + 1) * bits)):
                cuts += 1
        # Adding one of these and taking it away again rounds off the digits below a cut.
        self._rounders = [1.5 * 2.0 ** (52 - cut * bits) for cut in range(1, cuts + 1)]
        self._width = 1 + (cuts + 1) * self._d

    def count(self, labels: Labels, k: int, set_indices: Indices) -> Floats:
        """Return the totals over all points. The sorted `set_indices` say which set each start runs on."""
        totals = np.zeros((self._width, len(labels), k))
        for set_index, own in stretches(set_indices):
            self._add(totals[:, own], set_index * self._n, labels[own])
        return totals

    def update(self, totals: Floats, previous: Labels, labels: Labels, set_indices: Indices) -> Floats:
        """Return the totals for `labels`, by changing those for `previous` in place."""
        width, starts, k = totals.shape
        (changes,) = (labels != previous).ravel().nonzero()
        by_product = len(changes) * width > starts * PRODUCT_FROM and k <= PRODUCT_UP_TO
        count_cost = k * (width + 10)  # for each label
        change_cost = count_cost + 10 * width if by_product else 100 * width
        if len(changes) * change_cost > labels.size * count_cost:
            return self.count(labels, k, set_indices)
        totals, move = np.ascontiguousarray(totals), _move_by_product if by_product else _move_each
        for part in blocks(len(changes), max(width, k) if by_product else 2 * width):
            places = changes[part]
            start = places // self._n
            pieces = self._terms(places + (set_indices[start] - start) * self._n)
            move(totals, pieces, start, previous.take(places), labels.take(places))
        return totals

    def means(self, totals: Floats) -> Floats:
        """Return each cluster's mean (starts, k, d), or zeros if it is empty. Equal points give exactly that point."""
        shares = (totals[1:] / np.maximum(totals[0], 1)).reshape(-1, self._d, *totals.shape[1:])
        means: Floats = reduce(np.add, shares)
        return means.transpose(1, 2, 0)

    def pieces(self) -> Floats:
        """Return each point as the pieces (n, pieces, d) that add up to it."""
        return self._terms(slice(None))[1:].T.reshape(self._n, -1, self._d)

    def _add(self, totals: Floats, first: int, labels: Labels) -> None:
        width, starts, k = totals.shape
        clusters = np.arange(k, dtype=labels.dtype)[:, None, None]
        for part in blocks(self._n, max(starts * k, width), least=1000):
            pieces = self._terms(slice(first + part.start, first + part.stop)).T
            for some in blocks(starts, k * len(pieces)):
                members = (labels[some, part] == clusters).astype(np.float64)
                totals[:, some] += (members.reshape(-1, len(pieces)) @ pieces).reshape(k, -1, width).T

    def _terms(self, rows: slice | Indices) -> Floats:
        """Return what these points add to the totals, with shape (width, rows)."""
        columns = self._columns[:, rows] if isinstance(rows, slice) else self._columns.take(rows, axis=1)
        pieces = np.empty((self._width, columns.shape[1]))
        pieces[0] = 1
        if not self._rounders:
            pieces[1:] = columns
        for cut, rounder in enumerate(self._rounders):
            piece = np.add(columns, rounder, out=pieces[1 + cut * self._d : 1 + (cut + 1) * self._d])
            piece -= rounder
            columns = np.subtract(columns, piece, out=pieces[-self._d :])
        if self._weights is not None:
            pieces *= self._weights[rows]
        return pieces


def _move_each(totals: Floats, pieces: Floats, starts: Indices, old: Labels, new: Labels) -> None:
    """Take each column of `pieces` out of its start's `old` cluster, and add it to the `new` one."""
    slots = starts * totals.shape[2] + np.arange(0, totals.size, totals[0].size)[:, None]
    np.subtract.at(totals.ravel(), (slots + old).ravel(), pieces.ravel())
    np.add.at(totals.ravel(), (slots + new).ravel(), pieces.ravel())


def _move_by_product(totals: Floats, pieces: Floats, starts: Indices, old: Labels, new: Labels) -> None:
    """Do the same by one matrix product for each of the sorted `starts`."""
    clusters = np.arange(totals.shape[2], dtype=new.dtype)[:, None]
    signs = np.subtract(new == clusters, old == clusters, dtype=np.int8).astype(np.float64)
    for start, own in stretches(starts):
        totals[:, start] += pieces[:, own] @ signs[:, own].T


def _whole(values: Floats) -> bool:
    return bool((np.rint(values) == values).all())
