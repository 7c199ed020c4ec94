"""The within-cluster sum of squares of many starts."""

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core.support.arrays import Floats, Labels, Mask, blocks
from kmeans_core.support.validation import row_keys

WORTH_SHARING = 10_000  # coordinates; for fewer, looking for equal answers takes longer than adding up


def wcss(cloud: Cloud, centers: Floats, labels: Labels, home: int = 0) -> Floats:
    """Each start's WCSS, in original units. It is added up in one order, whatever the batch and the numbering."""
    starts, k, d = centers.shape
    totals, table = np.zeros(starts), centers.reshape(-1, d)
    for part in blocks(cloud.n, d):
        points = cloud.points[cloud.rows(home)][part].ravel()
        for some in blocks(starts, len(points)):
            slots = labels[some, part] + k * np.arange(some.start, some.stop)[:, None]
            offsets = table.take(slots, axis=0).reshape(len(slots), -1)
            offsets -= points
            np.square(offsets, out=offsets)
            if cloud.weights is not None:
                offsets *= cloud.weights[part].repeat(d)
            totals[some] += offsets.sum(axis=1)
    return totals * cloud.unit**2


def final_wcss(cloud: Cloud, centers: Floats, labels: Labels, converged: Mask, home: int) -> Floats:
    """`wcss`, worked out once for all starts that converged on the same centers."""
    if cloud.n * cloud.d < WORTH_SHARING:
        return wcss(cloud, centers, labels, home)
    firsts: dict[object, int] = {}
    keys = (frozenset(row_keys(own)) if converged[start] else start for start, own in enumerate(centers))
    distinct, which = np.unique([firsts.setdefault(key, start) for start, key in enumerate(keys)], return_inverse=True)
    return wcss(cloud, centers[distinct], labels[distinct], home)[which]
