"""Saved files of version 1, which listed each coordinate with all that was done to it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec

from kmeans_lab.model.segments.preparing.step import Feature, Positive, Step
from kmeans_lab.model.segments.preparing.steps.categories import Categories
from kmeans_lab.model.segments.preparing.steps.gaps import Fitted, Gaps
from kmeans_lab.model.segments.preparing.steps.logs import Logs, LogScale
from kmeans_lab.model.segments.preparing.steps.outliers import Outliers
from kmeans_lab.model.segments.preparing.steps.places import Places
from kmeans_lab.model.segments.preparing.steps.standardize import Standardize
from kmeans_lab.model.segments.preparing.steps.summaries import Summaries
from kmeans_lab.model.segments.reuse.matching import SavedColumn, Text
from kmeans_lab.model.segments.reuse.saved import Fingerprint, Saved, SavedSegment
from kmeans_presets.tables.notes import Conversion


class _Scale(msgspec.Struct, forbid_unknown_fields=True):
    name: Text
    log_floor: Positive | None
    center: float
    scale: Positive
    lowest: float | None
    highest: float | None


class _Coordinate(_Scale):
    level: Text | None
    unit: Text | None
    wrap_below: float | None


class _FillColumn(_Scale):
    lowest: float
    highest: float
    weights: list[Fitted]


class _FillKind(msgspec.Struct, forbid_unknown_fields=True):
    share: Positive
    mean: list[Fitted]


class Version1(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    columns: Annotated[list[_Coordinate], msgspec.Meta(min_length=1)]
    segments: Annotated[tuple[SavedSegment, ...], msgspec.Meta(min_length=1)]
    name_column: Text | None
    named_totals: bool
    set_aside: tuple[Fingerprint, ...]
    fill_columns: tuple[_FillColumn, ...] = ()
    fill_kinds: tuple[_FillKind, ...] = ()

    def upgraded(self) -> Saved:
        """The same segmentation in today's form. It gives every row the same label."""
        columns = {
            each.name: SavedColumn(each.name, each.unit, (Conversion.RATING,), None, True) for each in self.columns
        }
        features = tuple(Feature(each.name, each.level) for each in self.columns)
        if len(set(features)) < len(features):
            raise ValueError("a column is listed twice")
        steps = tuple(self._steps(features))
        saved = Saved(
            "kmeans-lab segmentation", 2, (*columns.values(),), steps, self.segments, self.name_column, self.set_aside
        )
        if saved.preparation.features != features:
            raise ValueError("a category’s values are not listed together")
        return saved

    def _steps(self, features: Sequence[Feature]) -> Iterator[Step]:
        numbers, levels = [each for each in self.columns if each.level is None], dict[str, tuple[str, ...]]()
        for each in self.columns:
            if each.level is not None:
                levels[each.name] = (*levels.get(each.name, ()), each.level)
        if self.named_totals and self.name_column:
            yield Summaries(self.name_column)
        yield Categories(levels)
        yield Places((), {each.name: each.wrap_below for each in numbers if each.wrap_below is not None})
        if (logs := _logs(numbers)).columns:
            yield logs
        yield Outliers({each.name: (each.lowest, each.highest) for each in numbers})
        if fill := self.fill_columns:
            yield Gaps(
                len(fill) - max(0, min((len(fill) - 1) // 2, len(fill) - 3)),
                {each.name: (each.lowest, each.highest) for each in fill},
                _logs(fill),
                Standardize({each.name: (each.center, each.scale) for each in fill}),
                [each.mean for each in self.fill_kinds],
                [each.share for each in self.fill_kinds],
                [each.weights for each in fill],
            )
        scales = {feature.name: (own.center, own.scale) for feature, own in zip(features, self.columns, strict=True)}
        if set(scales.values()) != {(0, 1)}:
            yield Standardize(scales)


def _logs(columns: Sequence[_Scale]) -> Logs:
    return Logs({each.name: LogScale(each.log_floor, None) for each in columns if each.log_floor})
