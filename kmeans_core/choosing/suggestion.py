"""Which k is most useful? Unlike the verdict, this always has an answer."""

import numpy as np

from kmeans_core.choosing.elbow import find_elbow
from kmeans_core.choosing.grouping import Grouping
from kmeans_core.support.arrays import Floats


def suggest(wcss: Floats, silhouette: int | None, found: Grouping) -> int:
    """The silhouette's pick, raised as far as both the knee and the elbow of `wcss` (k_max,) go. The least is 2.

    Groups that k-means finds stay apart unless in doubt, and are cut further only as far as there are signs of more.

    >>> wcss = np.array([100, 55, 20, 16, 13, 11])
    >>> suggest(wcss, silhouette=2, found=Grouping(count=1))
    3
    >>> suggest(wcss, silhouette=2, found=Grouping(count=2, hinted=2))
    2
    """
    wcss = wcss[~np.isnan(wcss)]
    k = max(silhouette or 2, min(_knee(wcss), find_elbow(wcss)[0] or 2))
    if found.count > 1 and found.k_means_agrees:
        return min(max(k, found.fewest), found.hinted)
    return k


def _knee(wcss: Floats) -> int:
    """The k at which the curve lies farthest below the straight line between its ends."""
    return int((np.linspace(wcss[0], wcss[-1], len(wcss)) - wcss).argmax()) + 1
