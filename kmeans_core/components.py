"""The flat view that shows the most of many columns: the first two principal components."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_core.cloud import Cloud
from kmeans_core.validation import as_points


@dataclass(frozen=True, eq=False)
class Components:
    mean: Floats  # (d,)
    axes: Floats  # (2, d), of unit length; with one column, the second is zero
    shares: Floats  # (2,), of the total variance

    def project(self, positions: ArrayLike) -> Floats:
        """Points or centers (m, d), as (m, 2)."""
        positions = as_points(positions, "positions")
        if positions.shape[1] != len(self.mean):
            raise ValueError(f"positions have {positions.shape[1]} columns but the points had {len(self.mean)}")
        flat: Floats = (positions - self.mean) @ self.axes.T
        return flat


def principal_components(points: ArrayLike) -> Components:
    """The two directions of greatest variance. Each points the way that makes its largest weight positive."""
    cloud = Cloud(as_points(points))
    centered = cloud.columns - cloud.mean[:, None]
    variances, directions = np.linalg.eigh(centered @ centered.T)
    count = min(2, cloud.d)
    axes, shares = np.zeros((2, cloud.d)), np.zeros(2)
    axes[:count] = directions.T[::-1][:count]
    if variances[-1] > 0:
        shares[:count] = np.maximum(variances[::-1][:count], 0) / variances.sum()
    # Rounded, because two standardized columns always weigh the same, and noise must not flip the picture.
    largest = np.abs(axes).round(6).argmax(axis=1)
    axes[axes[[0, 1], largest] < 0] *= -1
    return Components(cloud.to_original(cloud.mean), axes, shares)
