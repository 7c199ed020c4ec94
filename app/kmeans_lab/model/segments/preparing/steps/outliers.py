"""Set aside the few rows that lie so far out that they would take a segment, or squeeze the others together."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Self

import numpy as np

from kmeans_core.support.arrays import Floats, Mask
from kmeans_lab.model.segments.inspecting.relations import stand_apart
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step, check_named
from kmeans_lab.model.segments.preparing.steps.by_hand import ASIDE, KEEP, restored
from kmeans_lab.model.segments.preparing.steps.logs import log_scales
from kmeans_lab.model.segments.preparing.wishes import Wishes

OUTLIER, FAR_TOGETHER = "outlier", "far_together"
MOST_COMPARED = 40  # columns


class Outliers(Step, frozen=True, tag="outliers"):
    limits: dict[str, tuple[float | None, float | None]]  # the lowest and the highest; None for no limit

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        limits = {name: _limits(draft, name) for name in draft.numbers}
        far = {
            name: own & draft.is_open for name in limits if (own := _beyond(draft.columns[name], limits[name])).any()
        }
        counts = sum(far.values(), np.zeros(draft.table.row_count, dtype=np.intp))
        if counts[draft.is_open].all():  # if every row is an outlier, none is
            return None, []
        findings = [Finding(OUTLIER, (name,), tuple(np.flatnonzero(own).tolist())) for name, own in far.items()]
        together = np.flatnonzero(counts > 1).tolist()
        if 1 < len(together) < 8 and not (wishes.of(KEEP) or wishes.of(ASIDE)):  # they may be a very small group
            numbers = tuple(row + 1 for row in together)
            findings.append(
                Finding(FAR_TOGETHER, values=numbers, reversal={KEEP.name: numbers}, confirmation={ASIDE.name: numbers})
            )
        # Whoever restores an outlier has said that such values belong.
        kept, logged = list(restored(np.flatnonzero(counts).tolist(), wishes)), log_scales(draft.steps)
        for name, (low, high) in limits.items():
            values = draft.columns[name][kept]
            if name in logged and logged[name].floor and not (draft.columns[name] < 0).any():
                low = max(low, 0.0)  # this log scale has no place for a negative amount
            limits[name] = -math.inf if (values < low).any() else low, math.inf if (values > high).any() else high
        return cls({name: (_finite(low), _finite(high)) for name, (low, high) in limits.items()}), findings

    def clean(self, draft: Draft) -> Draft:
        return draft.setting_aside(self._findings(draft))

    def _findings(self, draft: Draft) -> Iterator[Finding]:
        for name, (low, high) in self.limits.items():
            limits = -math.inf if low is None else low, math.inf if high is None else high
            if len(rows := np.flatnonzero(_beyond(draft.columns[name], limits))):
                yield Finding(OUTLIER, (name,), tuple(rows.tolist()))

    def check(self, names: Sequence[str]) -> None:
        check_named(self.limits, names)


def _limits(draft: Draft, name: str) -> tuple[float, float]:
    """A few rows that are absurdly far out are slips, unless they differ in other columns too."""
    found, values = draft.distribution(name), draft.columns[name]
    if found.limits == found.group_limits:
        return found.limits
    others = [draft.columns[other] for other in islice(sorted(draft.numbers.keys() - {name}), MOST_COMPARED)]
    is_group = stand_apart(_beyond(values, found.limits) & ~_beyond(values, found.group_limits), others)
    return found.group_limits if is_group else found.limits


def _beyond(values: Floats, limits: tuple[float, float]) -> Mask:
    return (values < limits[0]) | (values > limits[1])


def _finite(limit: float) -> float | None:
    return limit if math.isfinite(limit) else None
