"""Reading a column as an earlier table's was read. A column of nothing but "Agree" does not show that by itself."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from kmeans_presets.tables.cells import FORMS, MULTIPLES, is_currency, parse
from kmeans_presets.tables.notes import Conversion
from kmeans_presets.tables.table import Column


def read_as(column: Column, unit: str, conversions: Collection[Conversion], decimal: str | None) -> Column:
    """The column with the earlier conversions, and in the earlier unit if only K, M or B sets the two apart."""
    (base, power), own_power = _split(unit), _split(column.unit)[1]
    if power and (Conversion.MULTIPLE in column.conversions or own_power not in (0, power)):
        whole = _converted(column, {Conversion.MULTIPLE}, decimal) if own_power else column
        if whole.numbers is not None and whole.unit == base:
            return replace(whole, numbers=whole.numbers / 10**power, unit=unit)
    is_unlike = column.numbers is None or column.strays or column.unit != unit
    return _converted(column, conversions, decimal) if is_unlike and {*conversions} - column.conversions else column


def _split(unit: str) -> tuple[str, int]:
    """A unit such as $K, as its currency and its power of ten."""
    for letters, power in MULTIPLES.items():
        base = unit.replace(letters, "", 1)
        if letters in unit and letters not in "mb" and (not base or is_currency(base)):  # m and b are often units
            return base, power
    return unit, 0


def _converted(column: Column, conversions: Collection[Conversion], decimal: str | None) -> Column:
    """The column as it is, unless these conversions read as many of its cells in one unit."""
    forms = [form for form in FORMS if not form.needs or form.remark in conversions]
    numbers = {cell: number for cell in set(column.cells()) if (number := parse(cell, forms))}
    values = np.array(
        [numbers[cell].value(decimal or "point") if cell in numbers else np.nan for cell in column.cells()]
    )
    units, missing = {number.unit for number in numbers.values()}, int(np.isnan(values).sum())
    if len(units) != 1 or (column.numbers is not None and missing > column.missing):
        return column
    return replace(column, numbers=values, missing=missing, strays=0, unit=units.pop())
