"""Take codes for a missing value, such as −999, as gaps. Their rows stay."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from kmeans_lab.model.segments.inspecting.inspection import odd_values
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step, check_named
from kmeans_lab.model.segments.preparing.wishes import Option, Takes, Wishes

CODE, ODD_VALUE = "code", "odd_value"
CODES = Option("codes", "--codes", Takes.COLUMNS, "take the odd value in these columns as a gap", adds_step=True)
LITERAL = Option("literal", "--no-codes", Takes.COLUMNS, "take every value in these columns as it is written")


class Codes(Step, frozen=True, tag="codes"):
    options = (CODES, LITERAL)

    columns: dict[str, tuple[float, ...]]

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        codes, findings = {}, []
        for name, ends in odd_values(draft.table).items():
            if name not in draft.numbers:
                continue
            suggested = [end for end in ends if end.is_code]
            values = tuple(value for end in suggested or ends for value in end.values)
            if is_code := wishes.decide(name, bool(suggested), CODES, LITERAL):
                codes[name] = values
            is_open = name not in (*wishes.of(CODES), *wishes.of(LITERAL)) and wishes.prepares
            is_doubtful = is_open and any(end.is_doubtful for end in suggested or ends)
            if not (is_code or suggested or is_doubtful or name in wishes.of(LITERAL)):
                continue  # plainly a value
            findings.append(
                Finding(
                    CODE if is_code else ODD_VALUE,
                    (name,),
                    values=values,
                    count=int(np.isin(draft.columns[name], values).sum()),
                    reversal=wishes.asking(name, not is_code, bool(suggested), CODES, LITERAL),
                    confirmation=wishes.listing(CODES if is_code else LITERAL, name, True) if is_doubtful else {},
                )
            )
        return cls(codes) if codes else None, findings

    def clean(self, draft: Draft) -> Draft:
        own = draft.columns
        return draft.with_values(
            {name: np.where(np.isin(own[name], codes), np.nan, own[name]) for name, codes in self.columns.items()}
        )

    def check(self, names: Sequence[str]) -> None:
        check_named(self.columns, names)
