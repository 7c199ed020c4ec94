"""The size and the coordinate sums of every cluster, with no rounding at all.

Each coordinate is cut into a few pieces with so few digits that any sum of like pieces is exact. The order of adding
then cannot matter: a matrix product may do it, and taking a point out of one sum and into another leaves no drift.
"""

from functools import reduce

import numpy as np

from kmeans_core.arrays import CACHE, Floats, Labels, Mask, blocks


class Sums:
    """Makes totals (width, starts, k): for each cluster its size, then the sums of each piece of each column."""

    def __init__(self, columns: Floats) -> None:
        self._columns = columns  # all between −1 and 1
        self._d, self._n = columns.shape
        bits, cuts = 52 - self._n.bit_length(), 1
        for part in blocks(self._n, self._d):
            while (cuts + 2) * bits < 1024 and not _whole(columns[:, part] * 2.0 ** ((cuts + 1) * bits)):
                cuts += 1
        # Adding one of these and taking it away again rounds off the digits below a cut.
        self._rounders = [1.5 * 2.0 ** (52 - cut * bits) for cut in range(1, cuts + 1)]
        self._width = 1 + (cuts + 1) * self._d

    def count(self, labels: Labels, k: int) -> Floats:
        """Add up every point."""
        totals = np.zeros((self._width, len(labels), k))
        clusters = np.arange(k, dtype=labels.dtype)[:, None, None]
        for part in blocks(self._n, max(len(labels) * k, self._width), least=1000):
            pieces = self._pieces(self._columns[:, part]).T
            for some in blocks(len(labels), k * len(pieces)):
                members = (labels[some, part] == clusters).astype(np.float64)
                totals[:, some] += (members.reshape(-1, len(pieces)) @ pieces).reshape(k, -1, self._width).T
        return totals

    def update(self, totals: Floats, changed: Mask, previous: Labels, labels: Labels) -> Floats:
        """The totals for `labels`, given those for `previous`, which are used up."""
        width, starts, k = totals.shape
        (changes,) = changed.ravel().nonzero()
        if len(changes) * width * 100 > labels.size * k * (width + 10):  # so many that counting afresh is quicker
            return self.count(labels, k)
        flat, layers = totals.ravel(), np.arange(0, totals.size, starts * k)[:, None]
        for part in blocks(len(changes), width, CACHE // 2):
            places = changes[part]
            start = places // self._n
            pieces = self._pieces(self._columns.take(places - start * self._n, axis=1)).ravel()
            np.subtract.at(flat, (start * k + previous.take(places) + layers).ravel(), pieces)
            np.add.at(flat, (start * k + labels.take(places) + layers).ravel(), pieces)
        return flat.reshape(totals.shape)

    def means(self, totals: Floats) -> Floats:
        """Each cluster's mean (starts, k, d), or zeros if it is empty. That of equal points is exactly that point."""
        shares = (totals[1:] / np.maximum(totals[0], 1)).reshape(-1, self._d, *totals.shape[1:])
        means: Floats = reduce(np.add, shares)
        return means.transpose(1, 2, 0)

    def _pieces(self, columns: Floats) -> Floats:
        pieces = np.empty((self._width, columns.shape[1]))
        pieces[0] = 1
        for cut, rounder in enumerate(self._rounders):
            piece = np.add(columns, rounder, out=pieces[1 + cut * self._d : 1 + (cut + 1) * self._d])
            piece -= rounder
            columns = np.subtract(columns, piece, out=pieces[-self._d :])
        return pieces


def _whole(values: Floats) -> bool:
    return bool((np.rint(values) == values).all())
