"""Every step that led to a segmentation, for a reader who was not there."""

from collections import defaultdict
from collections.abc import Iterator

import kmeans_core as km
from kmeans_core.support.language import all_of, series, tr, translatable, trc, trn
from kmeans_lab.model.release import RELEASE
from kmeans_lab.model.segments.clustering import starts_for
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.notes import LEFT_OUT_AS, describe_findings, describe_rows
from kmeans_lab.model.segments.preparing.steps.categories import CATEGORY
from kmeans_lab.model.segments.preparing.steps.codes import CODE
from kmeans_lab.model.segments.preparing.steps.logs import LOGGED, LogScale
from kmeans_lab.model.segments.preparing.steps.places import MAP_SCALE
from kmeans_lab.model.segments.punctuation import labeled, sentences
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.wording import amount
from kmeans_presets.tables.wording import listed, quoted

HOW_FILLED = translatable(
    "A gap got the value to be expected among similar rows (by a Gaussian mixture), within its column’s range, if the "
    "row had two of its numbers and a quarter of them. Estimates were clustered, but stay out of the means."
)
MOST_DETAILED = 60  # columns that get a line each
PER_LINE = 200  # columns
MOST_ROWS, MOST_REASONS = 500, 60


def how_clustered(found: Segmentation) -> str:
    if not found.run.converged:
        how = translatable("WCSS {wcss}: unfinished at the limit on iterations.")
    elif km.Race(found.points).uses_sample(len(found.segments)):
        how = translatable("WCSS {wcss}: the best of {starts} starts on a sample, finished on every row and refined.")
    else:
        how = translatable("WCSS {wcss}: the best of {starts} starts, refined.")
    return tr(how, wcss=amount(found.run.wcss, 6), starts=starts_for(found.points))


def how_scaled(found: Segmentation) -> str:
    if found.scaled:
        return tr("Each column was standardized to mean 0 and variance 1.")
    return tr("Columns kept their own units.")


def in_a_paragraph(found: Segmentation, is_suggested: bool) -> str:
    """The method, as a paper would give it."""
    return sentences(*_on_rows(found), *_on_columns(found), *_on_clustering(found, is_suggested))


def _on_rows(found: Segmentation) -> Iterator[str]:
    selection, used, total = found.selection, len(found.labels), found.selection.table.row_count
    if used == total:
        yield trn(
            "We clustered {n:,} row with k-means lab {release}.",
            "We clustered {n:,} rows with k-means lab {release}.",
            total,
            release=RELEASE,
        )
    else:
        yield trn(
            "We clustered {used:,} of {n:,} row with k-means lab {release}.",
            "We clustered {used:,} of {n:,} rows with k-means lab {release}.",
            total,
            used=used,
            release=RELEASE,
        )
    if aside := len(selection.set_aside):
        yield trn(
            "We set aside {n:,} row, as the appendix lists.", "We set aside {n:,} rows, as the appendix lists.", aside
        )
    if incomplete := selection.skipped - aside:
        yield trn("We skipped {n:,} incomplete row.", "We skipped {n:,} incomplete rows.", incomplete)


def _on_columns(found: Segmentation) -> Iterator[str]:
    selection, columns = found.selection, [quoted(name) for name in found.preparation.columns]

    def about(kind: str, of_some: str, of_all: str) -> str:
        names = [quoted(name) for each in selection.found(kind) for name in each.columns]
        message = of_all if len(names) == len(columns) > 1 else of_some
        return tr(message, columns=listed(names)) if names else ""

    yield trn(
        "We used {n:,} column ({columns}).", "We used {n:,} columns ({columns}).", len(columns), columns=listed(columns)
    )
    yield about(
        CODE,
        translatable("Codes for a missing value in {columns} were taken as gaps."),
        translatable("Codes for a missing value in all columns were taken as gaps."),
    )
    if selection.estimated is not None:
        yield trn(
            "Gaps in {n:,} row were estimated with a Gaussian mixture.",
            "Gaps in {n:,} rows were estimated with a Gaussian mixture.",
            selection.fillable,
        )
    yield about(
        CATEGORY,
        translatable("We coded {columns} as 0 or 1 for each value, with the weight of one column."),
        translatable("We coded all columns as 0 or 1 for each value, with the weight of one column."),
    )
    yield about(
        LOGGED, translatable("We put {columns} on a log scale."), translatable("We put all columns on a log scale.")
    )
    yield how_scaled(found)
    yield about(
        MAP_SCALE,
        translatable("{columns} shared one scale, as on a map."),
        translatable("All columns shared one scale, as on a map."),
    )


