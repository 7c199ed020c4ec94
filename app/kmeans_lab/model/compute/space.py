"""The points as k-means sees them, and the results already computed for them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

import kmeans_core as km
from kmeans_core.choosing.elbow import sweep_of
from kmeans_core.starts import fit_several
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr, translatable
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress, part
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.segments import Preparation, Selection, cluster, judge
from kmeans_lab.model.state.extent import UNIT_SQUARE, Extent
from kmeans_lab.model.state.settings import MOST_COLORS, MOST_K, STARTS, Settings
from kmeans_lab.model.state.vocabulary import DRAWN
from kmeans_presets import CATALOG, Dataset, load
from kmeans_presets.catalog import AXIS_NAMES, MOST_POINTS

T = TypeVar("T")

QUICK_SWEEP = 1000  # coordinates; up to here, one batch for every k is too quick to need progress

_DRAWN = translatable("Your drawing"), translatable("Points that you drew or edited.")
_TYPED = translatable("Typed points"), translatable("Given by their coordinates.")
CHANNELS = translatable("red"), translatable("green"), translatable("blue")

# Only results for the built-in sets, which anyone can compute, are shared between visitors.
_PUBLIC = Cache(megabytes=96)


@dataclass(frozen=True, eq=False)
class Space:
    title: str  # in the reader's language, as is `about`
    about: str
    data: Dataset
    true_k: int | None  # 1: there are no groups; None: not known
    scaled: bool
    canvas: Extent | None  # a fixed frame for the unscaled points, so that the picture holds still as they change
    key: Hashable
    cache: Cache
    selection: Selection | None = None  # of a table, scaled as the space is
    weights: Floats | None = None  # how many pixels each of a picture's points stands for

    @cached_property
    def points(self) -> Floats:
        if self.selection:
            return self.selection.points
        return km.standardize(self.data.points) if self.scaled and self.n else self.data.points

    @cached_property
    def preparation(self) -> Preparation | None:
        """What leads from the data to the points, unless they are the same."""
        if not (self.scaled and self.n):
            return None
        return self.selection.preparation if self.selection else Preparation.standardizing(self.data)

    @property
    def column_titles(self) -> tuple[str, ...]:
        """The columns' names as they are shown. A table's are data, and stay as they are."""
        if self.selection:
            return self.data.columns
        return tuple(tr(name) if name in AXIS_NAMES + CHANNELS else name for name in self.data.columns)

    @property
    def n(self) -> int:
        return len(self.data.points)

    @property
    def d(self) -> int:
        return len(self.data.columns)

    @property
    def is_large(self) -> bool:
        """Too many points to draw one by one."""
        return self.n > MOST_POINTS

    @cached_property
    def largest_k(self) -> int:
        return count_distinct(self.points, up_to=MOST_K if self.weights is None else MOST_COLORS)

    @cached_property
    def extent(self) -> Extent:
        """Around points of two columns. A `Projection` has an extent for any."""
        if self.canvas and not (self.scaled and self.n):
            return self.canvas.reaching(self.points)
        return Extent.around(self.points)

    def rescaled(self) -> "Space":
        """The same data with the other scaling."""

        def other() -> "Space":
            return replace(self, scaled=not self.scaled, selection=self.selection and self.selection.rescaled())

        return self.remember("rescaled", other, arrays=self.d)

    def to_original(self, positions: Floats) -> Floats:
        return self.preparation.original(positions) if self.preparation else positions

    def match(self, labels: Indices, rows: Indices | slice = slice(None)) -> float | None:
        """The adjusted Rand index of these rows' labels against the true groups, over those that have one."""
        if self.data.groups is None or not (known := self.data.groups[rows] >= 0).any():
            return None
        return km.adjusted_rand(self.data.groups[rows][known], labels[known])

    def remember(self, key: Hashable, compute: Callable[[], T], arrays: int = 1) -> T:
        """Compute something about these points once. It should hold about `arrays` numbers for each point."""
        return self.cache.get(self._full_key(key), compute, size=arrays * (8 * self.n + 1000))

    def fit(self, k: int, seeding: str, progress: Progress, starts: int = STARTS) -> km.Starts:
        return self._remember_fit(
            k, seeding, starts, lambda: km.fit(self.points, k, starts, seeding, progress=progress, weights=self.weights)
        )

    def segments(self, k: int, progress: Progress) -> km.Run:
        """The answer of `kmeans-lab run`, which does not depend on the order of the rows."""
        return self.remember(("segments", k), lambda: cluster(self.points, k, progress).as_found, arrays=2)

    def run(self, k: int, seeding: str, start: int) -> km.Run:
        """One of the fit's runs, counted from 0, without waiting for the others."""

        def compute() -> km.Run:
            centers = km.seed_centers(self.points, k, start, seeding, weights=self.weights)
            return km.lloyd(self.points, centers, weights=self.weights)

        return self.remember(("run", k, seeding, start), compute)

    def sweep(self, k_max: int, seeding: str, progress: Progress) -> km.Sweep:
        """The fits from k = 1 to `k_max`. On few points, those not yet made are quickest in one batch."""
        return self.remember(("sweep", k_max, seeding), lambda: self._sweep(k_max, seeding, progress), arrays=k_max)

    def choice(self, k_max: int, progress: Progress) -> km.Verdict:
        def choose() -> km.Verdict:
            if self.selection:
                return judge(self.selection, k_max, progress)
            return km.choose_k(self.points, k_max, progress=progress)

        return self.remember(("choice", k_max), choose)

    def _sweep(self, k_max: int, seeding: str, progress: Progress) -> km.Sweep:
        ks = range(1, k_max + 1)
        missing = [k for k in ks if self._full_key(("fit", k, seeding, STARTS)) not in self.cache]
        if missing and self.points.size <= QUICK_SWEEP:
            for k, fit in zip(missing, fit_several(self.points, missing, STARTS, seeding), strict=True):
                self._remember_fit(k, seeding, STARTS, lambda fit=fit: fit)  # type: ignore[misc]
        fits = (self.fit(k, seeding, part(progress, (k - 1) / k_max, k / k_max)) for k in ks)
        return sweep_of(self.points, fits)

    def _remember_fit(self, k: int, seeding: str, starts: int, compute: Callable[[], km.Starts]) -> km.Starts:
        arrays = 1 + starts // 8 if self.is_large else starts  # a label is a byte
        arrays += 2 * starts * k * self.d // (self.n + 125)  # the first and last centers, which outweigh few rows
        return self.remember(("fit", k, seeding, starts), compute, arrays)

    def _full_key(self, key: Hashable) -> Hashable:
        return self.key, self.scaled, key


