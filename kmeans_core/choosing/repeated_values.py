"""Equal values look like perfectly tight groups. Undo the two usual causes: rounding, and repeated rows."""

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.randomness import JITTER_STREAM, uniform

FEW_SPOTS = 12  # up to this many distinct points may each be a group


def without_copies(points: Floats) -> Floats:
    """Thin out rows if most of them are repeated although their columns have room for far more distinct ones.

    >>> without_copies(np.arange(20.0).repeat(3)[:, None] ** 3).shape
    (20, 1)
    """
    distinct, counts = np.unique(points, axis=0, return_counts=True)
    usual = int(np.median(counts))
    if usual == 1 or len(distinct) <= FEW_SPOTS:
        return points
    room = sum(np.log1p(gaps.sum() / gaps.min()) for gaps in _gaps(points) if len(gaps))
    return distinct.repeat(-(-counts // usual), axis=0) if room > np.log(10 * len(points)) else points


def unrounded(points: Floats, seed: int) -> Floats:
    """Spread the values of each column that moves in steps, such as a rating, evenly over their step.

    Otherwise every level would be a group. A column of two values really does divide the points, so it stays as it is,
    unless there are so many such columns that every combination would be a group. The shape (n, d) is kept.

    >>> ratings = np.array([[1.0], [2], [2], [3]])
    >>> spread = unrounded(ratings, seed=0)
    >>> len(np.unique(spread)), np.array_equal(spread.round(), ratings)
    (4, True)
    """
    gaps = _gaps(points)
    yes_or_no = sum(len(gap) == 1 for gap in gaps) > 2
    steps = [
        gap.min() if len(gap) and ((gap < 1.01 * gap.min()).sum() > 1 or (len(gap) == 1 and yes_or_no)) else 0.0
        for gap in gaps
    ]
    spread: Floats = points + steps * (uniform(seed, JITTER_STREAM, points.size).reshape(points.shape) - 0.5)
    return spread


def _gaps(points: Floats) -> list[Floats]:
    """For each column, the distances from each of its values to the next."""
    return [np.diff(np.unique(column)) for column in points.T]
