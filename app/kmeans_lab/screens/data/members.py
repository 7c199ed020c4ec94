"""Who is in each segment: the list, its search, the row that is picked, and the rows' names in the plot."""

from collections.abc import Mapping
from urllib.parse import urlencode

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.report.elements import colors
from kmeans_lab.model.report.plot import MOST_NAMED
from kmeans_lab.model.segments import Segmentation, Selection
from kmeans_lab.model.segments.findings import members as finding
from kmeans_lab.model.segments.inspecting.inspection import readings
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.notes import why_row
from kmeans_lab.model.segments.punctuation import sentences
from kmeans_lab.model.segments.row_names import cells_at, row_titles, search_rows
from kmeans_lab.model.wording import shortened
from kmeans_lab.screens.data.segmenting import segmentation
from kmeans_lab.screens.plot.naming import point_names
from kmeans_presets.tables import Column
from kmeans_presets.tables.wording import listed, quoted

PAGE = 50  # rows
NEIGHBORS = 4


@part(Turn.CHARTS, showing(view="data", detail="members"))
def members(analysis: Analysis) -> Scene:
    found, settings = segmentation(analysis), analysis.settings
    inside, label, picked = finding.members(found), min(settings.segment, len(found.segments)) - 1, _picked(analysis)
    if wanted := settings.find.strip():
        matches = search_rows(found.selection.table, wanted)
        rows = np.sort(np.fromiter(matches, np.intp))
        points = _points(found, rows)
        points = points[inside.distances[points].argsort(kind="stable")]
        title = _search_result(found.selection, rows, len(points))
    else:
        points = inside.ranked[label]
        title = trn(
            "{n:,} row, most typical first; {borderline:,} borderline.",
            "{n:,} rows, most typical first; {borderline:,} borderline.",
            len(points),
            borderline=inside.borderline[points].sum(),
        )
    last = max(0, len(points) - 1) // PAGE * PAGE
    first = min(settings.rank - 1, last)
    shown = points[first : first + PAGE]
    lines = _lines(found, shown, picked)
    if wanted:
        texts = _matching_cells(found.selection, found.selection.rows[shown].tolist(), matches)
        for line, text in zip(lines, texts, strict=True):
            line["match"] = text
            # So that clearing the search lists the picked row's segment.
            line["value"] += "&" + urlencode({"segment": line["number"], "find": settings.find, "rank": first + 1})
    return {
        "setting.segment": label + 1,
        "members.segments": [{"value": s.label + 1, "text": f"{s.label + 1}. {s.name}"} for s in found.segments],
        "members.title": title,
        "members": lines,
        "members.pages": [
            {"text": text, "value": f"rank={to + 1}", "disabled": to == first and "true"}
            for text, to in (
                (trc("page of a list", "First"), 0),
                (trc("page of a list", "Back"), max(0, first - PAGE)),
                (trc("page of a list", "Next"), min(last, first + PAGE)),
                (trc("page of a list", "Last"), last),
            )
            if last
        ],
        "member.on": picked is not None,
        **({} if picked is None else _card(analysis, found, picked)),
    }


@part(Turn.ANSWER, showing(view="data"))
def row_marks(analysis: Analysis) -> Scene:
    """In the order in which they may claim room: the picked row, its neighbors, and any others of a small table."""
    found, picked = segmentation(analysis), _picked(analysis)
    points = [] if picked is None else [picked, *_neighbors(analysis, found, picked).tolist()]
    if analysis.space.n <= MOST_NAMED and point_names(analysis):
        points = list(dict.fromkeys([*points, *range(analysis.space.n)]))
    titles, spots = row_titles(found.selection.table, found.selection.rows[points].tolist()), analysis.projection.spots
    return {
        "row_marks": [
            {"text": shortened(title, 22), "x": spots[point, 0], "y": spots[point, 1], "picked": point == picked}
            for point, title in zip(points, titles, strict=True)
        ]
    }


