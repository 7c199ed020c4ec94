"""Which k is most useful? Unlike the verdict, this always has an answer."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from kmeans_core.choosing.elbow import find_elbow
from kmeans_core.choosing.grouping import Grouping
from kmeans_core.support.arrays import Floats

MUCH_WORSE = 0.15  # in mean silhouette


class Basis(StrEnum):
    """What had the last word on the suggested k."""

    SILHOUETTE = auto()
    BEND = auto()  # the elbow and the knee of the WCSS curve both lie past the silhouette's pick
    GROUPS = auto()  # it is the number of groups that the verdict found
    SIGNS = auto()  # the curves ask for more, and the signs of groups end here


@dataclass(frozen=True)
class Suggestion:
    k: int
    basis: Basis
    level: tuple[int, ...]  # each k whose silhouette is within one standard error of the highest


def suggest(wcss: Floats, silhouettes: Floats, errors: Floats, found: Grouping) -> Suggestion:
    """The smallest k with about the highest silhouette, raised as far as the knee and the elbow of `wcss` both go.

    Groups that k-means finds stay apart unless in doubt, and are cut further only as far as there are signs of more.
    """
    wcss, widths = wcss[~np.isnan(wcss)], np.nan_to_num(silhouettes, nan=-np.inf)
    error = np.nan_to_num(errors[widths.argmax()])
    level = tuple(k for k, width in enumerate(widths.tolist(), 1) if k > 1 and width >= widths.max() - error)
    k, basis = min(level, default=2), Basis.SILHOUETTE
    bend = min(_knee(wcss), find_elbow(wcss)[0] or 2)
    if k < bend <= len(widths) and not (k == found.count and widths[bend - 1] < widths[k - 1] - MUCH_WORSE):
        k, basis = bend, Basis.BEND
    if found.count > 1 and found.k_means_agrees:
        held = min(max(k, found.fewest), found.hinted)
        k, basis = held, Basis.GROUPS if found.fewest <= held <= found.count else Basis.SIGNS if held < k else basis
    return Suggestion(k, basis, level)


def _knee(wcss: Floats) -> int:
    """The k at which the curve lies farthest below the straight line between its ends."""
    return int((np.linspace(wcss[0], wcss[-1], len(wcss)) - wcss).argmax()) + 1
