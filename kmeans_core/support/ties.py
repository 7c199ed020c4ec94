"""`argmin` and `argmax` that give the same answer on every machine."""

from kmeans_core.support.arrays import Floats, Indices

TIE = 1e-12  # squared distances this close, relatively, are equal: rounding must not decide a tie


def first_least(values: Floats, axis: int = -1) -> Indices:
    """Return the index of the least of some non-negative values. Ties go to the lowest index."""
    where: Indices = (values <= values.min(axis=axis, keepdims=True) * (1 + TIE)).argmax(axis=axis)
    return where


def first_greatest(values: Floats) -> Indices:
    """Return the index of the greatest non-negative value along the last axis. Ties go to the lowest index."""
    where: Indices = (values >= values.max(axis=-1, keepdims=True) * (1 - TIE)).argmax(axis=-1)
    return where
