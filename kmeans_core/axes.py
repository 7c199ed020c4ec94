"""Turning points onto their principal axes."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.cloud import Cloud

FLAT = 1e-10  # an axis this short beside the longest holds only rounding


def principal_axes(points: Floats) -> Floats:
    """The same shape, centered, of about unit size, and without the directions in which it does not extend."""
    working = Cloud(points).points
    centered = working - working.mean(axis=0)
    _, lengths, axes = np.linalg.svd(centered, full_matrices=False)
    axes = axes[: max(1, int((lengths > FLAT * lengths[0]).sum()))]
    # Summed column by column, so that equal points stay equal.
    turned: Floats = np.einsum("ij,kj->ik", centered, axes)
    return turned
