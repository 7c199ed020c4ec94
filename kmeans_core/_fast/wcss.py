"""The within-cluster sum of squares of many starts."""

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core.support.arrays import Floats, Labels, Mask, blocks
from kmeans_core.support.validation import row_keys

WORTH_SHARING = 10_000  # coordinates; for fewer, looking for equal answers takes longer than adding up


def wcss(cloud: Cloud, centers: Floats, labels: Labels, set_index: int = 0) -> Floats:
    """Return each start's WCSS, in original units. The order of addition is fixed, so batches cannot change it."""
    starts, k, d = centers.shape
    totals, table = np.zeros(starts), centers.reshape(-1, d)
    for part in blocks(cloud.n, d):
        points = cloud.points[cloud.rows(set_index)][part].ravel()
        for some in blocks(starts, len(points)):
            slots = labels[some, part] + k * np.arange(some.start, some.stop)[:, None]
            offsets = table.take(slots, axis=0).reshape(len(slots), -1)
            offsets -= points
            np.square(offsets, out=offsets)
            if cloud.weights is not None:
                offsets *= cloud.weights[part].repeat(d)
            totals[some] += offsets.sum(axis=1)
    return totals * cloud.unit**2


def final_wcss(cloud: Cloud, centers: Floats, labels: Labels, converged: Mask, set_index: int) -> Floats:
    """Return `wcss`, computed only once for all starts that converged on the same centers."""
    if cloud.n * cloud.d < WORTH_SHARING:
        return wcss(cloud, centers, labels, set_index)
    firsts: dict[object, int] = {}
    keys = (frozenset(row_keys(own)) if converged[start] else start for start, own in enumerate(centers))
    distinct, which = np.unique([firsts.setdefault(key, start) for start, key in enumerate(keys)], return_inverse=True)
    return wcss(cloud, centers[distinct], labels[distinct], set_index)[which]
