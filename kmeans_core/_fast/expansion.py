"""Many squared distances as one matrix product: |x − c|² = |x|² − 2 x·c + |c|².

That is fast, but the terms cancel, so its users must allow for the rounding and fall back on plain differences.
"""

import copy

import numpy as np

from kmeans_core.support.arrays import Floats, Rough
from kmeans_core.support.lazy import cached_property


class Expansion:
    """`factors(centers) @ terms` is |x − c|², with x and c measured from `middle`.

    Whatever the center, the error is at most `rounding` · (|x − c|² + 3|x|²), because |c| ≤ |x| + |x − c|.
    """

    def __init__(self, columns: Floats, middle: Floats, dtype: type[np.floating]) -> None:
        d, n = columns.shape
        self._middle = middle[:, None]
        self.rounding: float = 2.25 * (d + 3) * float(np.finfo(dtype).eps)
        self.terms: Rough = np.empty((d + 2, n), dtype)
        offsets, lengths = self.terms[:d], self.terms[d]
        np.subtract(columns, self._middle, out=offsets)
        np.einsum("dn,dn->n", offsets, offsets, out=lengths)
        lengths += np.finfo(dtype).tiny / self.rounding  # larger than any error from underflow
        self.terms[-1] = 1

    def weighted(self, weights: Floats | None) -> "Expansion":
        """Return a copy in which each point's distances are multiplied by its weight."""
        if weights is None:
            return self
        scaled = copy.copy(self)
        scaled.terms = (self.terms * weights).astype(self.terms.dtype, copy=False)
        scaled.total = float(scaled.terms[-2].sum())
        return scaled

    @cached_property
    def total(self) -> float:
        """The sum of all |x|²."""
        return float(self.terms[-2].sum())

    def factors(self, coordinates: Floats, lift: int = 0) -> Rough:
        """Return a row for each center in `coordinates` (d, a, b). The product then gains `lift` × |x|²."""
        d = len(coordinates)
        offsets = np.subtract(coordinates, self._middle[:, None], order="C").reshape(d, -1)
        factors = np.empty((d + 2, offsets.shape[1]), self.terms.dtype)
        factors[:d] = -2 * offsets
        factors[d] = 1 + lift
        factors[-1] = np.add.reduce(np.square(offsets, out=offsets))
        return factors.T
