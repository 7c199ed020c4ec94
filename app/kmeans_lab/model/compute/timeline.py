"""A run as a sequence of moments to step through, replayed from the engine's own loop.

A moment keeps centers in place of labels, so a long run on a large table stays small.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

import kmeans_core as km
from kmeans_core.iteration import squared_errors
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.progress import Progress
from kmeans_lab.model.compute.space import Space

PICK_BY_PICK = ("k-means++", "greedy-k-means++", "farthest")
NEAR_TIE = 1e-9  # wider than the engine's own tie, since other programs round distances in other ways


@dataclass(frozen=True, eq=False)
class Moment:
    kind: Literal["points", "label", "pick", "seed", "assign", "move", "end", "swap", "kept", "undone", "fixed"]
    centers: Floats
    claimed_by: Floats | None = None  # each point belongs to the nearest of these
    claimed_before: Floats | None = None  # and belonged to the nearest of these
    wcss: float | None = None
    wcss_before: float | None = None
    iteration: int = 0
    changed: int = 0  # how many points changed cluster
    jumped: tuple[int, ...] = ()  # centers that left for somewhere else altogether
    came_from: Floats | None = None  # where a swapped center was
    given: Indices | None = None  # the labels that the run began with, up to its first assignment


def center_paths(moments: Sequence[Moment]) -> list[Floats]:
    """For each center, the places (m, d) that it has been."""
    return list(np.stack([each.centers for each in moments if each.kind in ("seed", "move")], axis=1))


def seed_moments(start: Floats, seeding: str | None) -> Iterator[Moment]:
    yield Moment("points", start[:0])
    if seeding in PICK_BY_PICK:
        yield from (Moment("pick", start[:picked]) for picked in range(1, len(start)))
    yield Moment("seed", start)


def label_moments(start: Floats, labels: Indices) -> Iterator[Moment]:
    """A start from labels: the first centers are their means."""
    yield Moment("points", start[:0])
    yield Moment("label", start[:0], given=labels)
    yield Moment("seed", start, given=labels)


def loop_moments(space: Space, run: km.Run, given: Indices | None, progress: Progress) -> Iterator[Moment]:
    claimed_by, wcss = None, None
    for step in _replay(space, run, progress):
        changed = step.changed if given is None else step.labels != given
        before, claimed_by = (claimed_by, step.centers) if step.phase == "assign" else (None, claimed_by)
        yield Moment(
            kind="end" if step.iteration > run.iterations else step.phase,
            centers=step.centers,
            claimed_by=claimed_by,
            claimed_before=before,
            wcss=step.wcss,
            wcss_before=wcss,
            iteration=step.iteration,
            changed=int(changed.sum()),
            jumped=tuple(step.jumped.tolist()),
            given=given,
        )
        wcss, given = step.wcss, None


def depends_on_convention(space: Space, run: km.Run, progress: Progress) -> bool:
    """Whether a point is ever equally near two centers, or a cluster runs empty. Books and libraries then differ."""

    def has_tie(step: km.Step) -> bool:
        limit = squared_errors(space.points, step.centers, step.labels) * (1 + NEAR_TIE)
        as_near = (((space.points - center) ** 2).sum(axis=1) <= limit for center in step.centers)
        return sum(map(np.count_nonzero, as_near)) > space.n

    def check() -> bool:
        steps = _replay(space, run, progress)
        return any(len(step.jumped) or (step.phase == "assign" and has_tie(step)) for step in steps)

    return space.remember(("convention", run.start.tobytes()), check)


def _replay(space: Space, run: km.Run, progress: Progress) -> Iterator[km.Step]:
    for step in km.steps(space.points, run.start, weights=space.weights):
        if progress:
            progress(step.iteration / (run.iterations + 1))
        yield step


def fix_moments(run: km.Run, swaps: Sequence[km.Swap]) -> Iterator[Moment]:
    first = run
    for swap in swaps:
        moved, settled = swap.run.start, swap.run.centers
        yield Moment("swap", moved, run.centers, wcss=run.wcss, jumped=(swap.center,), came_from=run.centers)
        yield Moment("kept" if swap.kept else "undone", settled, settled, run.centers, swap.run.wcss, run.wcss)
        run = swap.run if swap.kept else run
    yield Moment("fixed", run.centers, run.centers, wcss=run.wcss, wcss_before=first.wcss)
