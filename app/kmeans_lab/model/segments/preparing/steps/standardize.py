"""Give every column mean 0 and standard deviation 1, so that all count equally."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from kmeans_core.scaling import moments
from kmeans_core.support.validation import LARGEST_VALUE, as_points
from kmeans_lab.model.segments.preparing.step import Columns, Draft, Finding, Positive, Step, check_named, stacked
from kmeans_lab.model.segments.preparing.wishes import Wishes


class Standardize(Step, frozen=True, tag="standardize"):
    rescales = True

    columns: dict[str, tuple[float, Positive]]  # each feature becomes (value − first) / second

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        rows, columns = draft.is_usable, dict(draft.columns)
        if not rows.any():
            return None, []
        if not rows.all():
            columns = {name: own[rows] for name, own in columns.items()}
        for step in draft.steps:
            columns |= step.transform(columns)
        scales = cls.fitted(columns).columns
        for weights, variance in draft.shared_scales:
            deviations = moments(stacked({name: columns[name] for name in weights}).T)[1]
            joint = math.hypot(*(deviations * list(weights.values()))) / math.sqrt(variance) or 1.0
            scales |= {name: (scales[name][0], joint / weight) for name, weight in weights.items()}
        return cls(scales), []

    @classmethod
    def fitted(cls, columns: Columns) -> Self:
        """For columns without gaps. A constant one becomes zeros."""
        values = stacked(columns)
        if not (len(values) and -LARGEST_VALUE <= values.min() <= values.max() <= LARGEST_VALUE):
            as_points(values)  # says which
        means, deviations = moments(values.T)
        scales = zip(means.tolist(), np.where(deviations > 0, deviations, 1).tolist(), strict=True)
        return cls(dict(zip(columns, scales, strict=True)))

    def transform(self, columns: Columns) -> Columns:
        return {name: (columns[name] - center) / scale for name, (center, scale) in self.columns.items()}

    def inverse(self, columns: Columns) -> Columns:
        return {name: columns[name] * scale + center for name, (center, scale) in self.columns.items()}

    def check(self, names: Sequence[str]) -> None:
        check_named(self.columns, names)
        if missing := [name for name in names if name not in self.columns]:
            raise ValueError(f"it has no scale for “{missing[0]}”")
