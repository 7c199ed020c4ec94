"""What another method makes of the points on show, and how well that matches the true groups."""

import math
from dataclasses import dataclass
from threading import Lock

import numpy as np

import kmeans_core as km
from kmeans_core import alternatives
from kmeans_core.alternatives.density import NOISE
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_presets.catalog import MOST_POINTS

PAIR_BUDGET = 8 * MOST_POINTS**2  # coordinates of pairs, so that a wide table gets a smaller sample
MOST_MIXTURE_COLUMNS = 30

_one_tree_at_a_time = Lock()  # one can take 150 MB, and a whole class may ask at once


@dataclass(frozen=True, eq=False)
class Fits:
    """The other methods' results, each computed when first asked for. There must be at least one point."""

    analysis: Analysis

    @cached_property
    def rows(self) -> Indices:
        """The points that the methods see: all of them, or a sample of a large table."""
        space = self.analysis.space
        size = min(MOST_POINTS, math.isqrt(PAIR_BUDGET // space.d))
        return space.remember("methods' rows", lambda: km.sample_rows(space.n, size))

    @cached_property
    def points(self) -> Floats:
        return self.analysis.space.points[self.rows]

    @cached_property
    def k(self) -> int:
        return count_distinct(self.points, up_to=self.analysis.k)

    @property
    def opening_radius(self) -> float:
        """DBSCAN's default radius. It does not depend on the neighbors setting, so each slider does one thing."""
        return self.analysis.space.remember(
            "radius", lambda: float(f"{alternatives.suggest_radius(self.points, DEFAULTS.neighbors):.2g}")
        )

    @property
    def radius(self) -> float:
        return self.analysis.settings.radius or self.opening_radius

    @cached_property
    def mixture(self) -> alternatives.Mixture:
        space, progress = self.analysis.space, self.analysis.progress
        return space.remember(
            ("mixture", self.k),
            lambda: alternatives.mixture(self.points, self.k, progress=progress),
            arrays=1 + self.k * (len(self.rows) + space.d**2) // space.n,
        )

    @cached_property
    def density(self) -> alternatives.Density:
        return alternatives.dbscan(self.points, self.radius, self.analysis.settings.neighbors)

    @cached_property
    def linkage(self) -> alternatives.Hierarchy:
        """The hierarchy, cut into k clusters. Its tree is cached for every k."""
        name = self.analysis.settings.linkage

        def grow() -> alternatives.Hierarchy:
            with _one_tree_at_a_time:
                return alternatives.linkage(self.points, 1, name)

        return self.analysis.space.remember(("tree", name), grow, arrays=3).cut(self.k)

    @property
    def labels(self) -> Indices | None:
        """The labels of `rows` by the method beside the plot. None if there is none, or the table is too wide."""
        match self.analysis.settings.beside:
            case "mixture" if self.analysis.space.d <= MOST_MIXTURE_COLUMNS:
                return self.mixture.labels
            case "density":
                return self.density.labels
            case "linkage":
                return self.linkage.labels
        return None

    def match(self, labels: Indices | None) -> float | None:
        """The adjusted Rand index of labels for `rows` against the true groups, if there are any."""
        return None if labels is None else self.analysis.space.match(noise_apart(labels), self.rows)


def noise_apart(labels: Indices) -> Indices:
    """The labels with each noise point in a cluster of its own, so that noise does not score as a group found."""
    return np.where(labels == NOISE, labels.max() + 1 + np.arange(len(labels)), labels)
