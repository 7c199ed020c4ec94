"""How large a table may be."""

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal

MOST_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 400_000_000  # a workbook is a zip archive
MOST_ROWS = 2_000_000
MOST_COLUMNS = 20_000
MOST_CELLS = 30_000_000
LONGEST_LINE = 2_000_000  # characters


def check_size(size: int) -> None:
    """Refuse a file by its size in bytes, which is known before it is read or sent."""
    if size > MOST_BYTES:
        raise Refusal(tr("The file is larger than the limit of {most:,.0f} MB.", most=MOST_BYTES / 1e6))


def check_unpacked_size(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise Refusal(
            tr(
                "The workbook unpacks to more than the limit of {most:,.0f} MB. Save it as CSV.",
                most=MOST_UNPACKED_BYTES / 1e6,
            )
        )


def check_line(length: int) -> None:
    if length > LONGEST_LINE:
        raise Refusal(tr("A line is longer than the limit of {most:,} characters.", most=LONGEST_LINE))


def check_shape(rows: int, columns: int, other_cells: int = 0) -> None:
    if rows > MOST_ROWS:
        raise Refusal(tr("The table has more than the limit of {most:,} rows.", most=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise Refusal(tr("The table has more than the limit of {most:,} columns.", most=MOST_COLUMNS))
    if rows * columns + other_cells > MOST_CELLS:
        raise Refusal(tr("The table has more than the limit of {most:,} cells.", most=MOST_CELLS))
