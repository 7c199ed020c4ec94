"""Points in the plane, sorted once into rectangular tiles that each hold the same number."""

import math

import numpy as np

from kmeans_core._fast.expansion import Expansion
from kmeans_core.support.arrays import Floats, Indices


class Tiling:
    """Vertical strips, each cut into tiles. The last tile is padded with copies of one point."""

    def __init__(self, columns: Floats, middle: Floats, rough: Expansion) -> None:
        (x, y), n = columns, columns.shape[1]
        size = max(2, math.isqrt(n) // 10)  # balances the work on corners against that on borders
        in_strip = size * math.isqrt(n // size + 1)
        strips = np.pad(x.argsort(), (0, -n % in_strip), mode="edge").reshape(-1, in_strip)
        sides = x[strips[:, [0, -1]].T]
        strips = np.take_along_axis(strips, y[strips].argsort(axis=1), axis=1)
        cuts = y[np.column_stack([strips[:, ::size], strips[:, -1]])]
        corners = np.array(np.broadcast_arrays(sides[:, :, None], cuts))

        self.shape = corners.shape[1:]  # (left or right, strip, cut)
        self.corners = Expansion(corners.reshape(2, -1), middle, np.float32)
        self.rows: Indices = strips.reshape(-1, size)  # (tile, point)
        self.terms = rough.terms.take(self.rows, axis=1)
