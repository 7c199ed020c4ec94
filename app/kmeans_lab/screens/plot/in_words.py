"""The plot for someone who cannot see it: where the points lie, what the clusters are, and what is in each square.

The points are described in horizontal bands, from left to right. Nothing here counts groups or reads the true ones.
"""

import math

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import series, tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.projection import Projection
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part, showing
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import coordinate, position

BANDS = (
    # Translators: the plot is described in five horizontal bands. What lies in the band follows the colon.
    translatable("Top band, from {low} to {high}:"),
    translatable("Upper band, from {low} to {high}:"),
    translatable("Middle band, from {low} to {high}:"),
    translatable("Lower band, from {low} to {high}:"),
    translatable("Bottom band, from {low} to {high}:"),
)
MOST_LISTED = 12  # so few points are named one by one
SAMPLED = 300  # points of a stretch, from which its density is estimated
NARROWEST_GAP = 0.08  # of the width
BLUR = 0.04  # of the width: how far a point counts toward the density
DIP = 0.7  # of the density on both sides
THIN = 0.04  # of all points: a stretch with fewer is only a few strays
FEWEST_FOR_SHAPE = 10
SQUARES = 7  # across and up, for the keyboard


@part(Turn.CHARTS, showing())
def in_words(analysis: Analysis) -> Scene:
    view = analysis.projection
    return {
        "words.points": analysis.space.remember(("words", view.columns), lambda: where_points_lie(view)),
        "words.clusters": _clusters(analysis),
    }


def where_points_lie(view: Projection) -> str:
    spots, (across, up) = view.spots, view.names
    low, high = _bounds(spots)
    if len(spots) <= MOST_LISTED:
        positions = "; ".join(_spot(view, spot) for spot in spots.tolist())
        return tr("The points, as {across} and {up}: {positions}.", across=across, up=up, positions=positions)
    # Translators: the column on the horizontal axis.
    sentences = [tr("Across is {column}, from {low} to {high}.", column=across, **_span(view, 0, low[0], high[0]))]
    if view.space.d == 1 or low[1] == high[1]:
        return " ".join([*sentences, tr("From left to right:"), _describe_band(view, spots[:, 0])])
    # Translators: the column on the vertical axis.
    sentences.append(tr("Up is {column}, from {low} to {high}.", column=up, **_span(view, 1, low[1], high[1])))
    sentences.append(tr("In {bands} bands, each from left to right:", bands=len(BANDS)))
    edges = np.linspace(high[1], low[1], len(BANDS) + 1)
    bands = np.digitize(spots[:, 1], edges[1:-1])
    for band, heading in enumerate(BANDS):
        sentences.append(tr(heading, **_span(view, 1, edges[band + 1], edges[band])))
        sentences.append(_describe_band(view, spots[bands == band, 0]))
    return " ".join(sentences)


def _describe_band(view: Projection, xs: Floats) -> str:
    """Describe the points of one band, split at each gap that is too wide for evenly scattered points."""
    if not len(xs):
        return tr("No points.")
    xs, many = np.sort(xs), max(len(xs), view.space.n / len(BANDS))
    widest_by_chance = 1.3 * math.log(many) / many
    (gaps,) = np.nonzero(np.diff(xs) > view.extent.size[0] * max(NARROWEST_GAP, widest_by_chance))
    gap = tr("Then a gap.")
    return f" {gap} ".join(_split_at_dips(view, stretch) for stretch in np.split(xs, gaps + 1))


