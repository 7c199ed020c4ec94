"""The picture on a lesson's card: its `cover`, drawn small."""

from functools import lru_cache

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import UNLABELED, color_of
from kmeans_lab.model.compute.photograph import css_colors
from kmeans_lab.model.compute.timeline import center_paths
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.setups import lab_of
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.state.vocabulary import PICTURE
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.common.thumbnails import MOST_DOTS, clusters, dots, places
from kmeans_lab.screens.plot.plane import polygons

_PAGE_OF_TEXT: list[Scene] = [{"kind": "text", "slot": None, "path": "M20 24h34M20 42h60M20 58h60M20 74h44"}]


@lru_cache(maxsize=200)
def cover_of(course: Course, lesson: Lesson) -> list[Scene]:
    """Return SVG paths, from the back to the front."""
    if not lesson.cover:
        return _PAGE_OF_TEXT
    analysis = Lab.for_lesson(course, lesson).analysis().at(lab_of(lesson, lesson.cover))
    if not analysis.space.n:
        return _PAGE_OF_TEXT
    if analysis.settings.view == PICTURE:
        return _palette(analysis)
    view = analysis.projection
    if analysis.settings.unlabeled or analysis.space.is_large:
        spots = view.spots[:: 1 + len(view.spots) // (2 * MOST_DOTS)]
        return [{"kind": "points", "slot": UNLABELED, "path": dots(spots, view.extent, view.equal_axes)}]
    return _answer(analysis)


def _palette(analysis: Analysis) -> list[Scene]:
    """Return a stripe of each color, from dark to light."""
    centers = analysis.run.centers
    colors, width = css_colors(centers[centers.sum(axis=1).argsort()]), 84 / len(centers)
    return [
        {"kind": "stripe", "slot": None, "fill": color, "path": f"M{8 + at * width:.1f} 8h{width:.1f}v84h-{width:.1f}z"}
        for at, color in enumerate(colors)
    ]


def _answer(analysis: Analysis) -> list[Scene]:
    view, settings, run, slots = analysis.projection, analysis.settings, analysis.run, analysis.slots
    centers = view.flatten(run.centers)

    def path(kind: str, slot: int, lines: list[Floats]) -> Scene:
        corners = (places(line, view.extent, view.equal_axes) for line in lines)
        drawn = "".join("M" + " ".join(f"{x} {y}" for x, y in each) for each in corners)
        return {"kind": kind, "slot": color_of(slot), "path": drawn}

    paths = []
    if settings.territories and view.is_whole:
        paths += [path("territory", slots[at], [each]) for at, each in enumerate(polygons(centers, view.extent))]
    for at in range(analysis.k if settings.lines else 0):
        ends = view.spots[run.labels == at][:MOST_DOTS]
        paths.append(path("lines", slots[at], [np.array([end, centers[at]]) for end in ends]))
    paths += [{"kind": "points", **each} for each in clusters(view, slots[run.labels])]
    if settings.trails and not settings.fix:
        paths.append(path("trails", 0, list(map(view.flatten, center_paths(analysis.moments)))))
    return [*paths, {"kind": "centers", "slot": None, "path": dots(centers, view.extent, view.equal_axes)}]
