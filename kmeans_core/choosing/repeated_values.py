"""Equal values look like perfectly tight groups. Undo the usual causes: rounding, floors and repeated rows."""

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.randomness import JITTER_STREAM, uniform

FEW_SPOTS = 12  # up to this many distinct points may each be a group
LEAST_PILE, FEWEST_BESIDE_PILE = 0.03, 20  # the share of the points on a floor, and the distinct values above it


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


def has_coarse_steps(points: Floats) -> bool:
    """Whether some column has only a few values, as a rating does."""
    return any(0 < len(gaps) < FEW_SPOTS for gaps in _gaps(points))


def unpiled(points: Floats, seed: int) -> Floats:
    """Spread the points that lie on a column's floor or cap, such as zero spending, into the tail that it cut off.

    Otherwise the pile would be a group. One that has an empty stretch beside it really is, and stays.

    >>> amounts = np.maximum(np.linspace(-1, 3, 100), 0)[:, None]
    >>> len(np.unique(unpiled(amounts, seed=0)))
    100
    """
    draws = uniform(seed, JITTER_STREAM + 1, points.size).reshape(points.shape)
    return np.column_stack([-_with_tail(-_with_tail(*each), each[1]) for each in zip(points.T, draws.T, strict=True)])


def _with_tail(column: Floats, draws: Floats) -> Floats:
    """The column with its least value spread into a logistic tail that fits the values above it."""
    is_piled = column == column.min()
    share, rest = is_piled.mean(), np.sort(column[~is_piled])
    if share < LEAST_PILE or is_piled.sum() < 3 or len(np.unique(rest)) < FEWEST_BESIDE_PILE:
        return column
    if rest[0] - column.min() > rest[len(rest) // 4] - rest[0] or 3 * (rest == rest[0]).mean() > share:
        return column
    width = (rest[len(rest) // 2] - rest[0]) / (_logit((1 + share) / 2) - _logit(share))
    return np.where(is_piled, column + width * (_logit(share * (0.02 + 0.98 * draws)) - _logit(share)), column)


def _logit(shares: Floats) -> Floats:
    return np.log(shares / (1 - shares))


def _gaps(points: Floats) -> list[Floats]:
    """For each column, the distances from each of its values to the next."""
    return [np.diff(np.unique(column)) for column in points.T]