def _split_at_dips(view: Projection, xs: Floats) -> str:
    """Describe points that have no gap, split where their density dips by more than chance would explain."""
    places, sample = np.linspace(xs[0], xs[-1], 60), xs[:: 1 + len(xs) // SAMPLED]
    near = np.exp(-0.5 * ((places[:, None] - sample) / (BLUR * view.extent.size[0])) ** 2).sum(axis=1)
    peaks = np.minimum(np.maximum.accumulate(near), np.maximum.accumulate(near[::-1])[::-1])
    dip = int((peaks - near).argmax())
    if near[dip] > DIP * peaks[dip] or peaks[dip] - near[dip] < 1.5 * math.sqrt(peaks[dip] + near[dip]):
        return _stretch(view, xs)
    left, right = np.split(xs, [xs.searchsorted(places[dip])])
    thinning = tr("They thin out near {place}.", place=_coordinate(view, 0, places[dip]))
    return f"{_split_at_dips(view, left)} {thinning} {_split_at_dips(view, right)}"


def _stretch(view: Projection, xs: Floats) -> str:
    n, span = len(xs), _span(view, 0, xs[0], xs[-1])
    if span["low"] == span["high"]:
        return trn("{n:,} point at {place}.", "{n:,} points at {place}.", n, place=span["low"])
    if n < max(4, THIN * view.space.n):
        return trn("Only {n:,} point from {low} to {high}.", "Only {n:,} points from {low} to {high}.", n, **span)
    whole = trn("{n:,} point from {low} to {high}.", "{n:,} points from {low} to {high}.", n, **span)
    if n < FEWEST_FOR_SHAPE:
        return whole
    inner = xs[n // 4], xs[-1 - n // 4]
    if inner[1] - inner[0] < 0.4 * (xs[-1] - xs[0]):
        return whole + " " + tr("They are crowded from {low} to {high}, and thin outward.", **_span(view, 0, *inner))
    return whole + " " + tr("They are spread fairly evenly.")


def _clusters(analysis: Analysis) -> str:
    """Describe each cluster at the current step, and where its center began."""
    view, centers, labels = analysis.projection, analysis.centers_on_show, analysis.labels_in_view
    if not len(centers) or analysis.settings.view == "data":  # which lists its segments
        return ""
    flat, began = view.flatten(centers).tolist(), view.flatten(analysis.first_run.start).tolist()
    spots, sentences = view.spots[view.rows], []
    for index in analysis.slots[: len(centers)].argsort().tolist():
        center = {"number": int(analysis.slots[index]) + 1, "position": _spot(view, flat[index])}
        if analysis.settings.trails and began[index] != flat[index]:
            start = _spot(view, began[index])
            sentences.append(tr("Center {number} is at {position} and began at {start}.", start=start, **center))
        else:
            sentences.append(tr("Center {number} is at {position}.", **center))
        if labels is not None and len(members := spots[labels == index]):
            sentences.append(_where_members_lie(view, members))
    return " ".join(sentences)


def _where_members_lie(view: Projection, members: Floats) -> str:
    low, high = _bounds(members)
    left, right = _span(view, 0, low[0], high[0]).values()
    bottom, top = _span(view, 1, low[1], high[1]).values()
    box = {"left": left, "right": right, "bottom": bottom, "top": top}
    if view.raster:
        return tr("Its points lie from {left} to {right} across and from {bottom} to {top} up.", **box)
    return trn(
        "It has {n:,} point, from {left} to {right} across and from {bottom} to {top} up.",
        "It has {n:,} points, from {left} to {right} across and from {bottom} to {top} up.",
        len(members),
        **box,
    )


@action("probe", has_plot)
def probe(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Describe one square of the plot. Its column and row count from the top left, and are clamped to the grid."""
    view, square = analysis.projection, np.clip([int(message["column"]), int(message["row"])], 0, SQUARES - 1)
    size = view.extent.size / SQUARES
    from_bottom_left = np.array([square[0], SQUARES - 1 - square[1]])
    low = view.extent.low + size * from_bottom_left

    def inside(spots: Floats) -> Indices:
        return np.flatnonzero(
            (np.minimum((spots - view.extent.low) // size, SQUARES - 1) == from_bottom_left).all(axis=1)
        )

    rows = inside(view.spots)
    if not len(rows):
        sentences = [tr("Empty.")]
    elif (labels := analysis.labels_on_show(rows)) is None:
        sentences = [trn("{n:,} point.", "{n:,} points.", len(rows))]
    else:
        sizes = enumerate(np.bincount(analysis.slots[labels]).tolist(), 1)
        each = series(tr("{size:,} in cluster {number}", size=size, number=number) for number, size in sizes if size)
        sentences = [trn("{n:,} point: {clusters}.", "{n:,} points: {clusters}.", len(rows), clusters=each)]
    for index in inside(view.flatten(analysis.centers_on_show)):
        sentences.append(tr("Center {number} is here.", number=int(analysis.slots[index]) + 1))
    (column, row), middle = (square + 1).tolist(), _spot(view, (low + size / 2).tolist())
    where = tr(
        "Row {row}, column {column} of {columns}, around {position}.",
        row=row,
        column=column,
        columns=SQUARES,
        position=middle,
    )
    return {
        "probe.text": " ".join([*sentences, where]),
        "probe.square": [*square.tolist(), *low.tolist(), *(low + size).tolist()],
    }


def _bounds(spots: Floats) -> tuple[list[float], list[float]]:
    return spots.min(axis=0).tolist(), spots.max(axis=0).tolist()


def _coordinate(view: Projection, axis: int, value: float) -> str:
    """Return a coordinate as text, rounded to about a hundredth of the axis."""
    return coordinate(float(value), 2 - round(math.log10(view.extent.high[axis] - view.extent.low[axis])))


def _span(view: Projection, axis: int, low: float, high: float) -> dict[str, str]:
    return {"low": _coordinate(view, axis, low), "high": _coordinate(view, axis, high)}


def _spot(view: Projection, spot: list[float]) -> str:
    return position(_coordinate(view, 0, spot[0]), _coordinate(view, 1, spot[1]))
