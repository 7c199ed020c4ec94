"""The main plot: the finished answer, or one moment on the way to it."""

import numpy as np

import kmeans_core as km
from kmeans_core.iteration import squared_errors
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import UNLABELED
from kmeans_lab.model.compute.timeline import center_paths
from kmeans_lab.model.lessons.course import CLASS_ROUND, PLAY_FIRST
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, has_plot, part, showing
from kmeans_lab.model.state.extent import Extent
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.wording import shortened
from kmeans_lab.screens.common import narration
from kmeans_lab.screens.plot.naming import point_names
from kmeans_lab.screens.plot.plane import dots, frame, marks, paths, point_size, polygons

MOST_LINES = 1500  # over an image
MOST_HOVERED = 6  # columns
MARKER_REACH = 0.04  # about the radius of a center's marker, as a share of the plot
_NO_TEXT: Scene = {"x": [], "y": [], "text": []}
_NO_SLOTS = np.empty(0, dtype=np.intp)


@part(Turn.PLOT, has_plot)
def scatter(analysis: Analysis) -> Scene:
    settings, space, view = analysis.settings, analysis.space, analysis.projection
    spots = view.spots[view.rows]
    extent = view.extent.reaching(np.reshape(settings.centers or settings.taps, (-1, 2)))
    bare = settings.unlabeled or not space.n
    moment = None if bare else analysis.moment
    slots = _NO_SLOTS if bare else analysis.slots

    centers, labels = analysis.centers_on_show, analysis.labels_in_view
    if analysis.is_placing and not bare:
        centers, slots = np.reshape(settings.taps, (-1, 2)), np.arange(len(settings.taps))
    if bare:
        title, sentence = _bare_caption(analysis)
    elif analysis.play:
        title, sentence = narration.in_play(analysis)
    elif moment:
        title, sentence = narration.describe(analysis, moment)
    else:
        title, sentence = narration.finding(analysis), narration.about(analysis)

    switched = _NO_SLOTS
    if not space.is_large and (before := analysis.labels_on_show(before=True)) is not None:
        switched = np.flatnonzero(labels != before)
    with_lines, is_assigned = _NO_SLOTS, labels is not None and len(centers) > 0
    if settings.lines and is_assigned:
        with_lines = km.sample_rows(len(spots), MOST_LINES if space.is_large else space.n)
    owners, flat = with_lines if labels is None else labels[with_lines], view.flatten(centers)
    has_territories = settings.territories and is_assigned and view.is_whole and not (moment and moment.kind == "seed")
    colors = np.full(len(spots), UNLABELED) if labels is None else slots[labels]
    scene = dots("scatter", view, colors)
    scene["scatter/points"] |= {"size": _sizes(analysis)} | _hover_columns(
        analysis, centers, labels if is_assigned else None
    )
    scene |= frame("scatter", view, extent)
    for axis in ("x_axis", "y_axis"):  # a player needs the room, and has no units to read
        scene[f"scatter/{axis}"]["visible"] = settings.lesson not in (PLAY_FIRST, CLASS_ROUND)
    covered = _NO_SLOTS if labels is None or space.is_large else _covered(spots, labels, flat, extent)
    if settings.has_typed_points and not space.is_large:  # each one counts in a sum by hand
        covered = np.arange(space.n)
    return scene | {
        # Trails take a replay of the run, which a large table's plot does not wait for.
        **(_trail_marks([], slots) if bare or (space.is_large and not moment) else trails.draw(analysis)),
        "scatter/hover": {"tooltips": None if analysis.play else _tooltips(analysis, labeled=is_assigned)},
        "scatter/switched": marks(spots[switched], colors[switched])
        | {"size": [point_size(space.n) * 2.2] * len(switched)},
        "key.centers": len(centers) > 0,
        "key.switched": len(switched) > 0,
        "scatter/lines": marks(spots[with_lines], slots[owners]) | {"to_x": flat[owners, 0], "to_y": flat[owners, 1]},
        "scatter/territories": paths(polygons(flat, extent) if has_territories else [], slots),
        "scatter/centers": marks(flat, slots[: len(centers)]),
        "scatter/covered": marks(spots[covered], colors[covered]) | {"size": [point_size(space.n)] * len(covered)},
        "scatter/tags": _crowded_seeds(flat, extent) if moment and moment.kind in ("pick", "seed") else _NO_TEXT,
        "scatter/names": _NO_TEXT,
        "scatter.title": title,
        "scatter.sentence": sentence,
        "scatter.text": trn(
            "Scatter plot of {n:,} point. {title}.", "Scatter plot of {n:,} points. {title}.", space.n, title=title
        ),
        "spoken.step": narration.spoken(title, sentence) if moment or bare else "",
    }


@part(Turn.CHARTS, showing(view="explore"), lambda analysis: analysis.space.is_large)
def trails(analysis: Analysis) -> Scene:
    shown = analysis.settings.trails and not analysis.settings.unlabeled
    lines = [analysis.projection.flatten(trail) for trail in _trails(analysis)] if shown else []
    return _trail_marks(lines, analysis.slots)


