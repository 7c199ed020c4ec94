"""What the segments are like, column by column."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_core.support.progress import Progress
from kmeans_lab.model.report.elements import (
    Child,
    Node,
    badges,
    bar,
    colors,
    element,
    named,
    section,
    stretched,
    table,
)
from kmeans_lab.model.segments import Segment, Segmentation
from kmeans_lab.model.segments.findings.descriptors import Descriptor, descriptors, remarks
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.preparing.steps.logs import LogScale
from kmeans_lab.model.segments.punctuation import sentences
from kmeans_lab.model.wording import amount, percent, shortened, signed

FIGURE_COLUMNS = 60  # in a figure
MOST_DESCRIPTORS = 16
DARKEST = 2  # standard deviations
BINS, HEIGHT = 32, 20
MOST_BINNED = 50_000  # rows


def size_of(segment: Segment) -> str:
    return trn("{n:,} row ({share})", "{n:,} rows ({share})", segment.size, share=percent(segment.share))


def heat_map(found: Segmentation, most: int = FIGURE_COLUMNS) -> Node:
    shown, names = _telling(found, most)
    title = (
        tr("The segments differ most in {column}", column=names[0])
        if len(found.segments) > 1
        else tr("One segment is the overall mean")
    )
    shown, names = sorted(shown), [name for _, name in sorted(zip(shown, names, strict=True))]  # as in the table
    means, profiles = (np.array([getattr(each, of)[shown] for each in found.segments]) for of in ("means", "profile"))
    overall = found.segments[0].overall[shown]
    rows = (
        [name, *_heated((amount(mean, 4) for mean in own), profile), amount(usual, 4)]
        for name, own, profile, usual in zip(names, means.T.tolist(), profiles.T, overall.tolist(), strict=True)
    )
    width = found.points.shape[1]
    more = tr(
        "These are the {n} of {total:,} columns that differ most; the segment table has all.", n=most, total=width
    )
    return section(
        title,
        sentences(tr("Means in original units: red above the overall mean, blue below."), more * (width > most)),
        table(tr("Means in original units"), [tr("Mean"), *badges(found), trc("rows", "All")], rows),
    )


def other_columns(found: Segmentation, progress: Progress = None) -> Node | None:
    if len(found.segments) == 1 or not (described := descriptors(found, progress)):
        return None
    said = [remarks(described, each.label) for each in found.segments]
    items = [element("li", named(mark, " ".join(own))) for mark, own in zip(badges(found), said, strict=True) if own]

    def row(each: Descriptor) -> list[Child]:
        *texts, overall = (
            trc("no value", "none")
            if np.isnan(mean)
            else amount(mean, 4)
            if each.level is None
            else localized(f"{mean:.0%}")
            for mean in (*each.means.tolist(), each.overall)
        )
        title = shortened(each.column, 32) + ("" if each.level is None else f": {shortened(each.level, 32)}")
        return [title, *_heated(texts, each.profile), overall]

    lines = _without_complements(described)
    more = tr("These are the {n} that differ most.", n=MOST_DESCRIPTORS) * (len(lines) > MOST_DESCRIPTORS)
    columns = [each.column for each in lines]
    shown = sorted(lines[:MOST_DESCRIPTORS], key=lambda each: columns.index(each.column))
    return section(
        tr("The columns that were not clustered differ too")
        if items
        else tr("The columns that were not clustered differ little"),
        sentences(tr("Shares of each segment’s rows, and means."), more),
        element("ul.remarks", *items) if items else None,
        table(
            tr("Columns that were not clustered"), [tr("Column"), *badges(found), trc("rows", "All")], map(row, shown)
        ),
    )


def separating_columns(found: Segmentation, most: int = FIGURE_COLUMNS) -> Node:
    (shown, names), shares = _telling(found, most), separation(found)
    rows = (
        [name, bar(share), localized(f"{share:.0%}")] for name, share in zip(names, shares.columns[shown], strict=True)
    )
    return section(
        tr("The segments explain {share:.0%} of the variance", share=shares.overall),
        tr("The more of a column’s variance lies between the segments, the better it separates them."),
        table(
            tr("Variance explained"),
            [tr("Column"), element("span.spoken", tr("Bar")), trc("share of the variance", "Explained")],
            rows,
        ),
    )


def distributions(found: Segmentation, most: int = FIGURE_COLUMNS) -> Node:
    shown, names = _telling(found, most)
    rows = found.remember("binned", lambda: found.sample(MOST_BINNED, least=1000))
    labels, values = found.labels[rows], found.selection.dataset.points[np.ix_(rows, np.array(shown))].T
    logs, own_colors = [found.preparation.log_scales[at] for at in shown], colors(found)
    return section(
        tr("Each column’s distribution, by segment"),
        tr("Each segment has a histogram, drawn to its own height."),
        element("div.spreads", *(_spread(*each, labels, own_colors) for each in zip(names, values, logs, strict=True))),
    )


def directions(found: Segmentation, most: int = FIGURE_COLUMNS) -> Node | None:
    if found.points.shape[1] < 3:
        return None
    axes, names = components(found).axes, found.selection.dataset.columns
    lengths = np.hypot(*axes)
    shown = np.argsort(-lengths.round(9), kind="stable")[:most]
    rows = ([shortened(names[at], 48), _arrow(axes[:, at] / lengths.max()), *map(signed, axes[:, at])] for at in shown)
    more = tr("These are the {n} columns that weigh most.", n=most) * (len(names) > most)
    across, up = (shortened(names[np.abs(axis).round(9).argmax()], 48) for axis in axes)
    held = components(found).shares.sum()
    how = tr("Where each column rises in the plot of the two, which holds {share:.0%} of the variance.", share=held)
    return section(
        # Translators: the values are the columns that weigh most on the horizontal and the vertical axis.
        tr("The principal components follow {across} across, and {up} up", across=across, up=up),
        sentences(how, more),
        table(
            tr("Weights in the principal components"),
            [tr("Column"), tr("Direction"), trc("a plot's axis", "Across"), trc("a plot's axis", "Up")],
            rows,
        ),
    )


def components(found: Segmentation) -> km.Components:
    return found.remember("components", lambda: km.principal_components(found.points))


def _without_complements(described: list[Descriptor]) -> list[Descriptor]:
    """Of a category with two values, the shares of one tell those of the other."""
    sizes, firsts = Counter(each.column for each in described), {each.column: each for each in reversed(described)}
    return [each for each in described if sizes[each.column] != 2 or each is firsts[each.column]]


def _telling(found: Segmentation, most: int) -> tuple[list[int], list[str]]:
    shown = separation(found).ranked[:most].tolist()
    return shown, [shortened(found.selection.dataset.columns[at], 48) for at in shown]


def _heated(texts: Iterable[str], profile: Floats) -> list[Node]:
    return [
        element(f"td.{'above' if apart > 0 else 'below'}", text, style=f"--heat:{min(abs(apart) / DARKEST, 1):.2f}")
        for text, apart in zip(texts, profile.tolist(), strict=True)
    ]


def _spread(name: str, values: Floats, log: LogScale | None, labels: np.ndarray, slots: list[int]) -> Node:
    low, high = float(values.min()), float(values.max())
    scaled = log.forward(values) if log else values
    bins = ((scaled - scaled.min()) / (np.ptp(scaled) or 1) * BINS).clip(0, BINS - 1).astype(np.intp)
    counts = np.bincount(labels * BINS + bins, minlength=len(slots) * BINS).reshape(-1, BINS)
    strips = []
    for label, (own, slot) in enumerate(zip(counts, slots, strict=True)):
        heights = np.ceil(own / own.max() * HEIGHT).astype(int).tolist()
        path = "".join(f"M{at} {HEIGHT}v-{height}h.9v{height}z" for at, height in enumerate(heights) if height)
        first, last = np.quantile(values[labels == label], [0.25, 0.75]).tolist()
        words = tr(
            "Segment {number}: the middle half is from {low} to {high}",
            number=label + 1,
            low=amount(first, 3),
            high=amount(last, 3),
        )
        shape = stretched(BINS, HEIGHT, element("path", d=path), role="img", aria_label=words)
        strips.append(element("div", element("b", str(label + 1), aria_hidden="true"), shape, data_slot=slot))
    ends = element(
        "p", element("span", amount(low, 3)), tr("log scale") if log else None, element("span", amount(high, 3))
    )
    return element("figure", element("figcaption", name), *strips, ends)


def _arrow(tip: Floats) -> Node:
    length, angle = 24 * float(np.hypot(*tip)), -np.degrees(np.arctan2(tip[1], tip[0]))
    head = min(5.0, length)
    path = f"M{-length / 2:.1f} 0h{length:.1f}m{-head:.1f} {-head:.1f}l{head:.1f} {head:.1f}l{-head:.1f} {head:.1f}"
    shape = element("path", d=path, transform=f"rotate({angle:.0f})")
    return element("svg.arrow", shape, viewBox="-13 -13 26 26", aria_hidden="true")
