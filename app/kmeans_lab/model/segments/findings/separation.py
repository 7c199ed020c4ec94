"""How well the segments account for the columns that were clustered."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.segments.segmentation import Segmentation


@dataclass(frozen=True, eq=False)
class Separation:
    """Shares of the variance that lie between the segments, on the scale that was clustered."""

    overall: float
    columns: Floats
    ranked: Indices  # the columns, from the one that separates the segments most


def separation(found: Segmentation) -> Separation:
    return found.remember("separation", lambda: _separation(found))


def _separation(found: Segmentation) -> Separation:
    middle = found.points.mean(axis=0)
    total = ((found.points - middle) ** 2).sum(axis=0)
    between = np.minimum(np.bincount(found.labels) @ (found.run.centers - middle) ** 2, total)
    shares = between / np.where(total > 0, total, 1)
    return Separation(float(between.sum() / (total.sum() or 1)), shares, np.argsort(-shares.round(9), kind="stable"))