def _search_result(selection: Selection, rows: Indices, clustered: int) -> str:
    """Says where it looked if it found nothing, and why a row that it found is not listed."""
    if not len(rows):
        return tr(
            "No name or other text matches, and the rows are numbered from 1 to {last:,}.",
            last=selection.table.row_count,
        )
    said = (
        [trn("{n:,} row found, in any segment.", "{n:,} rows found, in any segment.", clustered)] if clustered else []
    )
    if len(unlisted := np.setdiff1d(rows, selection.rows, assume_unique=True)):
        said.append(_why_unlisted(selection, int(unlisted[0])))
    if len(unlisted) > 1:
        said.append(trn("And {n:,} more row without one.", "And {n:,} more rows without one.", len(unlisted) - 1))
    return sentences(*said)


def _matching_cells(selection: Selection, rows: list[int], matches: Mapping[int, Column | None]) -> list[str]:
    """Why each row was found, if not by its name or number."""
    texts: dict[int, str] = {}
    for column in filter(None, {matches[row] for row in rows} - {name_column(selection.table)}):
        own = [row for row in rows if matches[row] is column]
        cells = zip(own, cells_at(column, own), strict=True)
        texts |= {row: f"{shortened(column.name, 24)}: {shortened(cell, 40)}" for row, cell in cells}
    return [texts.get(row, "") for row in rows]


def _why_unlisted(selection: Selection, row: int) -> str:
    title = row_titles(selection.table, [row])[0]
    if aside := selection.set_aside.get(row):
        return tr("{row} is set aside ({why}), so it has no segment.", row=title, why=why_row(aside))
    used = set(selection.preparation.columns)
    numeric = ((each.name, each.numbers) for each in selection.table.columns if each.name in used)
    values = ((name, readings(selection.table, name, own)[row]) for name, own in numeric if own is not None)
    if lacking := [quoted(name) for name, value in values if np.isnan(value)]:
        return tr("{row} lacks {columns}, so it has no segment.", row=title, columns=listed(lacking, most=3))
    return tr("{row} lacks a category, so it has no segment.", row=title)


def _points(found: Segmentation, rows: Indices) -> Indices:
    """Of those of the rows that were clustered."""
    places = found.selection.rows.searchsorted(rows).clip(max=len(found.labels) - 1)
    return np.asarray(places[found.selection.rows[places] == rows], dtype=np.intp)


def _picked(analysis: Analysis) -> int | None:
    row = analysis.settings.member - 1
    return None if row < 0 else next(iter(_points(segmentation(analysis), np.array([row])).tolist()), None)


def _neighbors(analysis: Analysis, found: Segmentation, point: int) -> Indices:
    return analysis.space.cache.get(
        (analysis.space.key, found.scaled, "neighbors", point), lambda: finding.neighbors(found, point, NEIGHBORS), 1000
    )


def _lines(found: Segmentation, points: Indices, picked: int | None) -> list[Scene]:
    inside, slots, rows = finding.members(found), colors(found), found.selection.rows[points].tolist()
    return [
        {
            "title": title,
            "match": "",
            "value": f"member={0 if point == picked else row + 1}",
            "picked": str(point == picked).lower(),
            "number": found.labels[point] + 1,
            "slot": slots[found.labels[point]],
            "rank": localized(f"{inside.ranks[point] + 1:,}"),
            "note": tr("borderline with {number}", number=inside.rivals[point] + 1) if inside.borderline[point] else "",
        }
        for point, row, title in zip(points.tolist(), rows, row_titles(found.selection.table, rows), strict=True)
    ]


def _card(analysis: Analysis, found: Segmentation, point: int) -> Scene:
    inside, segment = finding.members(found), found.segments[found.labels[point]]
    # Translators: the row's name stands before this, in bold, as its subject.
    place = tr(
        "is in segment {number}, “{segment}”: number {rank:,} of {size:,} from the most typical.",
        number=segment.label + 1,
        segment=segment.name,
        rank=inside.ranks[point] + 1,
        size=segment.size,
    )
    rival = tr("It is borderline with “{segment}”.", segment=found.segments[inside.rivals[point]].name)
    lacked = listed([quoted(name) for name in found.selection.estimated_in(point)], most=3)
    estimated = tr("Estimated from its other values: {columns}.", columns=lacked) * bool(lacked)
    nearest = _lines(found, _neighbors(analysis, found, point), None)
    return {
        "member.title": row_titles(found.selection.table, [int(found.selection.rows[point])])[0],
        "member.text": sentences(place, rival * bool(inside.borderline[point]), estimated),
        "member.neighbors": [{key: line[key] for key in ("title", "value", "number", "slot")} for line in nearest],
    }
