"""Every step that led to a segmentation, for a reader who was not there."""

from collections import defaultdict
from collections.abc import Iterator

import kmeans_core as km
from kmeans_lab.model.release import RELEASE
from kmeans_lab.model.segments.clustering import starts_for
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.notes import LEFT_OUT, describe_findings, describe_rows
from kmeans_lab.model.segments.preparing.steps.categories import CATEGORY
from kmeans_lab.model.segments.preparing.steps.codes import CODE
from kmeans_lab.model.segments.preparing.steps.logs import LOGGED, LogScale
from kmeans_lab.model.segments.preparing.steps.places import MAP_SCALE
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.wording import amount, count
from kmeans_presets.tables.wording import listed, quoted

HOW_FILLED = (
    "A gap got the value to be expected among similar rows (by a Gaussian mixture), within its column’s range, if the "
    "row had two of its numbers and a quarter of them. Estimates were clustered, but stay out of the means."
)
MOST_DETAILED = 60  # columns that get a line each
PER_LINE = 200  # columns
MOST_ROWS, MOST_REASONS = 500, 60


def how_clustered(found: Segmentation) -> str:
    method = f"the best of {starts_for(found.points)} starts, refined"
    if not found.run.converged:
        method = "unfinished at the limit on iterations"
    elif km.Race(found.points).uses_sample(len(found.segments)):
        method = f"the best of {starts_for(found.points)} starts on a sample, finished on every row and refined"
    return f"WCSS {amount(found.run.wcss, 6)}: {method}."


def rows_used(found: Segmentation) -> str:
    used, total = len(found.labels), found.selection.table.row_count
    return count(total, "row") if used == total else f"{used:,} of {count(total, 'row')}"


def in_a_paragraph(found: Segmentation, is_suggested: bool) -> str:
    """The method, as a paper would give it."""
    selection, columns = found.selection, found.preparation.columns

    def those(kind: str) -> str:
        names = [quoted(name) for each in selection.found(kind) for name in each.columns]
        return "all columns" if len(names) == len(columns) > 1 else listed(names)

    rows = rows_used(found)
    incomplete, k = selection.skipped - len(selection.set_aside), len(found.segments)
    sentences = (
        f"We clustered {rows} on {count(len(columns), 'column')} ({listed([quoted(name) for name in columns])}) with "
        f"k-means lab {RELEASE}.",
        selection.set_aside and f"We set aside {count(len(selection.set_aside), 'row')}, as the appendix lists.",
        incomplete and f"We skipped {count(incomplete, 'incomplete row')}.",
        those(CODE) and f"Codes for a missing value in {those(CODE)} were taken as gaps.",
        selection.estimated is not None
        and f"Gaps in {count(selection.fillable, 'row')} were estimated with a Gaussian mixture.",
        those(CATEGORY) and f"We coded {those(CATEGORY)} as 0 or 1 for each value, with the weight of one column.",
        those(LOGGED) and f"We put {those(LOGGED)} on a log scale.",
        "Each column was standardized to mean 0 and variance 1." if found.scaled else "Columns kept their own units.",
        those(MAP_SCALE) and f"{those(MAP_SCALE)} shared one scale, as on a map.",
        f"We ran Lloyd’s algorithm on Euclidean distance from {starts_for(found.points)} greedy k-means++ starts "
        "(Arthur and Vassilvitskii 2007; seed 0), kept the lowest within-cluster sum of squares, and refined "
        "it by moving centers.",
        km.Race(found.points).uses_sample(k) and "The starts ran on a sample, and the best were finished on every row.",
        f"k = {k} was chosen from the silhouette, the elbow and a test for valleys of density between clusters."
        if is_suggested
        else f"k = {k} was chosen by hand.",
    )
    return " ".join(each for each in sentences if each and isinstance(each, str))


def method(found: Segmentation) -> Iterator[tuple[str, str]]:
    """Each step's topic and text."""
    selection, table = found.selection, found.selection.table
    size = f"{count(table.row_count, 'row')} and {count(len(table.columns), 'column')}"
    yield "Reading", f"{size}: {table.reading}."
    yield from (("Reading", note) for note in table.notes)
    left_out = defaultdict(list)
    for name, why in selection.left_out.items():
        left_out[LEFT_OUT[why]].append(name)
    used = set(found.preparation.columns)
    left_out["not chosen"] = [c.name for c in table.columns if c.name not in used and c.name not in selection.left_out]
    for why, own in left_out.items():
        yield from (("Columns left out", f"As {why}: {some}.") for some in _lines(own))
    yield from (("Columns used", text) for text in describe_findings(selection.findings))
    yield from (("Columns used", text) for text in _treatments(found))
    if names := name_column(table):
        yield "Rows", f"Named by {quoted(names.name)}."
    yield "Rows", f"{count(len(selection.rows), 'row')} of {table.row_count:,} clustered."
    set_aside = describe_rows(selection.set_aside, MOST_REASONS, MOST_ROWS)
    yield from (("Rows", note) for note in (*selection.gap_notes, *set_aside))
    if selection.estimated is not None:
        yield "Rows", HOW_FILLED
    if restored := [str(row + 1) for row in sorted(selection.suspects) if row not in selection.set_aside]:
        yield "Rows", f"Kept by choice, although outliers or summaries: {listed(restored, MOST_ROWS)}."
    yield "Clustering", f"k-means with k = {len(found.segments)}, on Euclidean distance. {how_clustered(found)}"


def _treatments(found: Segmentation) -> Iterator[str]:
    preparation, alike = found.preparation, defaultdict(list)
    places = {name for each in found.selection.found(MAP_SCALE) for name in each.columns}
    for at, (feature, log) in enumerate(zip(preparation.features, preparation.log_scales, strict=True)):
        alike[_treatment(feature.level is not None, found.scaled, feature.column in places, bool(log))].append(at)
    for treatment, own in alike.items():
        if len(preparation.names) > MOST_DETAILED:
            yield from (f"{some}: {treatment}." for some in _lines([preparation.names[at] for at in own]))
            continue
        for at in own:
            numbers = _numbers(preparation.log_scales[at], *preparation.scales[at]) if found.scaled else ""
            yield f"{quoted(preparation.names[at], 200)}: {treatment}{numbers}."


def _treatment(is_level: bool, scaled: bool, is_place: bool, is_logged: bool) -> str:
    if is_level:
        return "1 or 0, sharing one column’s weight with the category’s other values" if scaled else "1 or 0"
    if not scaled:
        return "in original units"
    if is_place:
        return "to map scale, so that latitude and longitude keep their proportions"
    return "on a log scale, then standardized" if is_logged else "standardized"


def _numbers(log: LogScale | None, center: float, scale: float) -> str:
    first = ""
    if log and log.floor:
        first = f"the natural log of at least {amount(log.floor, 4)}, "
    elif log and log.knee:
        first = f"the natural log of 1 + |x| / {amount(log.knee, 4)}, with the sign of x, "
    return f" ({first}minus {amount(center, 4)}, divided by {amount(scale, 4)})"


def _lines(names: list[str]) -> Iterator[str]:
    for first in range(0, len(names), PER_LINE):
        yield ", ".join(quoted(name, 120) for name in names[first : first + PER_LINE])
