"""Whether to trust the segments, and how they split as k rises."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import localized, tr
from kmeans_core.support.progress import Progress
from kmeans_lab.model.report.elements import Node, badges, colors, element, named, section, stretched, table
from kmeans_lab.model.segments import Segmentation
from kmeans_lab.model.segments.findings import splits as splitting
from kmeans_lab.model.segments.findings.trust import (
    DOUBTFUL,
    SILHOUETTE_MEANS,
    STABILITY_MEANS,
    sample_note,
    trust,
    trust_headline,
)
from kmeans_lab.model.segments.punctuation import sentences

WIDTH, GAP, RIBBON, BAR = 1000, 14, 30, 12  # of one level's drawing


def trust_table(found: Segmentation, progress: Progress = None) -> Node:
    if not (trusts := trust(found, progress)):
        return section(trust_headline(trusts), "")

    def cell(number: str, words: str, is_weak: bool = False) -> Node:
        return element("td.judged" + ".weak" * is_weak, element("b", number), " ", element("small", words))

    rows = (
        [
            named(mark, segment.name),
            cell(localized(f"{own.stability:.2f}"), own.steadiness, round(own.stability, 2) < DOUBTFUL),
            cell(own.silhouette_text, own.apartness),
        ]
        for mark, segment, own in zip(badges(found, spoken=False), found.segments, trusts, strict=True)
    )
    notes = (element("li", text) for text in (tr(STABILITY_MEANS), tr(SILHOUETTE_MEANS), sample_note(found)) if text)
    grid = table(tr("Stability and silhouette"), [tr("Segment"), tr("Stability"), tr("Silhouette")], rows)
    return section(trust_headline(trusts), "", grid, element("ul.how", *notes))


def split_diagram(found: Segmentation, heading: Callable[[int], Node], progress: Progress = None) -> Node | None:
    """`heading` makes what stands beside each k."""
    levels, slots = splitting.splits(found, progress), np.array(colors(found))
    if len(levels) < 2:
        return None
    items, order = [], np.arange(levels[0].k)
    lefts, _ = _laid_out(levels[0].flows.sum(axis=0), order)
    for before, level in pairwise(levels):
        sizes = level.flows.sum(axis=0)
        order_before, order = order, np.argsort(order.argsort() @ level.flows / sizes, kind="stable")
        tops, (lefts, unit) = lefts, _laid_out(sizes, order)
        shapes = _ribbons(level.flows, tops, lefts, order_before, order, slots[level.homes])
        for name, left, size, home in zip(level.names, lefts, sizes, level.homes, strict=True):
            place = {"x": f"{left:.1f}", "y": RIBBON, "width": f"{max(size * unit, 3):.1f}", "height": BAR}
            title = element("title", name + ": " + localized(f"{size / sizes.sum():.0%}"))
            shapes.append(element("rect", title, data_slot=slots[home], **place))
        drawing = stretched(WIDTH, RIBBON + BAR, *shapes, aria_hidden="true")
        is_shown = level.k == len(found.segments)
        items.append(element("li" + ".shown" * is_shown, drawing, heading(level.k), element("p", level.story(before))))
    size = splitting.sample_size(found)
    sampled = tr("Drawn from about {n:,} of the rows.", n=size) * (len(found.labels) > size)
    return section(
        tr("How the segments split as k rises"),
        sentences(
            tr(
                "Stop where a split no longer means anything to you. Colors are those of k = {k}.",
                k=len(found.segments),
            ),
            sampled,
        ),
        element("ol.splits", *items),
    )


def _laid_out(sizes: Indices, order: Indices) -> tuple[Floats, float]:
    """Where each bar begins, and the width of one row."""
    unit = _unit(len(sizes), int(sizes.sum()))
    steps = sizes[order] * unit + GAP
    return (steps.cumsum() - steps)[order.argsort()], unit


def _unit(bars: int, rows: int) -> float:
    return (WIDTH - GAP * (bars - 1)) / rows


def _ribbons(flows: Indices, tops: Floats, lefts: Floats, above: Indices, below: Indices, slots: Indices) -> list[Node]:
    ribbons, tops, lefts, middle = [], tops.copy(), lefts.copy(), RIBBON / 2
    for source in above:
        for target in below[flows[source, below] > 0]:
            top, bottom = (flows[source, target] * _unit(bars, int(flows.sum())) for bars in flows.shape)
            a, b, c, d = (round(x) for x in (tops[source], lefts[target], lefts[target] + bottom, tops[source] + top))
            path = f"M{a} 0C{a} {middle} {b} {middle} {b} {RIBBON}H{c}C{c} {middle} {d} {middle} {d} 0z"
            ribbons.append(element("path", d=path, data_slot=slots[target]))
            tops[source] += top
            lefts[target] += bottom
    return ribbons
