"""Whether a column holds numbers, in which unit and with which decimal mark, and their values."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from statistics import median

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import localized, tr
from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_presets.tables.cell_shapes import Shaped, divisor
from kmeans_presets.tables.cells import Evidence, Form, Number, forms_of, is_currency, is_missing, parse
from kmeans_presets.tables.gathering import Cells
from kmeans_presets.tables.options import DECIMALS, AmbiguousTable, Answer
from kmeans_presets.tables.table import unpack_rows
from kmeans_presets.tables.wording import quoted

CERTAIN = 100  # so many cells that fit only one decimal mark are not slips
COMMON_SHAPES = 1000  # numbers have few shapes, so a column with hardly any among these is text
_SWAP_MARKS = str.maketrans(",.", ".,")


class Survey:
    """What the cells of one column look like. `parse_shape` is `parse`, with a memory that all columns share."""

    def __init__(self, cells: Cells, column: Shaped, parse_shape: Callable[[str], Number | None]) -> None:
        self.cells, self.column = cells, column
        shapes, counts, typed = column.shapes, column.counts(), cells.units.total()
        codes = [code for code in counts.nonzero()[0].tolist() if not is_missing(shapes[code])]
        present = typed + int(counts[codes].sum())
        self.missing = len(column.codes) - present  # blanks, and marks such as NA
        if len(codes) > COMMON_SHAPES:
            common = np.take(codes, np.argsort(-counts[codes], kind="stable")[:COMMON_SHAPES]).tolist()
            if 4 * (typed + sum(counts[code] for code in common if parse_shape(shapes[code]))) < present:
                codes = common
        self.codes = {shapes[code]: code for code in codes}
        self.counts = Counter(dict(zip(self.codes, counts[codes].tolist(), strict=True)))
        self.forms, numbers = self._find_numbers(parse_shape)
        self.unit, self.numbers = self._in_one_unit(numbers)
        self.is_numeric = 2 * (typed + self._count(self.numbers)) >= present > 0

        # The cells that fit both decimal marks, as a workbook's typed numbers do, and those that prove one.
        self.ambiguous = typed + self._count(shape for shape, number in self.numbers.items() if number.ambiguous)
        self.proofs = {
            "point": self._count(shape for shape, number in self.numbers.items() if number.comma is None),
            "comma": self._count(shape for shape, number in self.numbers.items() if number.point is None),
        }

    def _count(self, shapes: Iterable[str]) -> int:
        return sum(map(self.counts.__getitem__, shapes))

    def _find_numbers(self, parse_shape: Callable[[str], Number | None]) -> tuple[list[Form], dict[str, Number]]:
        """Return the forms that this column allows, and the shapes that have one of them."""
        numbers = {shape: number for shape in self.counts if (number := parse_shape(shape))}
        units = {number.unit for number in numbers.values()} | self.cells.units.keys()
        forms = forms_of(Evidence(self.counts, units, self.cells.texts()))
        if any(form.needs for form in forms):
            numbers = {shape: number for shape in self.counts if (number := parse(shape, forms))}
        return forms, numbers

    def _in_one_unit(self, numbers: dict[str, Number]) -> tuple[str, dict[str, Number]]:
        """Return the commonest unit, and the numbers that are in it. $5 and 5 are alike; 5 kg and 5 are not."""
        counts = self.cells.units.copy()
        for shape, number in numbers.items():
            counts[number.unit] += self.counts[shape]
        units = sorted(counts, key=lambda unit: (-counts[unit], unit)) or [""]
        unit = units[0] or next(filter(is_currency, units[1:]), "")
        alike = {unit, ""} if unit and is_currency(unit) else {unit}
        return unit, {shape: number for shape, number in numbers.items() if number.unit in alike}

    def decimal(self) -> str | None:
        """Return the decimal mark, if the column shows it. A few odd cells do not outweigh many that fit both marks."""
        other, mark = sorted(DECIMALS, key=self.proofs.__getitem__)
        if self.proofs[mark] == self.proofs[other]:
            return None
        if self.proofs[mark] >= min(CERTAIN, self.ambiguous / 2):
            return mark
        # Two or more count if their mark puts the ambiguous values on the scale of the others.
        sure, with_mark, with_other = self._scale(mark, False), self._scale(mark, True), self._scale(other, True)
        return None if self.proofs[mark] == 1 or abs(with_other - sure) < abs(with_mark - sure) else mark

    def _scale(self, decimal: str, ambiguous: bool) -> float:
        """Return the median order of magnitude of the ambiguous numbers, or of the others. NaN if there are none."""
        sizes: Counter[float] = Counter()
        for shape, number in self.numbers.items():
            if number.ambiguous == ambiguous and (value := number.value(decimal)):
                sizes[math.log(abs(value))] += self.counts[shape]
        return median(sizes.elements()) if sizes else math.nan

    def first(self, shapes: Iterable[str]) -> tuple[int, str]:
        """Return the row and text of the first cell of any of these shapes."""
        row = int(np.isin(self.column.codes, [self.codes[shape] for shape in shapes]).argmax())
        return row, unpack_rows(self.cells.text_blocks, np.array([row]))[0]

    def values(self, decimal: str) -> Floats:
        """Return each cell's value, or NaN where there is no usable number."""
        divisors, irregular = np.full(len(self.column.shapes), math.nan), []
        for shape, number in self.numbers.items():
            if self.ambiguous and getattr(number, decimal) is None:
                continue  # where the mark matters, a cell with the other one may be a slip
            if power := divisor(shape, number.value(decimal)):
                divisors[self.codes[shape]] = power
            else:
                irregular.append(self.codes[shape])
        values = self.column.divided(divisors)
        if irregular:
            rows = np.flatnonzero(np.isin(np.arange(len(divisors)), irregular).take(self.column.codes))
            values[rows] = self._from_text(unpack_rows(self.cells.text_blocks, rows), decimal)
        if self.cells.units:
            held = np.concatenate(self.cells.values)
            values = np.where(np.isnan(held), values, np.round(held * 100, 12) if self.unit == "%" else held)
        if irregular or self.cells.units:
            values[np.abs(values) > LARGEST_VALUE] = math.nan
        return values

    def _from_text(self, cells: list[str], decimal: str) -> list[float]:
        """Return the values of cells whose digits are not enough: exponents, very long numbers, durations and so on."""
        with suppress(ValueError):
            return list(map(float, (cell.translate(_SWAP_MARKS) for cell in cells) if decimal == "comma" else cells))
        numbers = {cell: parse(cell, self.forms) for cell in set(cells)}
        return [number.value(decimal) if number else math.nan for number in map(numbers.get, cells)]


def choose_decimal(survey: Survey, in_table: set[str], usual: str | None, lines: Sequence[int]) -> str:
    """Return the decimal mark for a column that does not show one: its table's, or else the format's usual one."""
    if len(in_table) == 1:
        return next(iter(in_table))
    if usual and not in_table:
        return usual
    if not (shapes := [shape for shape, number in survey.numbers.items() if number.ambiguous]):
        return "point"
    row, cell = survey.first(shapes)
    number = parse(cell, survey.forms)
    point, comma = (localized(f"{number and number.value(name):.15g}") for name in DECIMALS)
    question = tr(
        "On line {line}, {text} could mean {one} or {other}. Which is the decimal mark?",
        line=lines[row],
        text=quoted(cell),
        one=point,
        other=comma,
    )
    answers = [
        Answer("point", tr("Decimal point: {number}", number=point)),
        Answer("comma", tr("Decimal comma: {number}", number=comma)),
    ]
    raise AmbiguousTable(question, "decimal", answers, lines[row], cell)
