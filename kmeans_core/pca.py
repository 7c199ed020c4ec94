"""Principal components: the directions in which the points spread the most."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.support.arrays import Floats
from kmeans_core.support.validation import as_points

FLAT = 1e-10  # an axis this short beside the longest holds only rounding


@dataclass(frozen=True, eq=False)
class Components:
    mean: Floats  # (d,)
    axes: Floats  # (2, d), of unit length; with one column, the second is zero
    shares: Floats  # (2,), of the total variance

    def project(self, positions: ArrayLike) -> Floats:
        """Return points or centers (m, d) projected on the two components, as (m, 2)."""
        positions = as_points(positions, "positions")
        if positions.shape[1] != len(self.mean):
            raise ValueError(f"positions have {positions.shape[1]} columns but the points had {len(self.mean)}")
        flat: Floats = (positions - self.mean) @ self.axes.T
        return flat


def principal_components(points: ArrayLike) -> Components:
    """Return the two directions in which points (n, d) vary most, each with its largest weight positive.

    >>> principal_components([[-2, 0, 5], [2, 0, 5], [0, -1, 5], [0, 1, 5]]).shares.round(2).tolist()
    [0.8, 0.2]
    """
    cloud = Cloud(as_points(points))
    centered = cloud.columns - cloud.mean[:, None]
    is_wide = cloud.d > max(centered.shape[1], 2)
    variances, directions = np.linalg.eigh(centered.T @ centered if is_wide else centered @ centered.T)
    if is_wide:  # the smaller matrix has the same variances, and its directions say how to mix the rows
        directions = np.linalg.qr(centered @ directions[:, :-3:-1])[0][:, ::-1]
    count = min(2, len(variances))
    axes, shares = np.zeros((2, cloud.d)), np.zeros(2)
    axes[:count] = directions.T[::-1][:count]
    if variances[-1] > 0:
        shares[:count] = np.maximum(variances[::-1][:count], 0) / variances.sum()
    # Rounded, because two standardized columns always weigh the same, and noise must not flip the picture.
    largest = np.abs(axes).round(6).argmax(axis=1)
    axes[axes[[0, 1], largest] < 0] *= -1
    return Components(cloud.to_original(cloud.mean), axes, shares)


def principal_axes(points: Floats) -> Floats:
    """Return the points on their principal axes: centered, of about unit size, and without axes of zero variance."""
    working = Cloud(points).points
    centered = working - working.mean(axis=0)
    _, lengths, axes = np.linalg.svd(centered, full_matrices=False)
    axes = axes[: max(1, int((lengths > FLAT * lengths[0]).sum()))]
    # Summed column by column, so that equal points stay equal.
    turned: Floats = np.einsum("ij,kj->ik", centered, axes)
    return turned
