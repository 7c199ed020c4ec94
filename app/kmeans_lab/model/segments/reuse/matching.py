"""Finding a saved segmentation's columns in another table, and making sure that they still mean the same."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_UP, Context
from typing import Annotated, TypeAlias

import msgspec
import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr, trn
from kmeans_lab.model.segments.selection import Selection
from kmeans_lab.model.wording import amount
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.notes import Conversion
from kmeans_presets.tables.rereading import read_as
from kmeans_presets.tables.wording import listed, name_words, quoted

Text: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\S")]

FEWEST_TO_JUDGE = 5  # values; fewer may just be unusual rows
SLACK = 1.25


class SavedColumn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Text
    unit: Text | None  # written in its cells
    conversions: tuple[Conversion, ...]
    sizes: tuple[float, float, float, float] | None  # of its values other than 0: the least, 5%, 95% and the most
    negatives: bool  # whether it had any


def saved_columns(selection: Selection) -> Iterator[SavedColumn]:
    columns, values = {column.name: column for column in selection.table.columns}, selection.dataset
    numbers = dict(zip(values.columns, values.points.T, strict=True))
    for name in selection.preparation.columns:
        column, own = columns[name], numbers.get(name, np.empty(0))
        sizes = None
        if len(nonzero := np.abs(own[own != 0])):
            ends = np.quantile(nonzero, [0, 0.05, 0.95, 1]).tolist()
            least, low, high, most = map(_two_digits, ends, (ROUND_DOWN, ROUND_DOWN, ROUND_UP, ROUND_UP))
            sizes = least, low, high, most  # rounded, so that the file gives away no row's value
        yield SavedColumn(name, column.unit or None, tuple(sorted(column.conversions)), sizes, bool((own < 0).any()))


def matched(table: Table, wanted: Sequence[SavedColumn], categories: set[str]) -> tuple[Table, dict[str, Column]]:
    """The table with each wanted column under its saved name and read as it was; and those columns as they came."""
    found, columns = _found(table, [each.name for each in wanted]), {}
    for saved in wanted:
        column = own = found[saved.name]
        if saved.name not in categories and column.missing < table.row_count:
            column = read_as(column, saved.unit or "", saved.conversions, table.reading.decimal)
            if column.numbers is None:
                raise Refusal(tr("{column} should hold numbers, and has none.", column=quoted(column.name)))
            if saved.unit and column.unit not in ("", saved.unit):
                raise _changed(
                    tr(
                        "{column} was in {old_unit} and is now in {unit}.",
                        column=quoted(column.name),
                        old_unit=quoted(saved.unit),
                        unit=quoted(column.unit),
                    )
                )
        columns[own.name] = replace(column, name=saved.name)
    return replace(table, columns=tuple(columns.get(each.name, each) for each in table.columns)), found


def is_relabeled(saved: SavedColumn, heading: str, unit: str) -> bool:
    """Whether a unit has come or gone, in the column's heading or in its cells."""
    return name_words(heading) != name_words(saved.name) or unit != (saved.unit or "")


def check_range(saved: SavedColumn, heading: str, unit: str, values: Floats) -> None:
    """Raise a Refusal if most values are unlike any that the segments were made from."""
    if not len(values := values[(values != 0) & ~np.isnan(values)]):
        return
    sizes, name = np.abs(values), quoted(heading)
    if saved.unit == "%" and not unit and sizes.max() <= 1 and (not saved.sizes or saved.sizes[3] > 2):
        raise _changed(
            tr(
                "{column} was in percent, and now holds fractions such as {value}.",
                column=name,
                value=amount(values[0], 2),
            )
        )
    if not saved.sizes:
        return
    least, low, high, most = saved.sizes
    if is_relabeled(saved, heading, unit):  # which is a sign already, so less proof will do
        least, most = low, high
    elif len(values) < FEWEST_TO_JUDGE:
        return
    if np.mean((sizes < least / SLACK) | (sizes > most * SLACK)) > 0.5:
        raise _changed(
            tr(
                "{column} seems to be in another unit: its values were from about {least} to {most} in size, and are "
                "now around {median}.",
                column=name,
                least=amount(least, 2),
                most=amount(most, 2),
                median=amount(float(np.median(sizes)), 2),
            )
        )
    if not saved.negatives and np.mean(values < 0) > 0.5:
        raise _changed(tr("{column} had no negative values, and now most are negative.", column=name))


def _changed(problem: str) -> Refusal:
    # Translators: "it" is a column whose unit has changed.
    advice = tr("Convert it, or segment this table afresh.")
    return Refusal(f"{problem} {advice}")


def find_column(table: Table, name: str | None) -> Column | None:
    with suppress(Refusal):
        return table.column(name) if name else None
    return None


def _found(table: Table, names: list[str]) -> dict[str, Column]:
    exact = {column.name: column for column in table.columns}
    found = {name: exact[name] for name in names if name in exact}
    taken, missing = set(found), list[str]()
    for name in (name for name in names if name not in exact):
        # Looking for a near match goes through every column, so a wide table that is plainly another is spared it.
        column = find_column(table, name) if len(missing) < 20 else None
        if column and column.name not in taken:
            taken.add(column.name)
            found[name] = column
        else:
            missing.append(quoted(name))
    if missing:
        raise Refusal(
            trn(
                "The segmentation needs the column {missing}, which the table lacks. It has {columns}.",
                "The segmentation needs the columns {missing}, which the table lacks. It has {columns}.",
                len(missing),
                missing=listed(missing),
                columns=listed([quoted(column.name) for column in table.columns], most=20),
            )
        )
    return found


def _two_digits(size: float, rounding: str) -> float:
    return float(Context(2, rounding).create_decimal(repr(size)))
