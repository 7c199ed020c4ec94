"""A segmentation without its rows: all that it takes to place the rows of another table.

These classes are the saved file's form, which docs/segments.md describes. People keep such files, so a change to a
field here or in a step needs a new version, and a conversion like that of `version_1.py`.
"""

import math
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, Union

import msgspec
import numpy as np

from kmeans_core.support.lazy import cached_property
from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_lab.model.segments.findings.members import members
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.preparing.pipeline import STEPS, Preparation, cleaned
from kmeans_lab.model.segments.preparing.step import Draft, Step
from kmeans_lab.model.segments.preparing.steps.summaries import Summaries
from kmeans_lab.model.segments.reuse.fingerprints import fingerprints
from kmeans_lab.model.segments.reuse.matching import SavedColumn, Text, saved_columns
from kmeans_lab.model.segments.segmentation import Segmentation

REACH = 1.5  # a segment reaches this many times as far as its farthest member

Fingerprint: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}([0-9a-f]{8})?\Z")]
if TYPE_CHECKING:
    AnyStep: TypeAlias = Step
else:
    AnyStep = Union[STEPS]  # noqa: UP007


class SavedSegment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Text
    rows: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    reach: Annotated[float, msgspec.Meta(ge=0)]  # a row farther than this from its nearest center fits no segment
    tie_rank: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
    center: tuple[Annotated[float, msgspec.Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)], ...]  # after the preparation


class Saved(msgspec.Struct, frozen=True, forbid_unknown_fields=True, eq=False, dict=True, weakref=True):
    format: Literal["kmeans-lab segmentation"]
    version: Literal[2]
    columns: Annotated[tuple[SavedColumn, ...], msgspec.Meta(min_length=1)]
    steps: tuple[AnyStep, ...]
    segments: Annotated[tuple[SavedSegment, ...], msgspec.Meta(min_length=1)]
    name_column: Text | None
    set_aside: tuple[Fingerprint, ...]  # the rows that were set aside although no step would catch them

    def __post_init__(self) -> None:
        names, places = self.preparation.names, [STEPS.index(type(step)) for step in self.steps]
        if len(set(names)) < len(names):
            raise ValueError("a column is listed twice")
        if places != sorted(set(places)):
            raise ValueError("its steps are out of order")
        for step in self.steps:
            step.check(names)
        for number, segment in enumerate(self.segments, 1):
            if len(segment.center) != len(names):
                raise ValueError(f"the center of segment {number} must be {len(names)} numbers, one for each column")

    @cached_property
    def preparation(self) -> Preparation:
        return Preparation(tuple(column.name for column in self.columns), self.steps)

    @property
    def nbytes(self) -> int:
        return len(self.preparation.features) * (1500 + 32 * len(self.segments)) + 150 * len(self.set_aside)


def to_saved(found: Segmentation) -> Saved:
    """The saved form, with which its own table, or any part of it, gets the labels that it has now."""
    selection, preparation, names = found.selection, found.preparation, name_column(found.selection.table)
    marks: list[str] = []
    if selection.set_aside:
        # In a part of the table, arithmetic would not find the summaries.
        steps = (step for step in preparation.steps if not isinstance(step, Summaries))
        draft = cleaned(Draft.of(selection.table, preparation.columns), steps)
        aside = np.array(list(selection.set_aside), dtype=np.intp)
        marks = fingerprints(draft.as_written(), aside[draft.is_usable[aside]], selection.rows, names)
    centers, inside = found.run.centers, members(found)
    # A segment of equal rows has no extent of its own.
    least = math.sqrt(found.run.wcss / len(found.labels)) or 1e-9 * float(np.abs(centers).max())
    reaches = (REACH * max(float(inside.distances[own[-1]]), least) for own in inside.ranked)
    each_segment = zip(found.segments, reaches, found.tie_ranks.tolist(), centers.tolist(), strict=True)
    return Saved(
        "kmeans-lab segmentation",
        2,
        tuple(saved_columns(selection)),
        preparation.steps,
        tuple(
            SavedSegment(own.name, own.size, reach, rank, tuple(center)) for own, reach, rank, center in each_segment
        ),
        names.name if names else None,
        tuple(marks),
    )
