"""Set aside the rows that the user names. Its other option restores the rows that other steps set aside."""

from collections.abc import Iterable, Sequence

from kmeans_core.support.language import trn
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step
from kmeans_lab.model.segments.preparing.wishes import EVERY_ROW, Option, Takes, Wishes
from kmeans_presets.refusal import Refusal

BY_HAND = "by_hand"
ASIDE = Option("aside", "--set-aside", Takes.ROWS, "leave out these rows", adds_step=True)
KEEP = Option("keep", "--keep", Takes.ROWS, "restore these outliers or summaries", takes_every_row=True)


class ByHand(Step, frozen=True, tag="by_hand"):
    options = (ASIDE, KEEP)

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[None, Sequence[Finding]]:
        numbers, rows = wishes.of(ASIDE), draft.table.row_count
        if absent := [number for number in numbers if not 1 <= number <= rows]:
            raise Refusal(
                trn(
                    "There is no row {number}: the table has {n:,} row.",
                    "There is no row {number}: the table has {n:,} rows.",
                    rows,
                    number=absent[0],
                )
            )
        return None, [Finding(BY_HAND, rows=tuple(sorted(number - 1 for number in numbers)))] if numbers else []


def restored(rows: Iterable[int], wishes: Wishes) -> set[int]:
    """Those of the rows, from 0, that the user wants clustered after all."""
    kept, aside = set(wishes.of(KEEP)), set(wishes.of(ASIDE))
    return {row for row in rows if (EVERY_ROW in kept or row + 1 in kept) and row + 1 not in aside}
