"""Calamine holds a sheet as a full rectangle, so one far value can take more memory than the whole table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_core.support.language import series, tr
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.limits import check_shape

_reserve: ContextVar[Callable[[int], None]] = ContextVar("reserve", default=lambda size: None)


@contextmanager
def reserving(reserve: Callable[[int], None]) -> Iterator[None]:
    """Call `reserve` with the bytes that a workbook's empty cells will take, before they do. It may raise a Refusal."""
    token = _reserve.set(reserve)
    try:
        yield
    finally:
        _reserve.reset(token)


class Held(NamedTuple):
    """The cells of the sheets that are in memory together."""

    cells: int = 0
    unwritten: int = 0  # those that take no bytes in the file, so that its size does not show them


def admit(lines: Indices, columns: Indices, filled: int, cell_bytes: int, others: Held) -> Held:
    """Return what is held with this sheet too, or refuse it.

    The values that the file writes out end at these lines and columns, from 1. With repeats they fill `filled` cells.
    """
    height, width = int(lines.max(initial=0)), int(columns.max(initial=0))
    unwritten = max(0, height * width - len(lines))
    try:
        check_shape(height, width, others.cells)
        _reserve.get()((others.unwritten + unwritten) * cell_bytes)
    except Refusal as refusal:
        if height * width <= 2 * filled:
            raise
        lowest, rightmost = (height, np.max(columns[lines == height])), (np.max(lines[columns == width]), width)
        names = dict.fromkeys(f"{_letters(int(column))}{line}" for line, column in (lowest, rightmost))
        # Translators: {cells} is one or two cells of a spreadsheet, such as ZZ4000.
        advice = tr(
            "The sheet is mostly empty, but counts as far as {cells}. Delete any stray value there.",
            cells=series(names),
        )
        raise Refusal(f"{refusal} {advice}") from None
    return Held(others.cells + height * width, others.unwritten + unwritten)


def _letters(column: int) -> str:
    """Return a column's name in a spreadsheet: 1 is A, and 27 is AA."""
    return _letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""