def space_for(settings: Settings, private: Cache) -> Space:
    """The points that the settings ask for. Whatever the visitor made is cached in `private` alone."""
    if settings.set == DRAWN:
        drawing = settings.points
        title, about = map(tr, _TYPED if drawing.is_typed else _DRAWN)
        data = Dataset(drawing.points, None, drawing.columns)
        space = Space(title, about, data, None, bool(settings.scale), drawing.canvas, drawing, private)
        return space.remember("space", lambda: space, arrays=6)
    space = preset_space(settings.set, settings.n, settings.sample, settings.scale)
    if settings.set == "outlier" and settings.outlier:
        data = replace(space.data, points=np.vstack([space.data.points[:-1], settings.outlier]))
        return replace(space, data=data, key=(space.key, settings.outlier), cache=private)
    return space


def preset_space(name: str, n: int, sample: int = 1, scale: bool | None = None) -> Space:
    preset = CATALOG[name]
    key = (name, n, sample) if preset.draw else name
    scaled = preset.unlike_units if scale is None else scale

    def build() -> Space:
        data = load(name, n, sample)
        canvas = UNIT_SQUARE.including(Extent.around(data.points)) if preset.draw and not preset.unlike_units else None
        return Space(tr(preset.title), tr(preset.about), data, preset.true_k, scaled, canvas, key, _PUBLIC)

    return _PUBLIC.get((key, scaled), build, size=48 * n)
