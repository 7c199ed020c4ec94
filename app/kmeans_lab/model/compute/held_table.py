"""A table that one visitor's lab holds, with everything computed from it. Dropping it frees all of that."""

import weakref
from collections.abc import Iterable
from dataclasses import replace
from itertools import count as counting
from typing import TypeAlias

import numpy as np

from kmeans_core.support.progress import Progress
from kmeans_lab.model import segments
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.footprint import Footprint
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.state.extent import UNIT_SQUARE
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import LESSON_TABLE
from kmeans_lab.model.wording import count
from kmeans_presets import Dataset
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions, Table, read, table_of

Source: TypeAlias = bytes | str | Table | Dataset  # a file's contents, pasted text, or what has been read already

NO_COLUMNS = (0,)
EVERY_ROW = 0
_SELECTING = ("columns", "categories", "log", "linear", "proportions", "fill", "aside", "keep")


class HeldTable:
    def __init__(
        self,
        source: Source,
        title: str,
        about: str = "",
        options: ReadOptions | None = None,
        progress: Progress = None,
        index_columns: int = 0,
    ) -> None:
        self.title, self.about, self.options = title, about, options or ReadOptions()
        self.file = source if isinstance(source, bytes | str) else None  # kept, to read it another way
        if isinstance(source, bytes | str):
            source = read(source, options, progress)
        self.table = table_of(source) if isinstance(source, Dataset) else source
        self.shows_names = True  # of its rows, in the plot
        self._index_columns = index_columns  # how many of the last columns were a data frame's index
        self._given = source if isinstance(source, Dataset) else None
        self._serials = counting()
        self._selected: tuple[object, int, segments.Selection] | None = None
        self._applied: segments.Applied | None = None
        self._shown: tuple[object, Space] | None = None

        footprint = Footprint.of(self.table)
        self.nbytes = len(self.file or "") + footprint.total
        self._cache = Cache(megabytes=16 + (footprint.points + footprint.results) // 10**6)
        weakref.finalize(self, self._cache.clear)  # spaces and their cache refer to each other

    def is_careful(self, settings: Settings) -> bool:
        """Lessons were written, and arrays are given, as the very points to cluster."""
        return settings.prepare if settings.prepare is not None else not (settings.table == LESSON_TABLE or self._given)

    def left_out(self, settings: Settings) -> dict[str, str]:
        """The columns that are not used unless the visitor says so, and why."""
        if self._given and not self.is_careful(settings):
            return {column.name: "text" for column in self.table.columns if column.numbers is None}
        index = self.table.columns[len(self.table.columns) - self._index_columns :]
        return segments.left_out(self.table, self.is_careful(settings), settings.fill) | {
            each.name: "the index" for each in index
        }

    def numeric(self, settings: Settings) -> tuple[int, ...]:
        """The columns that are ticked as numbers, counted from 1."""
        if settings.columns == NO_COLUMNS:
            return ()
        columns, left_out = self.table.columns, self.left_out(settings)
        asked = tuple(at for at in self._within(settings.columns) if columns[at - 1].numbers is not None)
        return asked or tuple(at for at, column in enumerate(columns, 1) if column.name not in left_out)

    def chosen(self, settings: Settings) -> tuple[int, ...]:
        """The columns to cluster on, as numbers or as categories."""
        return self._within({*self.numeric(settings), *settings.categories} - {self.withheld(settings)})

    def known(self, settings: Settings) -> int:
        """The column of known labels, counted from 1; 0 if there is none."""
        width = len(self.table.columns)
        if settings.known is None:
            return width if self._given and self._given.groups is not None else 0
        return settings.known if settings.known <= width else 0

    def withheld(self, settings: Settings) -> int:
        """The known labels are not clustered, except in a lesson whose numbers were computed with them."""
        return 0 if settings.table == LESSON_TABLE and not settings.prepare else self.known(settings)

    def selection(self, settings: Settings) -> segments.Selection:
        """As it is when standardized. Raises a Refusal if the settings leave nothing to cluster."""
        return self._select(settings)[1]

    def space(self, settings: Settings) -> Space:
        scaled, known = settings.scale is not False, self.known(settings)
        try:
            serial, selection = self._select(settings)
        except Refusal as problem:
            return replace(no_table(self.title, str(problem)), scaled=scaled)
        shown = self._shown
        if not shown or shown[0] != (serial, known, scaled):
            data = selection.dataset
            if known:
                groups, names = segments.classes_of(selection, self.table.columns[known - 1].name)
                data = replace(data, groups=groups, group_names=names)
            about = self.about or f"{count(len(data.points), 'row')} and {count(len(data.columns), 'column')}."
            preparation = selection.preparation if selection.scale_notes else None
            space = Space(self.title, about, data, None, scaled, None, serial, self._cache, preparation)
            space = replace(space, may_sample=selection.careful)
            shown = self._shown = (serial, known, scaled), space
        return shown[1]

    def applied(self, saved: segments.Saved) -> segments.Applied:
        """Raises a Refusal if the table lacks what the segmentation needs."""
        applied = self._applied
        if not applied or applied.saved is not saved:
            self._cache.clear()  # the clustering's results make room
            applied = self._applied = segments.apply(saved, self.table)
        return applied

    def _select(self, settings: Settings) -> tuple[int, segments.Selection]:
        """The selection, with a number that no other has."""
        key = self.is_careful(settings), *(getattr(settings, name) for name in _SELECTING), self.withheld(settings)
        selected = self._selected
        if not selected or selected[0] != key:
            names = self._names(self.chosen(settings))
            is_suggested = not settings.columns
            selection = segments.select(self.table, names or (None if is_suggested else []), self._wishes(settings))
            if selected and _is_same(selection, selected[2]):
                serial = selected[1]
            else:
                serial = next(self._serials)
                self._cache.clear()  # some of its entries would keep the earlier points alive
            selected = self._selected = key, serial, selection
        return selected[1:]

    def _wishes(self, settings: Settings) -> segments.Wishes:
        said = dict.fromkeys(settings.keep, False) | dict.fromkeys(settings.aside, True)
        return segments.Wishes(
            careful=self.is_careful(settings),
            logs=dict.fromkeys(self._names(settings.linear), False) | dict.fromkeys(self._names(settings.log), True),
            as_categories=frozenset(self._names(settings.categories)),
            proportions=settings.proportions,
            fill=settings.fill,
            known=next(iter(self._names([self.withheld(settings)])), None),
            keep_wild=EVERY_ROW in settings.keep,
            set_aside={row - 1: aside for row, aside in said.items() if 1 <= row <= self.table.row_count},
        )

    def _within(self, places: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(at for at in places if 1 <= at <= len(self.table.columns)))

    def _names(self, places: Iterable[int]) -> list[str]:
        return [self.table.columns[at - 1].name for at in self._within(places)]


def _is_same(one: segments.Selection, other: segments.Selection) -> bool:
    return (one.preparation, one.careful) == (other.preparation, other.careful) and np.array_equal(one.rows, other.rows)


def no_table(title: str, why: str) -> Space:
    return Space(title, why, Dataset(np.empty((0, 2)), None, ("x", "y")), None, False, UNIT_SQUARE, None, Cache(1))