def _on_clustering(found: Segmentation, is_suggested: bool) -> Iterator[str]:
    k = len(found.segments)
    yield tr(
        "We ran Lloyd’s algorithm on Euclidean distance from {starts} greedy k-means++ starts (Arthur and "
        "Vassilvitskii 2007; seed 0), kept the lowest within-cluster sum of squares, and refined it by moving centers.",
        starts=starts_for(found.points),
    )
    if km.Race(found.points).uses_sample(k):
        yield tr("The starts ran on a sample, and the best were finished on every row.")
    if is_suggested:
        yield tr(
            "k = {k} was chosen from the silhouette, the elbow and a test for valleys of density between clusters.", k=k
        )
    else:
        yield tr("k = {k} was chosen by hand.", k=k)


def method(found: Segmentation) -> Iterator[tuple[str, str]]:
    """Each step's topic and text."""
    selection, table = found.selection, found.selection.table
    rows = trn("{n:,} row", "{n:,} rows", table.row_count)
    columns = trn("{n:,} column", "{n:,} columns", len(table.columns))
    clustering = tr("k-means with k = {k}, on Euclidean distance.", k=len(found.segments))
    topics = (
        (trc("a step of the method", "Reading"), [labeled(all_of([rows, columns]), str(table.reading)), *table.notes]),
        (tr("Columns left out"), _left_out(found)),
        (tr("Columns used"), [*describe_findings(selection.findings), *_treatments(found)]),
        (tr("Rows"), _rows(found)),
        (trc("a step of the method", "Clustering"), [f"{clustering} {how_clustered(found)}"]),
    )
    return ((topic, text) for topic, texts in topics for text in texts)


def _left_out(found: Segmentation) -> Iterator[str]:
    selection, used, alike = found.selection, set(found.preparation.columns), defaultdict(list)
    for name, why in selection.left_out.items():
        alike[LEFT_OUT_AS[why]].append(name)
    others = (column.name for column in selection.table.columns if column.name not in used)
    # Translators: the names of columns follow.
    alike[translatable("Not chosen")] = [name for name in others if name not in selection.left_out]
    for why, own in alike.items():
        yield from (labeled(tr(why), some) for some in _lines(own))


def _rows(found: Segmentation) -> Iterator[str]:
    selection, table = found.selection, found.selection.table
    if names := name_column(table):
        # Translators: the rows take their names from this column.
        yield tr("Named by {column}.", column=quoted(names.name))
    yield trn(
        "{n:,} row of {total:,} clustered.",
        "{n:,} rows of {total:,} clustered.",
        len(selection.rows),
        total=table.row_count,
    )
    yield from selection.gap_notes
    yield from describe_rows(selection.table, selection.set_aside, MOST_REASONS, MOST_ROWS)
    if selection.estimated is not None:
        yield tr(HOW_FILLED)
    if restored := [str(row + 1) for row in sorted(selection.suspects) if row not in selection.set_aside]:
        yield tr("Kept by choice, although outliers or summaries: {rows}.", rows=listed(restored, MOST_ROWS))


def _treatments(found: Segmentation) -> Iterator[str]:
    preparation, alike = found.preparation, defaultdict(list)
    places = {name for each in found.selection.found(MAP_SCALE) for name in each.columns}
    for at, (feature, log) in enumerate(zip(preparation.features, preparation.log_scales, strict=True)):
        alike[_treatment(feature.level is not None, found.scaled, feature.column in places, bool(log))].append(at)
    for treatment, own in alike.items():
        if len(preparation.names) > MOST_DETAILED:
            yield from (labeled(some, tr(treatment)) for some in _lines([preparation.names[at] for at in own]))
            continue
        for at in own:
            numbers = f" ({_numbers(preparation.log_scales[at], *preparation.scales[at])})" if found.scaled else ""
            yield labeled(quoted(preparation.names[at], 200), tr(treatment) + numbers)


def _treatment(is_level: bool, scaled: bool, is_place: bool, is_logged: bool) -> str:
    if is_level and scaled:
        # Translators: this and the next five stand after a colon, and say how one column or several were prepared.
        return translatable("1 or 0, sharing one column’s weight with the category’s other values")
    if not scaled:
        return translatable("1 or 0") if is_level else translatable("in original units")
    if is_place:
        return translatable("to map scale, so that latitude and longitude keep their proportions")
    return translatable("on a log scale, then standardized") if is_logged else translatable("standardized")


def _numbers(log: LogScale | None, center: float, scale: float) -> str:
    values = {"mean": amount(center, 4), "scale": amount(scale, 4)}
    if log and log.floor:
        # Translators: this and the next two say what is done to each value of a column, in order.
        return tr(
            "the natural log of at least {floor}, minus {mean}, divided by {scale}",
            floor=amount(log.floor, 4),
            **values,
        )
    if log and log.knee:
        return tr(
            "the natural log of 1 + |x| / {knee}, with the sign of x, minus {mean}, divided by {scale}",
            knee=amount(log.knee, 4),
            **values,
        )
    return tr("minus {mean}, divided by {scale}", **values)


def _lines(names: list[str]) -> Iterator[str]:
    for first in range(0, len(names), PER_LINE):
        yield series(quoted(name, 120) for name in names[first : first + PER_LINE])
