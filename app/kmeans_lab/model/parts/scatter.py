"""The main plot: the finished answer, or one moment on the way to it."""

import numpy as np

import kmeans_core as km
from kmeans_core.arrays import Floats, Indices
from kmeans_core.iteration import squared_errors
from kmeans_lab.model import narration
from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.colors import UNLABELED
from kmeans_lab.model.parts.plane import frame, marks, paths, point_size, polygons
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.wording import count

_NO_SLOTS = np.empty(0, dtype=np.intp)


def scatter(analysis: Analysis) -> Scene:
    settings, space = analysis.settings, analysis.space
    points, none = space.points, space.points[:0]
    box = space.box.reaching(np.reshape(settings.centers, (-1, 2)))
    bare = settings.unlabeled or not space.n
    moment = None if bare else analysis.moment
    slots = _NO_SLOTS if bare else analysis.slots

    labels: Indices | None
    if bare:
        centers, labels = none, None
        title, sentence = _bare_caption(analysis)
    elif moment:
        centers, labels = moment.centers, None if moment.claimed_by is None else analysis.nearest(moment.claimed_by)
        title, sentence = narration.describe(analysis, moment)
    else:
        centers, labels = analysis.run.centers, analysis.run.labels
        title, sentence = narration.finding(analysis), f"{space.title}: {space.about[0].lower()}{space.about[1:]}"

    switched = none
    if moment and moment.claimed_before is not None:
        switched = points[labels != analysis.nearest(moment.claimed_before)]
    trails = _trails(analysis) if settings.trails and not bare else []
    tied = labels if settings.lines and labels is not None else _NO_SLOTS
    return {
        **frame("scatter", box, space.axis_names),
        "scatter/points": marks(points, np.full(space.n, UNLABELED) if labels is None else slots[labels])
        | {"size": _sizes(analysis) if space.n else []}
        | _hover_columns(analysis, centers, labels),
        "scatter/hover": {"tooltips": _tooltips(analysis, labeled=labels is not None)},
        "scatter/switched": {
            "x": switched[:, 0],
            "y": switched[:, 1],
            "size": [point_size(space.n) * 2] * len(switched),
        },
        "scatter/lines": marks(points[: len(tied)], slots[tied]) | {"to_x": centers[tied, 0], "to_y": centers[tied, 1]},
        "scatter/territories": paths(
            polygons(centers, box) if settings.territories and labels is not None else [], slots
        ),
        "scatter/trails": paths(trails, slots),
        "scatter/origins": marks(np.array([trail[0] for trail in trails]).reshape(-1, 2), slots[: len(trails)]),
        "scatter/centers": marks(centers, slots[: len(centers)]),
        "scatter.title": title,
        "scatter.sentence": sentence,
        "scatter.text": f"Scatter plot of {count(space.n, 'point')}. {title}.",
        "spoken.step": f"{title}. {sentence}" if moment or bare else "",
    }


def _bare_caption(analysis: Analysis) -> tuple[str, str]:
    if analysis.space.n:
        return (
            f"{count(analysis.space.n, 'point')} without labels",
            "This is all that k-means sees. Where would you divide them?",
        )
    return "No points yet", "Choose Add or Brush, then draw on the plot."


def _trails(analysis: Analysis) -> list[Floats]:
    """Each center's path so far. Once an answer is being fixed, only the center that jumps leaves one."""
    moment = analysis.moment
    if moment and moment.came_from is not None:
        return list(np.stack([moment.came_from, moment.centers], axis=1))
    if (moment and moment.kind in ("points", "pick", "kept", "undone", "fixed")) or (
        not moment and analysis.settings.fix
    ):
        return []
    visited = [each.centers for each in analysis.moments[: analysis.step + 1] if each.kind in ("seed", "move")]
    return list(np.stack(visited, axis=1))


def _sizes(analysis: Analysis) -> Floats:
    """While seeding pick by pick, a point's area follows its chance of being next."""
    space, moment = analysis.space, analysis.moment
    size = point_size(space.n)
    if not moment or moment.kind != "pick" or analysis.settings.unlabeled:
        return np.full(space.n, size)
    chances = km.chances(space.points, moment.centers)
    weights = chances / chances.max()
    if analysis.settings.seeding == "farthest":
        weights = np.where(np.arange(space.n) == weights.argmax(), 1.0, 0.08)
    sizes: Floats = np.maximum(2.2 * size * np.sqrt(weights), 2.0)
    return sizes


def _hover_columns(analysis: Analysis, centers: Floats, labels: Indices | None) -> Scene:
    space = analysis.space
    errors = np.zeros(space.n) if labels is None else squared_errors(space.points, centers, labels)
    values = space.data.points
    return {"value_x": values[:, 0], "value_y": values[:, 1], "share": errors / (errors.sum() or 1.0)}


def _tooltips(analysis: Analysis, labeled: bool) -> list[tuple[str, str]]:
    x, y = analysis.space.data.columns
    rows = [(x, "@value_x{0,0.[0000]}"), (y, "@value_y{0,0.[0000]}"), ("share of WCSS", "@share{0.00%}")]
    return rows if labeled else rows[:2]