def _covered(spots: Floats, labels: Indices, centers: Floats, extent: Extent) -> Indices:
    """Return the points of each cluster that lies wholly under its center's marker. They are drawn again on top."""
    if not len(centers):
        return _NO_SLOTS
    is_clear = np.hypot(*((spots - centers[labels]) / extent.size).T) > MARKER_REACH
    return np.flatnonzero(~np.isin(labels, labels[is_clear]))


def _crowded_seeds(centers: Floats, extent: Extent) -> Scene:
    """Return a tag for each place where starting centers lie so close together that they look like one."""
    gaps = np.linalg.norm((centers[:, None] - centers) / extent.size, axis=2)
    first_near = (gaps < MARKER_REACH).argmax(axis=1)
    crowds = [crowd for first in np.unique(first_near) if len(crowd := centers[first_near == first]) > 1]
    x, y = np.reshape([crowd.max(axis=0) for crowd in crowds], (-1, 2)).T
    return {"x": x, "y": y, "text": [trn("{n:,} center", "{n:,} centers", len(crowd)) for crowd in crowds]}


def _trail_marks(lines: list[Floats], slots: Indices) -> Scene:
    origins = np.array([line[0] for line in lines]).reshape(-1, 2)
    return {
        "scatter/trails": paths(lines, slots),
        "scatter/origins": marks(origins, slots[: len(lines)]),
        "key.trails": any(len(line) > 1 for line in lines),
    }


def _bare_caption(analysis: Analysis) -> tuple[str, str]:
    if analysis.space.n:
        return (
            trn("{n:,} point without labels", "{n:,} points without labels", analysis.space.n),
            tr("This is all that k-means sees. Where would you divide them?"),
        )
    if analysis.settings.set == TABLE:
        return tr("Nothing to cluster yet"), analysis.space.about
    return tr("No points yet"), tr("Choose Add or Brush, then draw on the plot.")


def _trails(analysis: Analysis) -> list[Floats]:
    """Return each center's path so far. While an answer is being fixed, only the center that jumps has one."""
    moment = analysis.moment
    if moment and moment.came_from is not None:
        return list(np.stack([moment.came_from, moment.centers], axis=1))
    if (moment and moment.kind in ("points", "label", "pick", "kept", "undone", "fixed")) or (
        not moment and analysis.settings.fix
    ):
        return []
    return center_paths(analysis.moments[: analysis.step + 1])


def _sizes(analysis: Analysis) -> Floats:
    """Return each marker's size. During seeding, its area shows the point's chance of being picked next."""
    space = analysis.space
    if space.is_large or not space.n:
        return np.empty(0)
    size, moment = point_size(space.n), analysis.moment
    if not moment or moment.kind != "pick" or analysis.settings.unlabeled:
        return np.full(space.n, size)
    chances = km.chances(space.points, moment.centers)
    weights = chances / chances.max()
    if analysis.settings.seeding == "farthest":
        weights = np.where(np.arange(space.n) == weights.argmax(), 1.0, 0.08)
    sizes: Floats = np.maximum(2.2 * size * np.sqrt(weights), 2.0)
    return sizes


def hovered_columns(analysis: Analysis) -> list[int]:
    """Return the columns that a tooltip lists: first those on the axes, then the others."""
    return list(dict.fromkeys([*analysis.projection.columns, *range(analysis.space.d)]))[:MOST_HOVERED]


def _hover_columns(analysis: Analysis, centers: Floats, labels: Indices | None) -> Scene:
    space = analysis.space
    values = space.data.points[: 0 if space.is_large else None, hovered_columns(analysis)]
    errors = squared_errors(space.points, centers, labels) if labels is not None and len(values) else 0 * values[:, 0]
    # A source's columns must all be equally long, so those that no tooltip reads are filled with single bytes.
    unused = [np.zeros(len(values), dtype=np.int8)] * (MOST_HOVERED - values.shape[1])
    columns = {f"value_{at}": column for at, column in enumerate([*values.T, *unused])}
    names = point_names(analysis) or np.zeros(len(values), dtype=np.int8)
    return columns | {"share": errors / (errors.sum() or 1.0), "name": names}


def _tooltips(analysis: Analysis, labeled: bool) -> list[tuple[str, str]]:
    """Return a tooltip's (label, value) rows. Bokeh looks for @fields only in values, so any label is safe."""
    names = [shortened(analysis.space.column_titles[column], 32) for column in hovered_columns(analysis)]
    rows = [(name, f"@value_{at}{{0,0.[0000]}}") for at, name in enumerate(names)]
    rows[:0] = [(tr("row"), "@name")] if point_names(analysis) else []
    return [*rows, (tr("share of WCSS"), "@share{0.00%}")] if labeled else rows
