"""A table that one visitor's lab holds, with everything computed from it. Dropping it frees all of that."""

import weakref
from dataclasses import replace
from itertools import count as counting
from typing import TypeAlias

import numpy as np

from kmeans_core.support.language import tr, trn
from kmeans_core.support.progress import Progress
from kmeans_lab.model import segments
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.footprint import Footprint
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.state.extent import UNIT_SQUARE
from kmeans_lab.model.state.preparing import NO_COLUMNS, step_wishes, within
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import LESSON_TABLE
from kmeans_presets import Dataset
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions, Table, read, table_of

Source: TypeAlias = bytes | str | Table | Dataset  # a file's contents, pasted text, or what has been read already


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
        self._selected: tuple[segments.Wishes, int, segments.Selection] | None = None
        self._applied: segments.Applied | None = None
        self._shown: tuple[object, segments.Selection, Space] | None = None

        footprint = Footprint.of(self.table)
        self.nbytes = len(self.file or "") + footprint.total
        self._cache = Cache(megabytes=16 + (footprint.points + footprint.results) // 10**6)
        weakref.finalize(self, self._cache.clear)  # spaces and their cache refer to each other

    def left_out(self, settings: Settings) -> dict[str, str]:
        """The columns that are not used unless the visitor says so, and the code for why."""
        if self._is_just_points(settings):
            return {column.name: "text" for column in self.table.columns if column.numbers is None}
        index = self.table.columns[len(self.table.columns) - self._index_columns :]
        return segments.left_out(self.table, self._wishes(settings)) | {each.name: "index" for each in index}

    def numeric(self, settings: Settings) -> tuple[int, ...]:
        """The columns that are ticked as numbers, counted from 1."""
        if settings.columns == NO_COLUMNS:
            return ()
        left_out = self.left_out(settings)
        suggested = (at for at, column in enumerate(self.table.columns, 1) if column.name not in left_out)
        return self._asked(settings) or tuple(suggested)

    def chosen(self, settings: Settings) -> tuple[int, ...]:
        """The columns to cluster on, as numbers or as categories."""
        return within(self.table, {*self.numeric(settings), *settings.of("categories")} - {self.known(settings)})

    def known(self, settings: Settings) -> int:
        """The column of known labels, counted from 1; 0 if there is none."""
        width = len(self.table.columns)
        if settings.known is None:
            return width if self._given and self._given.groups is not None else 0
        return settings.known if settings.known <= width else 0

    def wishes(self, settings: Settings) -> segments.Wishes:
        """The settings in the terms of `select`, for a standardized table."""
        wishes = self._wishes(settings)
        is_suggested = settings.columns != NO_COLUMNS and not self._asked(settings)
        if is_suggested and not (self._index_columns or self._is_just_points(settings)):
            return wishes
        return wishes.changed({"columns": tuple(self.table.columns[at - 1].name for at in self.chosen(settings))})

    def selection(self, settings: Settings) -> segments.Selection:
        """The rows and columns that the settings choose. Raises a Refusal if they leave nothing to cluster."""
        return self._spaces(settings)[0]

    def space(self, settings: Settings) -> Space:
        try:
            return self._spaces(settings)[1]
        except Refusal as problem:
            return replace(no_table(self.title, str(problem)), scaled=settings.scale is not False)

    def applied(self, saved: segments.Saved) -> segments.Applied:
        """Raises a Refusal if the table lacks what the segmentation needs."""
        applied = self._applied
        if not applied or applied.saved is not saved:
            self._cache.clear()  # the clustering's results make room
            applied = self._applied = segments.apply(saved, self.table)
        return applied

    def _spaces(self, settings: Settings) -> tuple[segments.Selection, Space]:
        scaled, known = settings.scale is not False, self.known(settings)
        key = settings.table, settings.columns, settings.prepare, known, scaled, *settings.of_steps().values()
        shown = self._shown
        if not shown or shown[0] != key:
            serial, selection = self._select(self.wishes(settings))
            data, selection = selection.dataset, selection if scaled else selection.rescaled()
            if known:
                groups, names = segments.classes_of(selection, self.table.columns[known - 1].name)
                data = replace(data, groups=groups, group_names=names)
            rows = trn("{n:,} row", "{n:,} rows", len(data.points))
            columns = trn("{n:,} column", "{n:,} columns", len(data.columns))
            # Translators: a table's size, as in "150 rows and 4 columns."
            about = self.about or tr("{rows} and {columns}.", rows=rows, columns=columns)
            space = Space(self.title, about, data, None, scaled, None, serial, self._cache, selection)
            shown = self._shown = key, selection, space
        return shown[1:]

    def _select(self, wishes: segments.Wishes) -> tuple[int, segments.Selection]:
        """The selection, with a number that only one of the same points has."""
        selected = self._selected
        if not selected or selected[0] != wishes:
            selection = segments.select(self.table, None, wishes)
            if selected and _has_same_points(selection, selected[2]):
                serial = selected[1]
            else:
                serial = next(self._serials)
                self._cache.clear()  # some of its entries would keep the earlier points alive
            selected = self._selected = wishes, serial, selection
        return selected[1:]

    def _wishes(self, settings: Settings) -> segments.Wishes:
        known = self.table.columns[at - 1].name if (at := self.known(settings)) else None
        return segments.Wishes(prepare=self._prepares(settings), known=known, **step_wishes(self.table, settings))

    def _prepares(self, settings: Settings) -> bool:
        """A lesson's table and an array are, unless they ask, the very points to cluster."""
        return not (settings.table == LESSON_TABLE or self._given) if settings.prepare is None else settings.prepare

    def _is_just_points(self, settings: Settings) -> bool:
        return bool(self._given) and not self._prepares(settings)

    def _asked(self, settings: Settings) -> tuple[int, ...]:
        return tuple(
            at for at in within(self.table, settings.columns) if self.table.columns[at - 1].numbers is not None
        )


def _has_same_points(one: segments.Selection, other: segments.Selection) -> bool:
    return one.preparation == other.preparation and np.array_equal(one.rows, other.rows)


def no_table(title: str, why: str) -> Space:
    return Space(title, why, Dataset(np.empty((0, 2)), None, ("x", "y")), None, False, UNIT_SQUARE, None, Cache(1))
