"""Actions for the pointer on the plot: placing centers, dragging the outlier, and editing points."""

import numpy as np

from kmeans_core.iteration import assign, move
from kmeans_core.support.arrays import Floats, Mask
from kmeans_core.support.language import tr
from kmeans_core.support.randomness import normal
from kmeans_core.support.validation import as_points
from kmeans_lab.model.compute.analysis import FIRST_ASSIGNMENT, Analysis
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.screen import action, has_plot
from kmeans_lab.model.state.drawing import BLANK, Drawing
from kmeans_lab.model.state.extent import Extent
from kmeans_lab.model.state.parameters import FARTHEST_SPOT, Spot
from kmeans_lab.model.state.vocabulary import DRAWN
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.catalog import MOST_POINTS
from kmeans_presets.refusal import Refusal

REACH_PIXELS = 20  # of the eraser and of a grab
SPRAY_PIXELS = 14
SPRAY_POINTS = 2  # at each place on the brush's path


@action("drag", has_plot)
def drag_handle(lab: Lab, analysis: Analysis, message: Message) -> None:
    if analysis.space.d != 2:
        raise Refusal(tr("Centers can be placed only where the plot shows both of two columns."))
    spot = _last_spot(analysis, message)
    if message["value"] != "outlier" and analysis.settings.tool != "centers":
        _drag_center(lab, analysis, int(message["value"]), spot)
    elif message["value"] != "outlier":
        _place(lab, analysis, int(message["value"]), spot)
    elif analysis.settings.set == "outlier" and not analysis.space.scaled:
        lab.change(outlier=(spot,))


@action("stroke", has_plot)
def stroke(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Use the current tool along `path`. The path is in the plot's units, and `pixel` is one pixel in those units."""
    tool, space = analysis.settings.tool, analysis.space
    points = space.data.points  # in their own units, which an edit keeps even where the plot shows z-scores
    path, pixel, begins = _path(message), float(message["pixel"]), not message.get("continues")
    if analysis.takes_taps:
        _tap(lab, analysis, _last_spot(analysis, message))
    elif tool == "centers" and space.n:
        lab.turn = lab.turn % analysis.k + begins
        _place(lab, analysis, (lab.turn - 1) % analysis.k, _last_spot(analysis, message))
    elif tool == "add" and begins:
        _redraw(lab, analysis, np.vstack([points, space.to_original(path[:1])]))
    elif tool == "brush":
        spray = normal(len(points), [0, 1], SPRAY_POINTS * len(path)).T * SPRAY_PIXELS * pixel
        _redraw(lab, analysis, np.vstack([points, space.to_original(path.repeat(SPRAY_POINTS, axis=0) + spray)]))
    elif tool == "erase":
        kept = _distances(space.points, path) > REACH_PIXELS * pixel
        if not kept.all():
            _redraw(lab, analysis, points[kept], kept)
    elif tool == "move":
        if begins:
            distances = _distances(space.points, path[:1])
            lab.dragged_row = int(distances.argmin()) if (distances <= REACH_PIXELS * pixel).any() else None
        if lab.dragged_row is not None and lab.dragged_row < len(points) and (len(path) > 1 or not begins):
            moved = points.copy()
            moved[lab.dragged_row] = space.to_original(path[-1])
            _redraw(lab, analysis, moved)


@action("clear", has_plot)
def clear_points(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.change(set=DRAWN, points=BLANK)


def _tap(lab: Lab, analysis: Analysis, spot: Spot) -> None:
    """Place one more center on the bare points. The last one starts the run."""
    taps = (*analysis.settings.taps, spot) if analysis.is_placing else (spot,)
    if len(taps) < analysis.k:
        lab.change(taps=taps, centers=(), step=0)
    else:
        lab.change(taps=taps[-analysis.k :], centers=taps[-analysis.k :], step=1)


def _drag_center(lab: Lab, analysis: Analysis, slot: int, spot: Spot) -> None:
    """Move one of the current centers. The others stay, and each point joins the nearest."""
    if len(shown := analysis.centers_on_show) == analysis.k:
        centers = [(x, y) for x, y in shown[analysis.slots.argsort()].tolist()]
        if not analysis.is_held:
            centers = [analysis.space.extent.snap(center) for center in centers]
        centers[slot % analysis.k] = spot
        lab.change(centers=tuple(centers), dragged=True, step=FIRST_ASSIGNMENT)


def _place(lab: Lab, analysis: Analysis, index: int, spot: Spot) -> None:
    centers = list(analysis.settings.centers) or [
        analysis.space.extent.snap(at) for at in analysis.first_run.start[analysis.slots.argsort()].tolist()
    ]
    centers[index % len(centers)] = spot
    held = analysis.settings.centers and analysis.settings.step == FIRST_ASSIGNMENT  # the borders then follow the hand
    lab.change(centers=tuple(centers), unlabeled=False, step=FIRST_ASSIGNMENT if held else None)


def _redraw(lab: Lab, analysis: Analysis, points: Floats, kept: Mask | slice = slice(None)) -> None:
    """Replace the point set with these points, which begin with its `kept` rows, and keep the clustering settings."""
    if len(points) > MOST_POINTS:
        raise Refusal(tr("A drawing holds up to {most:,} points. Erase some to add more.", most=MOST_POINTS))
    space, settings = analysis.space, analysis.settings
    if settings.set == DRAWN:
        drawing = settings.points.edited(points)
    else:
        drawing = Drawing.of(points, space.canvas or Extent.around(space.data.points), space.data.columns)
    as_before = {name: getattr(settings, name) for name in ("centers", "dragged", "partition", "auto", "best", "tool")}
    labels = _labels_after_edit(analysis, points, kept)
    lab.change(set=DRAWN, points=drawing, scale=space.scaled or None, **as_before, labels=labels)


def _labels_after_edit(analysis: Analysis, points: Floats, kept: Mask | slice) -> tuple[int, ...]:
    """The typed first labels, with each new point in the cluster of the nearest mean. Empty if a cluster is gone."""
    if not analysis.settings.labels or (before := analysis.first_labels) is None:
        return ()
    labels, means = before[kept], move(analysis.space.data.points, before)
    labels = np.append(labels, assign(points, means)[len(labels) :]) if len(points) else labels
    return tuple((labels + 1).tolist()) if len(set(labels)) == analysis.k else ()


def _path(message: Message) -> Floats:
    return as_points(message["path"], "positions").clip(-FARTHEST_SPOT, FARTHEST_SPOT)


def _last_spot(analysis: Analysis, message: Message) -> Spot:
    return analysis.space.extent.snap(_path(message)[-1].tolist())


def _distances(points: Floats, path: Floats) -> Floats:
    """Return the distance from each point to the nearest position in the path."""
    distances = np.full(len(points), np.inf)
    for x, y in path:
        np.minimum(distances, np.hypot(points[:, 0] - x, points[:, 1] - y), out=distances)
    return distances
