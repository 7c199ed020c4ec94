"""Checks of the public functions' arguments. Each failure is a ValueError that names its cause."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.support.arrays import Floats

LARGEST_VALUE = 1e150  # beyond this, sums of squared distances overflow
MOST_PAIRED = 10_000  # points; their pairs then take about a second, and DBSCAN 100 MB
MOST_WEIGHT = 10**12  # leaves exact sums a few digits to work with


def as_points(values: ArrayLike, name: str = "points") -> Floats:
    """Return `values` as a finite (n, d) float array. A flat list is n points on a line."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} are ragged: every row needs the same number of values") from None
    if array.dtype.kind == "c":
        raise ValueError(f"{name} must be real numbers, not complex ones")
    if values is not array and np.ma.is_masked(values):  # a plain array need not wait for np.ma to load
        raise ValueError(f"{name} have missing (masked) values")
    try:
        points = array.astype(np.float64, order="C", copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be numbers: {error}") from None
    if points.size == 0:
        raise ValueError(f"{name} are empty: at least one row and one column are needed")
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2:
        raise ValueError(f"{name} must be a table of shape (n, d), not {points.shape}")
    if not -LARGEST_VALUE <= points.min() <= points.max() <= LARGEST_VALUE:
        row, column = np.argwhere(~(np.abs(points) <= LARGEST_VALUE))[0]
        value = points[row, column]
        cause = "NaN (a missing value)" if np.isnan(value) else "an infinite value"
        if np.isfinite(value):
            cause = f"a value too large to square ({value:g})"
        raise ValueError(f"{name} hold {cause} in row {row}, column {column}")
    return points


def as_few_points(values: ArrayLike, method: str) -> Floats:
    """Return `as_points(values)`, or refuse more points than a method that compares every pair can take."""
    points = as_points(values)
    if len(points) > MOST_PAIRED:
        raise ValueError(f"{method} takes at most {MOST_PAIRED:,} points, not {len(points):,}: use a sample of them")
    return points


def as_centers(points: Floats, values: ArrayLike) -> Floats:
    """Return `values` as (k, d) positions among the points."""
    centers = as_points(values, "centers")
    if centers.shape[1] != points.shape[1]:
        raise ValueError(f"centers have {centers.shape[1]} columns but points have {points.shape[1]}")
    return centers


def as_weights(points: Floats, values: ArrayLike | None) -> Floats | None:
    """Return `values` as the number of times that each point counts."""
    if values is None:
        return None
    weights = as_points(values, "weights")
    if weights.shape != (len(points), 1):
        raise ValueError(f"weights must hold one number for each of the {len(points)} points, not {np.shape(values)}")
    if weights.min() < 1 or (weights % 1).any() or weights.sum() > MOST_WEIGHT:
        raise ValueError(f"weights must be whole numbers of at least 1 that add up to at most {MOST_WEIGHT:,}")
    return weights[:, 0]


def as_whole(value: object, name: str, least: int = 1) -> int:
    """Return `value` as an int of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def as_labels(points: Floats, labels: ArrayLike) -> np.ndarray:
    labels = np.asarray(labels)
    if labels.shape != (len(points),):
        raise ValueError(f"labels must hold one value for each of the {len(points)} points, not shape {labels.shape}")
    if (labels != labels).any():
        raise ValueError("labels hold NaN (a missing value)")
    return labels


def as_k(points: Floats, value: object, name: str = "k") -> int:
    """Return `value` as a number of clusters that these points can fill."""
    k = as_whole(value, name)
    distinct = count_distinct(points, up_to=k)
    if distinct < k:
        found = "is only 1 distinct point" if distinct == 1 else f"are only {distinct} distinct points"
        raise ValueError(f"{name} = {k} is impossible: there {found}")
    return k


def count_distinct(points: Floats, up_to: int) -> int:
    """Count the distinct points, and stop looking at `up_to`."""
    seen: set[bytes] = set()
    start, size = 0, 2 * up_to
    while len(seen) < up_to and start < len(points):
        seen.update(row_keys(points[start : start + size]))
        start, size = start + size, min(2 * size, 1 << 16)
    return min(len(seen), up_to)


def row_keys(points: Floats) -> list[bytes]:
    """Return one hashable key for each point; equal points get equal keys."""
    rows = np.ascontiguousarray(points + 0.0)  # adding zero turns -0.0 into 0.0
    keys: list[bytes] = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist()
    return keys
