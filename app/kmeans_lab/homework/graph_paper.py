"""Typed points on a grid, to work on with a pencil."""

import math
from dataclasses import dataclass

from kmeans_core.support.language import localized

WIDEST, TALLEST = 200, 110  # in the drawing's units
MOST_LINES = 16


@dataclass(frozen=True)
class Grid:
    across: list[tuple[float, str]]  # each line's place and label
    up: list[tuple[float, str]]
    points: list[tuple[float, float]]


def graph_paper(points: list[list[float]]) -> Grid:
    """A grid that holds the points, with one scale for both axes and its lines on round numbers."""
    xs, ys = zip(*points, strict=True)
    least = (max(max(xs) - min(xs), max(ys) - min(ys)) or MOST_LINES) / MOST_LINES
    gap = next(each for size in (1, 2, 5, 10) if (each := size * 10 ** math.floor(math.log10(least))) >= least)
    gap = max(gap, 1) if all(value % 1 == 0 for value in (*xs, *ys)) else gap
    columns, rows = (range(math.floor(min(each) / gap), math.ceil(max(each) / gap) + 1) for each in (xs, ys))
    size = min(WIDEST / max(len(columns) - 1, 1), TALLEST / max(len(rows) - 1, 1))
    return Grid(
        across=[(round((line - columns[0]) * size, 1), localized(f"{line * gap:g}")) for line in columns],
        up=[(round((rows[-1] - line) * size, 1), localized(f"{line * gap:g}")) for line in reversed(rows)],
        points=[(round((x / gap - columns[0]) * size, 1), round((rows[-1] - y / gap) * size, 1)) for x, y in points],
    )
