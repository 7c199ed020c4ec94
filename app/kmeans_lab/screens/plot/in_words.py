"""The plot for someone who cannot see it: where the points lie, what the clusters are, and what is in each square.

The points are described in horizontal bands, from left to right. Nothing here counts groups or reads the true ones.
"""

import math

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.projection import Projection
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part, showing
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import coordinate, count

BANDS = ("Top", "Upper", "Middle", "Lower", "Bottom")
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
        return f"The points, as {across} and {up}: " + "; ".join(_spot(view, spot) for spot in spots.tolist()) + "."
    sentences = [f"Across is {across}, {_span(view, 0, low[0], high[0])}."]
    if view.space.d == 1 or low[1] == high[1]:
        return f"{sentences[0]} From left to right: {_describe_band(view, spots[:, 0])}."
    sentences.append(f"Up is {up}, {_span(view, 1, low[1], high[1])}. In {len(BANDS)} bands, each from left to right:")
    edges = np.linspace(high[1], low[1], len(BANDS) + 1)
    bands = np.digitize(spots[:, 1], edges[1:-1])
    for band, name in enumerate(BANDS):
        found = _describe_band(view, spots[bands == band, 0])
        sentences.append(f"{name} band, {_span(view, 1, edges[band + 1], edges[band])}: {found}.")
    return " ".join(sentences)


def _describe_band(view: Projection, xs: Floats) -> str:
    """Describe the points of one band, split at each gap that is too wide for evenly scattered points."""
    if not len(xs):
        return "empty"
    xs, many = np.sort(xs), max(len(xs), view.space.n / len(BANDS))
    widest_by_chance = 1.3 * math.log(many) / many
    (gaps,) = np.nonzero(np.diff(xs) > view.extent.size[0] * max(NARROWEST_GAP, widest_by_chance))
    return "; then a gap; then ".join(_split_at_dips(view, stretch) for stretch in np.split(xs, gaps + 1))


def _split_at_dips(view: Projection, xs: Floats) -> str:
    """Describe points that have no gap, split where their density dips by more than chance would explain."""
    places, sample = np.linspace(xs[0], xs[-1], 60), xs[:: 1 + len(xs) // SAMPLED]
    near = np.exp(-0.5 * ((places[:, None] - sample) / (BLUR * view.extent.size[0])) ** 2).sum(axis=1)
    peaks = np.minimum(np.maximum.accumulate(near), np.maximum.accumulate(near[::-1])[::-1])
    dip = int((peaks - near).argmax())
    if near[dip] > DIP * peaks[dip] or peaks[dip] - near[dip] < 1.5 * math.sqrt(peaks[dip] + near[dip]):
        return _stretch(view, xs)
    left, right = np.split(xs, [xs.searchsorted(places[dip])])
    near_dip = _coordinate(view, 0, places[dip])
    return f"{_split_at_dips(view, left)}; they thin out near {near_dip}; then {_split_at_dips(view, right)}"


def _stretch(view: Projection, xs: Floats) -> str:
    whole = f"{count(len(xs), 'point')} {_span(view, 0, xs[0], xs[-1])}"
    if len(xs) < max(4, THIN * view.space.n):
        return f"only {whole}"
    if len(xs) < FEWEST_FOR_SHAPE:
        return whole
    inner = xs[len(xs) // 4], xs[-1 - len(xs) // 4]
    if inner[1] - inner[0] < 0.4 * (xs[-1] - xs[0]):
        return f"{whole}, crowded {_span(view, 0, *inner)} and thinning outward"
    return f"{whole}, spread fairly evenly"


def _clusters(analysis: Analysis) -> str:
    """Describe each cluster at the current step, and where its center began."""
    view, centers, labels = analysis.projection, analysis.centers_on_show, analysis.labels_in_view
    if not len(centers) or analysis.settings.view == "data":  # which lists its segments
        return ""
    flat, began = view.flatten(centers).tolist(), view.flatten(analysis.first_run.start).tolist()
    spots, sentences = view.spots[view.rows], []
    for index in analysis.slots[: len(centers)].argsort().tolist():
        text = f"Center {analysis.slots[index] + 1} is at {_spot(view, flat[index])}"
        if analysis.settings.trails and began[index] != flat[index]:
            text += f" and began at {_spot(view, began[index])}"
        if labels is not None and len(members := spots[labels == index]):
            (left, bottom), (right, top) = _bounds(members)
            held = "its points lie" if view.raster else f"it has {count(len(members), 'point')},"
            text += f"; {held} {_span(view, 0, left, right)} across and {_span(view, 1, bottom, top)} up"
        sentences.append(f"{text}.")
    return " ".join(sentences)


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
    text = count(len(rows), "point") if len(rows) else "Empty"
    if len(rows) and (labels := analysis.labels_on_show(rows)) is not None:
        sizes = enumerate(np.bincount(analysis.slots[labels]).tolist(), 1)
        text += ": " + ", ".join(f"{size:,} in cluster {number}" for number, size in sizes if size)
    for index in inside(view.flatten(analysis.centers_on_show)):
        text += f". Center {analysis.slots[index] + 1} is here"
    where = f"Row {square[1] + 1}, column {square[0] + 1} of {SQUARES}, around {_spot(view, (low + size / 2).tolist())}"
    return {
        "probe.text": f"{text}. {where}.",
        "probe.square": [*square.tolist(), *low.tolist(), *(low + size).tolist()],
    }


def _bounds(spots: Floats) -> tuple[list[float], list[float]]:
    return spots.min(axis=0).tolist(), spots.max(axis=0).tolist()


def _coordinate(view: Projection, axis: int, value: float) -> str:
    """Return a coordinate as text, rounded to about a hundredth of the axis."""
    return coordinate(float(value), 2 - round(math.log10(view.extent.high[axis] - view.extent.low[axis])))


def _span(view: Projection, axis: int, low: float, high: float) -> str:
    first, last = _coordinate(view, axis, low), _coordinate(view, axis, high)
    return f"at {first}" if first == last else f"from {first} to {last}"


def _spot(view: Projection, spot: list[float]) -> str:
    return f"({_coordinate(view, 0, spot[0])}, {_coordinate(view, 1, spot[1])})"
