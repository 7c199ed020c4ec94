"""What near neighbors say: which points are isolated, and whether the points lie along thin strands."""

import numpy as np

from kmeans_core.sampling import sample_rows
from kmeans_core.support.arrays import Floats, Mask

NEIGHBORS = 3
STRAY_SHARE = 0.06  # of the points, set aside in case they are outliers
BLOCK = 128  # rows of distances held at a time
PATCH, PATCHES = 8, 200  # a patch is an eighth of the points, and at least eight; how many are looked at
FEWEST_FOR_STRANDS = 40
THIN_PATCH = 0.53  # its width beside its length


def most_isolated(points: Floats) -> Mask:
    """Which (n,) of some centered points (n, d) of about unit size are the 6% farthest from their third neighbor.

    >>> np.flatnonzero(most_isolated(np.append(np.linspace(-0.2, 0, 19), 1)[:, None])).tolist()
    [19]
    """
    lengths = (points**2).sum(axis=1)
    reach = lengths.copy()
    for top in range(0, len(points), BLOCK):
        squares = -2 * points[top : top + BLOCK] @ points.T
        squares += lengths
        rows = np.arange(len(squares))
        for _ in range(NEIGHBORS):  # the point itself goes first
            squares[rows, squares.argmin(axis=1)] = np.inf
        reach[top + rows] += squares.min(axis=1)
    reach = np.maximum(reach, 1e-14)
    isolated: Mask = reach > np.quantile(reach, 1 - STRAY_SHARE, method="higher")
    return isolated


def lie_in_strands(points: Floats, seed: int = 0) -> bool:
    """Whether, on the first two of their principal axes (n, d), most points have a long and thin patch around them.

    Both axes are given the same spread first, so that one stretched cloud does not count.

    >>> turns = np.linspace(0, 2 * np.pi, 100)
    >>> lie_in_strands(np.column_stack([np.cos(turns), np.sin(turns)]))
    True
    """
    plane = points[sample_rows(len(points), PATCHES, seed), :2]
    if len(plane) < FEWEST_FOR_STRANDS or (np.ptp(plane, axis=0) > 0).sum() < 2:
        return False
    plane = plane / plane.std(axis=0)
    size = max(PATCH, len(plane) // PATCH)
    patches = plane[((plane[:, None] - plane) ** 2).sum(axis=2).argsort(axis=1, kind="stable")[:, :size]]
    patches -= patches.mean(axis=1, keepdims=True)
    narrow, wide = np.linalg.eigvalsh(patches.transpose(0, 2, 1) @ patches).T
    return bool((narrow < THIN_PATCH**2 * wide - 1e-14).mean() > 0.5)
