"""Further runs on the same points, which both a chart and a lesson may report: more starts, and the other scaling."""

import numpy as np

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_core.support.arrays import Indices
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import matching_slots
from kmeans_lab.model.state.settings import STARTS

MOST_RESTARTS = 50
POOL = 200  # starts behind the estimate; a large table reuses the page's own
CLOSE = 0.01


def pool_of(analysis: Analysis) -> km.Starts:
    size = STARTS if analysis.space.is_large else POOL
    return analysis.space.fit(analysis.k, analysis.settings.seeding, analysis.progress, starts=size)


def enough_restarts(pool: km.Starts) -> int | None:
    counts = range(1, MOST_RESTARTS + 1)
    return next((number for number in counts if excess(pool.expected_best(number), pool.best.wcss) <= CLOSE), None)


def rescaled_run(analysis: Analysis) -> tuple[km.Run, Indices, int]:
    """The best run under the other scaling, its color slots, and how many points change cluster."""
    space, found = analysis.space.rescaled(), analysis.slots[analysis.run.labels]
    run = space.fit(min(analysis.k, space.largest_k), analysis.settings.seeding, analysis.progress).best
    slots = matching_slots(np.asarray(run.labels, dtype=np.intp), found)
    return run, slots, int((slots[run.labels] != found).sum())
