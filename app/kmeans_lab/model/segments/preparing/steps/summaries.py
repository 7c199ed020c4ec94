"""Set aside the rows that sum up other rows."""

import re
from collections.abc import Sequence
from typing import Self

from kmeans_lab.model.segments.inspecting.inspection import summary_rows
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step
from kmeans_lab.model.segments.preparing.steps.by_hand import restored
from kmeans_lab.model.segments.preparing.wishes import Wishes

SUMMARY = "summary"
_TOTAL = re.compile(
    r"\s*((grand )?totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|итого|合计|合計|average|mean)\W*", re.I
)


class Summaries(Step, frozen=True, tag="summaries"):
    """Another table's summaries are found by its own arithmetic."""

    named_in: str | None = None  # files of version 1 find them by a name such as Total in this column instead

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        rows = summary_rows(draft.table)
        return None if restored(rows, wishes) else cls(), [Finding(SUMMARY, rows=tuple(rows))] if rows else []

    def clean(self, draft: Draft) -> Draft:
        if self.named_in is None:
            rows = summary_rows(draft.table)
        else:
            columns = (each for each in draft.table.columns if each.name.casefold() == self.named_in.casefold())
            rows = [row for column in columns for row, cell in enumerate(column.cells()) if _TOTAL.fullmatch(cell)]
        return draft.setting_aside([Finding(SUMMARY, rows=tuple(rows))])
