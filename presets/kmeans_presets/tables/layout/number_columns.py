"""The columns that seem to hold numbers. What a row has in them shows whether it is data, names or units."""

from collections.abc import Iterable

from kmeans_presets.tables.cells import is_missing, is_text, parse
from kmeans_presets.tables.table import Record

LOOKED_AT_COLUMNS = 100  # and the last ten


class NumberColumns(tuple[int, ...]):
    """The indices, from 0, of the columns that seem to hold numbers."""

    @staticmethod
    def among(rows: list[list[str]], width: int) -> "NumberColumns":
        looked_at = (at for at in range(width) if at < LOOKED_AT_COLUMNS or at >= width - 10)
        return NumberColumns(at for at in looked_at if _holds_numbers([row[at] for row in rows if at < len(row)]))

    def cells(self, row: list[str]) -> list[str]:
        return [row[at] for at in self if at < len(row)]

    def values(self, *records: Record) -> list[float]:
        numbers = (parse(cell) for record in records for cell in self.cells(record.cells))
        return [number.value("point") for number in numbers if number]

    def units(self, records: Iterable[Record]) -> set[str]:
        """Return the units of the records' numbers. A number that was converted gives its conversion instead."""
        numbers = (parse(cell) for record in records for cell in self.cells(record.cells))
        return {number.remark or number.unit for number in numbers if number}

    def words(self, record: Record) -> int:
        return sum(map(is_text, self.cells(record.cells)))

    def is_data(self, record: Record) -> bool:
        return len(self.values(record)) > self.words(record)

    def is_subheader(self, record: Record) -> bool:
        """Return whether the record holds units or explanations, and is not data whose numbers are missing."""
        words, dashes = self.words(record), sum(cell.strip() == "-" for cell in record.cells)
        unlabeled = all(is_missing(cell) for at, cell in enumerate(record.cells) if at not in self)
        return not self.values(record) and (words > 1 or (unlabeled and words + dashes > 0))

    def are_named_by(self, names: list[str]) -> bool:
        """Return whether `names` gives each column a distinct name. The first may hold row names, and needs none."""
        wanted = NumberColumns(at for at in self if at)
        return len({name.strip() for name in wanted.cells(names)} - {""}) == len(wanted)


def _holds_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)][-15:]
    return bool(present) and 2 * sum(map(is_text, present)) <= len(present)
