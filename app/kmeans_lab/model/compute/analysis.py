"""What the settings lead to. Each result is computed when first asked for, so a hidden panel costs nothing."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

import kmeans_core as km
from kmeans_core.iteration import move
from kmeans_core.starts import excess
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress
from kmeans_core.support.randomness import uniform
from kmeans_core.voronoi import Assigner
from kmeans_lab.model.compute.colors import slots_by_position
from kmeans_lab.model.compute.projection import Projection, project
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.compute.timeline import Moment, fix_moments, label_moments, loop_moments, seed_moments
from kmeans_lab.model.lessons.format import LOOP_PLAYS
from kmeans_lab.model.segments.preparing.steps.places import MAP_SCALE
from kmeans_lab.model.state.normalization import BEST_ANSWER
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import PICTURE
from kmeans_presets.refusal import Refusal

TABLE_UNEVEN = 4  # a table that would be drawn flatter than this is stretched; a built-in set is flat on purpose
FIRST_ASSIGNMENT = 2  # the step after the bare points and the placed centers


@dataclass(frozen=True, eq=False)
class Analysis:
    """Everything about runs needs at least one point; check `space.n` first."""

    snapshot: Snapshot
    progress: Progress = None

    def at(self, settings: Settings) -> "Analysis":
        """What the same lab would show under other settings."""
        return Analysis(self.snapshot.at(settings), self.progress)

    def at_step(self, step: int) -> "Analysis":
        """Another moment of the same run. Nothing that has been computed depends on the step."""
        other = self.at(replace(self.settings, step=step))
        vars(other).update(vars(self) | vars(other))
        return other

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings.in_effect()

    @cached_property
    def space(self) -> Space:
        return self.snapshot.space

    @cached_property
    def projection(self) -> Projection:
        may_stretch = self.space.selection and not self.space.selection.found(MAP_SCALE)
        names = self.snapshot.lesson_step[1].axis_names if self.settings.lesson else ()
        return project(self.space, self.settings.axes, TABLE_UNEVEN if may_stretch else math.inf, names)

    @property
    def k_max(self) -> int:
        return max(1, min(self.settings.kmax, self.space.largest_k))

    @property
    def k(self) -> int:
        return min(self.choice.suggested if self.settings.auto and self.space.n else self.settings.k, self.k_max)

    @cached_property
    def choice(self) -> km.Verdict:
        return self.space.choice(self.settings.kmax, self.progress)

    @property
    def start(self) -> int:
        if not self.settings.best:
            return self.settings.start
        return self.starts.best_index + 1 if self.space.n and self.settings.view != "data" else 1

    @cached_property
    def shows_segments(self) -> bool:
        """Whether the answer is a table's segments, and none of the numbered starts, which go by the rows' order."""
        settings = self.settings
        if not self.space.selection or self.is_own_start:
            return False
        if settings.view == "data":
            return True
        is_default = all(getattr(settings, name) == value for name, value in BEST_ANSWER.items())
        return is_default and not math.isclose(self.space.segments(self.k, self.progress).wcss, self.starts.best.wcss)

    @cached_property
    def starts(self) -> km.Starts:
        return self.space.fit(self.k, self.settings.seeding, self.progress)

    @cached_property
    def sweep(self) -> km.Sweep:
        return self.space.sweep(self.k_max, self.settings.seeding, self.progress)

    @cached_property
    def first_labels(self) -> Indices | None:
        """The labels that the run starts from, if it does: typed ones that fit the points, or random ones."""
        settings, n = self.settings, self.space.n
        if settings.centers or not n:
            return None
        if len(settings.labels) == n and len(set(settings.labels)) == settings.k == self.k:
            return np.array(settings.labels, dtype=np.intp) - 1
        if not settings.partition:
            return None
        clusters, order = uniform(self.start, [0, 1], n)
        labels: Indices = (clusters * self.k).astype(np.intp)
        labels[order.argsort()[: self.k]] = np.arange(self.k)  # so that none is empty
        return labels

    @cached_property
    def first_run(self) -> km.Run:
        """The chosen start, the placed centers or the first labels, followed to the end."""
        if not self.space.n:
            raise Refusal(tr("There are no points yet. Draw some or load a table first."))
        if placed := self.settings.centers[: self.k]:
            return self.space.remember(("placed", placed), lambda: km.lloyd(self.space.points, placed))
        if (labels := self.first_labels) is not None:
            points, key = self.space.points, ("labeled", self.k, self.start, self.settings.labels)
            return self.space.remember(key, lambda: km.lloyd(points, move(points, labels)))
        if self.shows_segments:
            return self.space.segments(self.k, self.progress)
        if self.settings.view == PICTURE:  # which shows one start at a time
            return self.space.run(self.k, self.settings.seeding, self.start - 1)
        return self.starts.run(self.start - 1)

    @cached_property
    def swaps(self) -> list[km.Swap]:
        def make() -> list[km.Swap]:
            swaps, run = [], self.first_run
            for swap in km.swaps(self.space.points, run):
                swaps.append(swap)
                if self.progress:
                    self.progress(len(swaps) / (len(swaps) + 2))
            return swaps

        is_wanted = self.settings.fix and not self.shows_segments  # segments are refined already
        return self.space.remember(("swaps", self._run_key), make, arrays=6) if is_wanted else []

    @cached_property
    def run(self) -> km.Run:
        """The answer that the page reports."""
        return next((swap.run for swap in reversed(self.swaps) if swap.kept), self.first_run)

    @property
    def is_own_start(self) -> bool:
        return bool(self.settings.centers) or self.first_labels is not None

    @property
    def is_held(self) -> bool:
        """Whether the plot shows centers where the hand left them, and the loop has yet to move them."""
        return self.settings.dragged and bool(self.settings.centers) and self.settings.step == FIRST_ASSIGNMENT

    @property
    def is_midway(self) -> bool:
        """Whether the step on show comes before the end of the run. Centers in the hand are not a run."""
        return self.moment is not None and self.step < len(self.moments) - 1 and not self.is_held

    @property
    def play(self) -> str:
        """The `play` of the lesson's step, if one is open."""
        return self.snapshot.lesson_step[1].play if self.settings.lesson else ""

    @property
    def is_placing(self) -> bool:
        """Whether the learner has yet to place all the centers of a run of their own."""
        return self.play in LOOP_PLAYS and self.settings.step == 0 and self.space.d == 2

    @property
    def takes_taps(self) -> bool:
        """Whether a tap places a center. Where the loop runs by itself, one can begin a new try at any time."""
        return self.is_placing or (self.play == "by itself" and self.space.d == 2)

    @property
    def is_own_run(self) -> bool:
        """Whether the answer is none of the numbered starts'."""
        return self.is_own_start or self.shows_segments or self.run is not self.first_run

    @property
    def reported_wcss(self) -> float:
        """That of the answer, or of the centers in the hand."""
        return (self.moments[FIRST_ASSIGNMENT].wcss or 0.0) if self.is_held else self.run.wcss

    @property
    def excess(self) -> float:
        return excess(self.reported_wcss, self.starts.best.wcss)

    @cached_property
    def slots(self) -> Indices:
        """Each center's color slot. It comes from the final answer, so stepping never swaps colors.

        Clusters that the visitor has numbered, or holds in the hand, keep their order.
        """
        settings = self.settings
        is_numbered = settings.tool == "centers" or settings.has_typed_points or bool(settings.taps)
        if self.first_labels is not None or (settings.centers and (settings.dragged or is_numbered)):
            return np.arange(self.k)
        return slots_by_position(self.run.centers)

    @cached_property
    def moments(self) -> list[Moment]:
        run, given = self.first_run, self.first_labels
        seeding = None if self.settings.centers else self.settings.seeding
        loop = self.space.remember(
            ("loop", self._run_key, given is not None and (self.start, self.settings.labels)),
            lambda: list(loop_moments(self.space, run, given, self.progress)),
            arrays=1 + 250 * run.iterations // self.space.n,
        )
        opening = seed_moments(run.start, seeding) if given is None else label_moments(run.start, given)
        return [*opening, *loop, *(fix_moments(run, self.swaps) if self.settings.fix else ())]

    @property
    def step(self) -> int:
        last = len(self.moments) - 1
        return last if self.settings.step is None else min(self.settings.step, last)

    @property
    def moment(self) -> Moment | None:
        """The moment on show, or None when the plot shows the finished answer."""
        return None if self.settings.step is None else self.moments[self.step]

    @property
    def centers_on_show(self) -> Floats:
        if self.settings.unlabeled or not self.space.n:
            return self.space.points[:0]
        return self.moment.centers if self.moment else self.run.centers

    @property
    def labels_in_view(self) -> Indices | None:
        """Those of the points that the plot draws."""
        if not self.settings.unlabeled and self.space.n and self.moment and self.moment.claimed_by is not None:
            return self.projection.nearest(self.moment.claimed_by)  # which keeps its working arrays between steps
        return self.labels_on_show(self.projection.rows)

    def labels_on_show(self, rows: Indices | slice = slice(None), before: bool = False) -> Indices | None:
        """The clusters of these points at the step on show, or just `before` an assignment, if they have any."""
        if self.settings.unlabeled or not self.space.n:
            return None
        if not (moment := self.moment):
            return None if before else self.run.labels[rows]
        if (claimed_by := moment.claimed_before if before else moment.claimed_by) is not None:
            return np.asarray(Assigner(self.space.points[rows]).labels(claimed_by), dtype=np.intp)
        return None if moment.given is None else moment.given[rows]

    @property
    def _run_key(self) -> Hashable:
        return self.k, self.first_run.start.tobytes()
