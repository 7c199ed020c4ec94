"""How the segments split as k rises."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_core.support.language import all_of, tr, trn
from kmeans_core.support.progress import Progress, reporting
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.segments.clustering import cluster
from kmeans_lab.model.segments.profiles import describe
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_presets.tables.wording import quoted

LAST_K = 8  # or one more than the k on show
LEVELS = 8
FEWEST_ROWS, MOST_ROWS, MOST_VALUES = 300, 3000, 60_000  # in the sample that stands for a large table
MOSTLY = 0.75


@dataclass(frozen=True, eq=False)
class Level:
    """The segments at one k."""

    names: tuple[str, ...]
    flows: Indices  # rows that go from each segment of the level before to each of these
    homes: Indices  # for each, the segment on show that holds most of its rows

    @property
    def k(self) -> int:
        return len(self.names)

    def story(self, before: "Level") -> str:
        """The new segment is the one that is least of a continuation of any before it."""
        sizes, names = self.flows.sum(axis=0), [quoted(name, len(name)) for name in self.names]
        overlaps = self.flows / (self.flows.sum(axis=1, keepdims=True) + sizes - self.flows)
        new = int(overlaps.max(axis=0).argmin())
        sources = np.argsort(-self.flows[:, new], kind="stable")
        shares = self.flows[sources, new].cumsum() / sizes[new]
        largest = (before.names[each] for each in sources[: 1 + int((shares < MOSTLY).sum())])
        parents = [quoted(name, len(name)) for name in largest]
        heirs = [at for at in np.flatnonzero(self.flows.argmax(axis=0) == sources[0]) if at != new]
        if len(parents) == 1 and len(heirs) == 1:
            halves = [name for name in (names[heirs[0]], names[new]) if name != parents[0]]
            if len(halves) == 1:
                # Translators: in this and the next six, {k} and {n} count segments, and the other values name them.
                return tr("{new} splits off from {parent}.", new=halves[0], parent=parents[0])
            if before.k == 1:
                return tr("The table splits into {one} and {other}.", one=halves[0], other=halves[1])
            return tr("{parent} splits into {one} and {other}.", parent=parents[0], one=halves[0], other=halves[1])
        n = len(parents)
        if names[new] in parents:
            if n < 3:
                return tr("The rows of {parents} regroup into {k}.", parents=all_of(parents), k=n + 1)
            return trn(
                "The rows of {n} segment regroup into {k}.", "The rows of {n} segments regroup into {k}.", n, k=n + 1
            )
        if n < 3:
            return tr("{new} forms out of {parents}.", new=names[new], parents=all_of(parents))
        return trn("{new} forms out of {n} segment.", "{new} forms out of {n} segments.", n, new=names[new])


def splits(found: Segmentation, progress: Progress = None) -> list[Level]:
    """In rising order of k. The first is only what the second comes from."""
    levels, names = found.remember("splits", lambda: _splits(found, progress)), [each.name for each in found.segments]
    return [replace(level, names=tuple(names)) if level.k == len(names) else level for level in levels]


def sample_size(found: Segmentation) -> int:
    return max(FEWEST_ROWS, min(MOST_ROWS, MOST_VALUES // found.points.shape[1]))


def _splits(found: Segmentation, progress: Progress) -> list[Level]:
    rows, shown = found.sample(sample_size(found)), len(found.segments)
    points, on_show, dataset = found.points[rows], found.labels[rows], found.selection.dataset
    dataset = replace(dataset, points=dataset.points[rows])
    last = count_distinct(points, max(LAST_K, shown + 1))
    levels, before = [], np.zeros(len(rows), dtype=np.intp)
    for k in reporting(range(max(1, last - LEVELS + 1), last + 1), progress):
        labels = on_show if k == shown else cluster(points, k).run.labels
        names = tuple(segment.name for segment in describe(dataset, labels, points))
        levels.append(Level(names, _cross(before, labels), _cross(on_show, labels).argmax(axis=0)))
        before = labels
    return levels


def _cross(one: Indices, other: Indices) -> Indices:
    width = other.max() + 1
    return np.bincount(one * width + other, minlength=(one.max() + 1) * width).reshape(-1, width)
