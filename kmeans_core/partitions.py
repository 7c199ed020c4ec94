"""Comparing two ways of dividing the same points, whatever the clusters are called."""

import hashlib

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.support.arrays import Indices, Labels


def partition_key(labels: Indices | Labels) -> bytes:
    """Return a short key that two labelings share exactly when they make the same clusters."""
    first_rows = np.full(int(labels.max()) + 1, len(labels))
    np.minimum.at(first_rows, labels, np.arange(len(labels)))
    renumbered = first_rows.argsort().argsort().astype(np.min_scalar_type(len(np.unique(first_rows))))
    return hashlib.sha256(renumbered[labels].tobytes()).digest()


def adjusted_rand(labels: ArrayLike, others: ArrayLike) -> float:
    """Return how well two labelings (n,) agree: 1 for the same partition, about 0 by chance (Hubert & Arabie 1985).

    >>> adjusted_rand([0, 0, 1, 1], ["b", "b", "a", "a"])
    1.0
    """
    labels, others = np.asarray(labels), np.asarray(others)
    if labels.ndim != 1 or labels.shape != others.shape or not len(labels):
        raise ValueError(f"two labelings of the same points are needed, not shapes {labels.shape} and {others.shape}")
    first, second = (np.unique(side, return_inverse=True)[1].astype(np.int64) for side in (labels, others))
    both, in_first, in_second = (_pairs_together(side) for side in (first * len(first) + second, first, second))
    pairs = len(first) * (len(first) - 1) // 2
    ceiling = pairs * (in_first + in_second) - 2 * in_first * in_second
    return 2 * (pairs * both - in_first * in_second) / ceiling if ceiling else 1.0


def _pairs_together(labels: ArrayLike) -> int:
    sizes = np.unique(labels, return_counts=True)[1].astype(np.int64)
    return int((sizes * (sizes - 1) // 2).sum())
