"""Put amounts with a long tail on a log scale, which compares them by ratio."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

import msgspec
import numpy as np

from kmeans_core.support.arrays import Floats, Mask
from kmeans_lab.model.segments.inspecting.columns import words_of
from kmeans_lab.model.segments.inspecting.distribution import logs, smallest_step
from kmeans_lab.model.segments.preparing.step import Columns, Draft, Finding, Positive, Step, check_named
from kmeans_lab.model.segments.preparing.steps.places import is_coordinate
from kmeans_lab.model.segments.preparing.wishes import Option, Takes, Wishes

LOGGED, SKEWED = "logged", "skewed"
COARSE = 8  # steps up to the floor or knee; any finer ones stay too narrow to matter
LOG = Option("log", "--log", Takes.COLUMNS, "put these columns on a log scale", adds_step=True)
LINEAR = Option("linear", "--no-log", Takes.COLUMNS, "keep these columns off a log scale")


class LogScale(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Either log(max(x, floor)), or ±log(1 + |x| / knee), which has room for zeros and negative values."""

    floor: Positive | None
    knee: Positive | None

    def __post_init__(self) -> None:
        if (self.floor is None) == (self.knee is None):
            raise ValueError("a log scale needs either a floor or a knee")

    def forward(self, values: Floats) -> Floats:
        return logs(values, self.floor, self.knee)

    def back(self, values: Floats) -> Floats:
        return np.exp(values) if self.knee is None else np.copysign(np.expm1(np.abs(values)), values) * self.knee


class Logs(Step, frozen=True, tag="logs"):
    options = (LOG, LINEAR)
    rescales = True

    columns: dict[str, LogScale]

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        scales, findings, numbers = {}, [], draft.numbers
        for column in (column for column in draft.table.columns if column.name in numbers):
            name, found = column.name, draft.distribution(column.name)
            suggested = found.is_skewed and not is_coordinate(words_of(column))
            if is_logged := wishes.decide(name, suggested, LOG, LINEAR):
                scales[name] = LogScale(found.floor, found.knee)
            if is_logged or suggested:
                reversal = wishes.asking(name, not is_logged, suggested, LOG, LINEAR)
                findings.append(Finding(LOGGED if is_logged else SKEWED, (name,), reversal=reversal))
        return cls(scales) if scales else None, findings

    def transform(self, columns: Columns) -> Columns:
        return {name: scale.forward(columns[name]) for name, scale in self.columns.items()}

    def inverse(self, columns: Columns) -> Columns:
        return {name: scale.back(columns[name]) for name, scale in self.columns.items()}

    def smooth(self, columns: Columns, estimated: Mapping[str, Mask], draws: Callable[[str], Floats]) -> Columns:
        """Logs pull the first steps of a count far apart, so each value is spread over its step."""
        steps = {name: smallest_step(columns[name]) for name in self.columns}
        coarse = (
            name for name, scale in self.columns.items() if COARSE * steps[name] > (scale.knee or scale.floor or 0)
        )
        return {name: columns[name] + steps[name] * (draws(name) - 0.5) for name in coarse}

    def check(self, names: Sequence[str]) -> None:
        check_named(self.columns, names)


def log_scales(steps: Sequence[Step]) -> dict[str, LogScale]:
    """The columns that these steps put on a log scale."""
    return next((step.columns for step in steps if isinstance(step, Logs)), {})
