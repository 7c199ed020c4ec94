"""Leave out the columns that would cost most of the rows."""

from collections.abc import Sequence

import numpy as np

from kmeans_lab.model.segments.inspecting.columns import measures
from kmeans_lab.model.segments.inspecting.inspection import readings
from kmeans_lab.model.segments.inspecting.memory import per_table
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step
from kmeans_lab.model.segments.preparing.steps.gaps import fewest_values, wants_estimates
from kmeans_lab.model.segments.preparing.wishes import Wishes
from kmeans_presets.tables import Table

MOSTLY_EMPTY, SPARSE = "mostly_empty", "sparse"


class Sparse(Step, frozen=True, tag="sparse"):
    picks_columns = True

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[None, Sequence[Finding]]:
        reasons = _too_empty(draft.table, wants_estimates(draft.table, wishes))
        return None, [Finding(kind, (name,), leaves_out=True) for name, kind in reasons.items()]


@per_table
def _too_empty(table: Table, estimates: bool) -> dict[str, str]:
    """Columns that lack over half of their values, and then the emptiest, until half of the rows can be used."""
    present = {name: ~np.isnan(readings(table, name, numbers)) for name, numbers in measures(table).items()}
    counts = {name: np.count_nonzero(own) for name, own in present.items()}
    if min(counts.values(), default=table.row_count) == table.row_count:
        return {}
    names = sorted(present, key=lambda name: (-counts[name], name))
    usable = np.count_nonzero(np.logical_or.reduce(list(present.values())))
    # Among columns that all have many gaps, as a survey's may, none is the odd one.
    full = [name for name in names if 2 * counts[name] >= min(usable, 1.5 * counts[names[len(names) // 4]])]
    values, kept = np.zeros(table.row_count, np.intp), 1
    for width, name in enumerate(full, 1):
        values += present[name]
        if 2 * np.count_nonzero(values >= (fewest_values(width) if estimates else width)) >= usable:
            kept = width
    return dict.fromkeys(names[len(full) :], MOSTLY_EMPTY) | dict.fromkeys(full[kept:], SPARSE)
