"""How much memory a table takes with all that is computed from it, and how much a file will before it is read."""

from contextlib import suppress
from typing import NamedTuple

from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions, Table, read
from kmeans_presets.tables.workbooks import is_workbook
from kmeans_presets.tables.workbooks.sheet import open_archive, unpacked_size

RESULT_BYTES = 340  # for each row: enough for the starts at every k of the elbow chart
CENTER_BYTES = 14_000  # the same, for each column
WORKING_COPIES = 3  # of the points, while they are prepared, projected or fitted
READING_COST = 6  # bytes of memory that reading takes, for each byte of a file
WORKBOOK_COST = 4.5  # the same, for each byte that a workbook unpacks to
SAMPLE_BYTES = 100_000


class Footprint(NamedTuple):
    cells: int
    points: int
    results: int

    @staticmethod
    def of(table: Table, times: float = 1) -> "Footprint":
        """Return the bytes for this table, or for one like it with `times` as many rows."""
        rows, numeric = round(table.row_count * times), sum(column.numbers is not None for column in table.columns)
        return Footprint(round(table.nbytes * times), 8 * rows * numeric, rows * RESULT_BYTES + numeric * CENTER_BYTES)

    @property
    def total(self) -> int:
        """The peak bytes. Points are held raw and standardized; results pile up only after working copies are freed."""
        return self.cells + 2 * self.points + max(self.results, WORKING_COPIES * self.points)


def expected_bytes(file: bytes, options: ReadOptions) -> int:
    """Return about how many bytes reading and holding a file will take. A faulty file raises no error here."""
    guess = 0
    with suppress(Refusal):
        guess = _of_workbook(file) if is_workbook(file) else _of_text(file, options)
    return max(len(file) * READING_COST, len(file) + guess)


def _of_text(file: bytes, options: ReadOptions) -> int:
    """Return an estimate from the file's first rows, or 0 for a file that is too small to need one."""
    if len(file) < 10 * SAMPLE_BYTES or options.transpose:
        return 0
    end = max(file.rfind(newline, 0, SAMPLE_BYTES) for newline in (b"\n", b"\r")) + 1
    sample = file[: end + (file[end] == 0 and end % 2)]  # in UTF-16, a line ends in two bytes
    return Footprint.of(read(sample, options), len(file) / max(end, 1)).total


def _of_workbook(file: bytes) -> int:
    return round(unpacked_size(open_archive(file)) * WORKBOOK_COST)
