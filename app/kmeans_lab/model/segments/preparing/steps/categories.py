"""Turn each chosen category into a column of 0 and 1 for each of its values. Together they weigh as one column."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.segments.classes import classes_in
from kmeans_lab.model.segments.preparing.step import Draft, Feature, Finding, Step, check_named
from kmeans_lab.model.segments.preparing.wishes import Option, Takes, Wishes
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

CATEGORY, NEW_VALUE = "category", "new_value"
MOST_LEVELS = 30
CATEGORIES = Option(
    "categories",
    "--categories",
    Takes.COLUMNS,
    "also cluster on these columns, as categories",
    picks_columns=True,
    adds_step=True,
)


class Categories(Step, frozen=True, tag="categories"):
    options = (CATEGORIES,)

    columns: dict[str, tuple[str, ...]]

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        asked = set(wishes.of(CATEGORIES)) & draft.columns.keys()
        levels = {column.name: classes_in(column)[1] for column in draft.table.columns if column.name in asked}
        for name, own in levels.items():
            if not 2 <= len(own) <= MOST_LEVELS:
                raise Refusal(
                    trn(
                        "{column} has {n:,} different value. A category can be clustered if it has from 2 to {most}.",
                        "{column} has {n:,} different values. A category can be clustered if it has from 2 to {most}.",
                        len(own),
                        column=quoted(name),
                        most=MOST_LEVELS,
                    )
                )
        return cls(levels) if levels else None, [Finding(CATEGORY, (name,)) for name in levels]

    def features(self, column: str) -> list[Feature]:
        return [Feature(column, level) for level in self.columns.get(column, [None])]

    def clean(self, draft: Draft) -> Draft:
        features = {each.name: each for name in draft.columns for each in self.features(name)}
        if len(features) < sum(len(self.features(name)) for name in draft.columns):
            raise Refusal(tr("A column has the same name as a category’s value. Rename it."))
        values, findings = dict(draft.columns), []
        for name, known in self.columns.items():
            codes, levels = classes_in(draft.table.column(name))
            levels = _respelled(levels, known)
            for feature in self.features(name):
                values[feature.name] = np.array([*(level == feature.level for level in levels), np.nan])[codes]
            is_new = np.array([*(level not in known for level in levels), False])[codes]
            findings.append(Finding(NEW_VALUE, (name,), tuple(np.flatnonzero(is_new).tolist())))
        scales = (({each.name: 1.0 for each in self.features(name)}, 1) for name in self.columns)
        return replace(
            draft.setting_aside(findings),
            features=features,
            columns={name: values[name] for name in features},
            shared_scales=(*draft.shared_scales, *scales),
        )

    def check(self, names: Sequence[str]) -> None:
        check_named((each.name for name in self.columns for each in self.features(name)), names)


def _respelled(levels: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """The levels, each as the known one from which it differs only in case, width, a final period or form of number."""

    def essence(level: str) -> str | float:
        try:
            return float(level.replace(",", "."))
        except ValueError:
            return unicodedata.normalize("NFKC", level).casefold().rstrip(".")

    spellings = {essence(level): level for level in reversed(known)}
    return tuple(level if level in known else spellings.get(essence(level), level) for level in levels)
