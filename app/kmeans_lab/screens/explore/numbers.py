"""The current step as two tables: the centers, and each point's distance to every center."""

import math

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import localized, tr, translatable, trc, trn
from kmeans_core.support.ties import TIE
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import color_of
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.report.elements import Node
from kmeans_lab.model.wording import amount, coordinate, shortened
from kmeans_lab.screens.explore.typing_in import form_fields

PAGE_ROWS = 100
LISTED_COLUMNS = 6
MOST_NAMED = 20  # so few points have their numbers on the plot


@part(Turn.CHARTS, showing(view="explore", panel="numbers"), unhidden("numbers"))
def numbers(analysis: Analysis) -> Scene:
    space, settings, view = analysis.space, analysis.settings, analysis.projection
    first = (min(settings.row, space.n) - 1) // PAGE_ROWS * PAGE_ROWS
    rows = np.arange(first, min(first + PAGE_ROWS, space.n))
    order = analysis.slots[: len(analysis.centers_on_show)].argsort()
    flat, named = view.flatten(analysis.centers_on_show[order]), view.spots[: space.n * (space.n <= MOST_NAMED)]
    # Translators: the rows of a table that are shown.
    shown = tr("{first:,} to {last:,} of {total:,}", first=first + 1, last=int(rows[-1]) + 1, total=space.n)
    return {
        "numbers.centers": _centers_table(analysis, order),
        "numbers.points": _points_table(analysis, rows, order),
        "numbers.spots": view.spots[rows].tolist(),
        "numbers.note": _note(analysis),
        "numbers.page": shown if space.n > PAGE_ROWS else "",
        "numbers.earlier": f"row={max(1, first + 1 - PAGE_ROWS)}",
        "numbers.later": f"row={min(space.n, first + 1 + PAGE_ROWS)}",
        "numbers.at_first": first == 0,
        "numbers.at_last": first + PAGE_ROWS >= space.n,
        "scatter/tags": {"x": flat[:, 0], "y": flat[:, 1], "text": [str(slot + 1) for slot in analysis.slots[order]]},
        "scatter/names": {"x": named[:, 0], "y": named[:, 1], "text": [f"P{at + 1}" for at in range(len(named))]},
        **form_fields(analysis),
    }


def _note(analysis: Analysis) -> str:
    space, notes = analysis.space, []
    if analysis.settings.labels and analysis.first_labels is None:
        notes.append(
            tr("The link’s labels are not used: there must be {number:,}, with no cluster left out.", number=space.n)
        )
    if space.scaled:
        notes.append(tr("The values are standardized."))
    if space.d > LISTED_COLUMNS:
        notes.append(
            trn(
                "Distances use all {n:,} column; the first {listed} are listed.",
                "Distances use all {n:,} columns; the first {listed} are listed.",
                space.d,
                listed=LISTED_COLUMNS,
            )
        )
    return " ".join(notes)


def _centers_table(analysis: Analysis, order: Indices) -> list[Node]:
    centers, labels = analysis.centers_on_show, analysis.labels_on_show()
    if not len(centers):
        return [["tbody", {}, ["tr", {}, _cell(tr("No centers yet."))]]]
    head = [_heading(tr("Center")), *_column_headings(analysis), _heading(tr("Points")), _heading(tr("WCSS"))]
    places, body, total = _formatted(centers[:, :LISTED_COLUMNS], analysis), [], 0.0
    for index in order.tolist():
        sums = ["–", "–"]
        if labels is not None:
            members = analysis.space.points[labels == index]
            error = float(((members - centers[index]) ** 2).sum())
            sums, total = [localized(f"{len(members):,}"), amount(error)], total + error
        name = ["th", {"scope": "row"}, _badge(analysis.slots[index])]
        body.append(["tr", {}, name, *map(_cell, [*places[index], *sums])])
    table: list[Node] = [["thead", {}, ["tr", {}, *head]], ["tbody", {}, *body]]
    if labels is not None:
        name = ["th", {"scope": "row", "colspan": len(head) - 2}, trc("the row of totals, for all centers", "All")]
        table.append(["tfoot", {}, ["tr", {}, name, _cell(localized(f"{len(labels):,}")), _cell(amount(total))]])
    return table


def _points_table(analysis: Analysis, rows: Indices, order: Indices) -> list[Node]:
    points, slots, is_squared = analysis.space.points[rows], analysis.slots, analysis.settings.squared
    labels, before = analysis.labels_on_show(rows), analysis.labels_on_show(rows, before=True)
    squares = ((points[:, None] - analysis.centers_on_show[order]) ** 2).sum(axis=2)
    is_nearest = (squares <= squares.min(axis=1, keepdims=True, initial=np.inf) * (1 + TIE)).tolist()
    distances = _formatted(squares, analysis, power=2) if is_squared else _formatted(np.sqrt(squares), analysis)
    head = [_heading(tr("Point")), *_column_headings(analysis)]
    head += [_distance_heading(slots[index], is_squared) for index in order]
    head += [_heading(tr("Cluster")), _heading(trc("heading: whether the point changed cluster", "Changed"))]
    # Translators: in the column "Changed", the cluster that the point was in before.
    was = [tr("was {cluster}", cluster=slot + 1) for slot in slots.tolist()]
    body, unchanged = [], tr("no")
    for at, (row, values) in enumerate(
        zip(rows.tolist(), _formatted(points[:, :LISTED_COLUMNS], analysis), strict=True)
    ):
        cells = [["th", {"scope": "row"}, f"P{row + 1}"], *map(_cell, values)]
        cells += [
            _cell(["mark", {}, text] if near else text)
            for text, near in zip(distances[at], is_nearest[at], strict=True)
        ]
        changed = labels is not None and before is not None and labels[at] != before[at]
        cells.append(_cell("–" if labels is None else _badge(slots[labels[at]])))
        cells.append(_cell("–" if before is None else was[before[at]] if changed else unchanged))
        body.append(["tr", {"data-changed": ""} if changed else {}, *cells])
    return [["thead", {}, ["tr", {}, *head]], ["tbody", {}, *body]]


def _formatted(values: Floats, analysis: Analysis, power: int = 1) -> list[list[str]]:
    """Return the values as text, precise to a thousandth of the plot or finer, without needless decimals."""
    decimals = max(2, 3 - round(power * math.log10(analysis.projection.extent.size.max())))
    if analysis.space.n <= MOST_NAMED:  # to be checked by hand, so short numbers are given whole
        decimals = next(
            (each for each in range(decimals + 3) if np.allclose(values.round(each), values, 1e-12, 0)), decimals + 1
        )
    return [[coordinate(value, decimals) for value in row] for row in values.tolist()]


def _column_headings(analysis: Analysis) -> list[Node]:
    return [_heading(shortened(name, 14)) for name in analysis.space.column_titles[:LISTED_COLUMNS]]


def _distance_heading(slot: int, is_squared: bool) -> Node:
    message = translatable("Squared distance to {center}") if is_squared else translatable("Distance to {center}")
    # Translators: a narrow column's heading, short for "Distance to center 2".
    before, _, after = tr("to {center}").partition("{center}")
    return _heading(
        ["span", {"class": "spoken"}, tr(message, center=slot + 1)],
        ["span", {"aria-hidden": "true"}, before, _badge(slot), after],
    )


def _heading(*content: str | Node) -> Node:
    return ["th", {"scope": "col"}, *content]


def _cell(content: str | Node) -> Node:
    return ["td", {}, content]


def _badge(slot: int) -> Node:
    return ["b", {"data-slot": color_of(slot)}, str(slot + 1)]
