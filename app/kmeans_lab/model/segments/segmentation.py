"""A table's rows in named segments: what the page, the report and the saved file all describe."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.segments.clustering import by_size, largest_first
from kmeans_lab.model.segments.preparing.pipeline import Preparation
from kmeans_lab.model.segments.profiles import Segment, describe
from kmeans_lab.model.segments.selection import Selection

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Segmentation:
    selection: Selection
    run: km.Run  # numbered from the largest segment to the smallest
    tie_ranks: Indices  # a row that is equally near two centers belongs to the one of lower rank
    segments: tuple[Segment, ...]  # one for each label
    _findings: dict[Hashable, Any] = field(default_factory=dict)

    @staticmethod
    def of(selection: Selection, run: km.Run) -> "Segmentation":
        """The segments of a run on the selection's points, with suggested names."""
        ordered, has_logs = largest_first(run), any(selection.preparation.log_scales)  # nothing else alters a profile
        segments = describe(
            selection.dataset, ordered.labels, selection.points if has_logs else None, selection.estimated
        )
        ordered = replace(ordered, centers=ordered.centers[: len(segments)])  # any that are left have no rows
        return Segmentation(selection, ordered, by_size(run)[: len(segments)], segments)

    @property
    def points(self) -> Floats:
        return self.selection.points

    @property
    def scaled(self) -> bool:
        return self.selection.scaled

    @property
    def labels(self) -> Indices:
        return self.run.labels

    @property
    def preparation(self) -> Preparation:
        """What leads from the table to `points`."""
        return self.selection.preparation

    def remember(self, key: Hashable, find: Callable[[], T]) -> T:
        """Find something once. It is shared with copies that have other names, so it must not depend on those."""
        if key not in self._findings:
            self._findings[key] = find()
        found: T = self._findings[key]
        return found

    def sample(self, size: int, least: int = 10) -> Indices:
        """About `size` of the points, in their order. Each segment gets its share, and `least` if it has as many."""
        if len(self.labels) <= size:
            return np.arange(len(self.labels))
        members = [np.flatnonzero(self.labels == segment.label) for segment in self.segments]
        quotas = (max(least, round(size * segment.share)) for segment in self.segments)
        drawn = (own[km.sample_rows(len(own), quota)] for own, quota in zip(members, quotas, strict=True))
        return np.sort(np.concatenate(list(drawn)))
