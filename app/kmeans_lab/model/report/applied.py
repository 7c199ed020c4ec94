"""A saved segmentation on another table: the shares then and now, and the rows that fit none."""

from itertools import islice

import numpy as np

import kmeans_core as km
from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_lab.model.compute.colors import color_of, slots_by_position
from kmeans_lab.model.report.elements import Node, badge, bar, element, named, section, table
from kmeans_lab.model.report.plot import MOST_DOTS, Plane, still_plot
from kmeans_lab.model.segments import Applied
from kmeans_lab.model.segments.naming import capitalized
from kmeans_lab.model.segments.punctuation import sentences
from kmeans_lab.model.segments.row_names import titled
from kmeans_lab.model.wording import percent

MOST_LISTED = 100


def shares(applied: Applied) -> Node:
    segments, then, now = applied.saved.segments, applied.shares_then, applied.shares_now
    slots, widest = slots_by_position(np.array([each.center for each in segments])), max(then.max(), now.max())
    rows = (
        [
            named(badge(at + 1, color_of(slot)), each.name),
            element("td.then-now", bar(then[at] / widest), bar(now[at] / widest), data_slot=color_of(slot)),
            percent(then[at]),
            element("b", percent(now[at])),
            localized(f"{size:,}"),
        ]
        for at, (each, slot, size) in enumerate(zip(segments, slots, applied.sizes.tolist(), strict=True))
    )
    none = [
        trc("rows that fit no segment", "Fit none"),
        "",
        percent(0),
        element("b", percent(applied.share_unfit)),
        localized(f"{len(applied.unfit):,}"),
    ]
    moved = int(np.abs(now - then).round(9).argmax())
    title = tr(
        "“{segment}” moved most, from {then} to {now}",
        segment=segments[moved].name,
        then=percent(then[moved]),
        now=percent(now[moved]),
    )
    if not now.any():
        title = tr("No row has a segment")
    elif applied.share_unfit > abs(now - then)[moved]:
        title = tr("{share} of the rows fit no segment", share=percent(applied.share_unfit))
    elif percent(then[moved]) == percent(now[moved]):
        title = tr("The shares are as they were")
    elif not applied.has_shifted:
        title = tr("No share moved by more than chance would explain")
    head = [
        tr("Segment"),
        element("span.spoken", tr("Bars")),
        trc("a share, when the segments were saved", "Then"),
        trc("a share, in this table", "Now"),
        tr("Rows"),
    ]
    body = [*rows, none] if applied.unfit else rows
    return section(title, tr("Skipped rows are not counted."), table(tr("Shares then and now"), head, body))


def misfits(applied: Applied) -> Node:
    if not (total := len(applied.misfits)):
        return section(tr("No row is too unusual to place"), "")
    rows = list(islice(applied.misfits, MOST_LISTED))
    titles = titled(rows, applied.row_names(rows))
    lines = (
        element("li", element("b", title), " ", capitalized(applied.misfits[row]))
        for row, title in zip(rows, titles, strict=True)
    )
    more = tr("These are the first {n}.", n=MOST_LISTED) * (total > MOST_LISTED)
    return section(
        trn("{n:,} row fits no segment", "{n:,} rows fit no segment", total),
        sentences(tr("The export marks each one."), more),
        element("ul.misfits", *lines),
    )


def applied_plot(applied: Applied) -> Node | None:
    """Rows with a value out of range are left out, since they would squeeze the rest together."""
    if not len(placed := np.flatnonzero(applied.labels >= 0)):
        return None
    placed, far = (own[km.sample_rows(len(own), MOST_DOTS)] for own in (placed, applied.far))
    rows, centers = np.append(placed, far), np.array([each.center for each in applied.saved.segments])
    points = applied.saved.preparation.points(applied.values[rows])
    plane = Plane(applied.saved.preparation, np.vstack([points[: len(placed)], centers]))
    sampled = tr("{n:,} of the rows are drawn.", n=MOST_DOTS) * bool(applied.sizes.sum() > MOST_DOTS)
    return section(
        tr("This table’s rows, around the saved centers"),
        sentences(tr("A cross is a row that is too far from every center.") * bool(len(far)), sampled),
        still_plot(plane, points, applied.labels[rows], centers),
    )
