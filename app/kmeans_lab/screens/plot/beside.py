"""A second picture next to the main one: the true groups, or the answer under the other scaling."""

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import UNLABELED, matching_slots
from kmeans_lab.model.compute.projection import project
from kmeans_lab.model.compute.trials import rescaled_run
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.model.wording import signed
from kmeans_lab.screens.plot.plane import dots, frame, paths, polygons


@part(Turn.CHARTS, showing(beside=("truth", "scaling")))
def beside(analysis: Analysis) -> Scene:
    picture = _truth if analysis.settings.beside == "truth" else _other_scaling
    return picture(analysis)


def _truth(analysis: Analysis) -> Scene:
    space, found = analysis.space, analysis.slots[analysis.run.labels]
    groups, view, slots = space.data.groups, analysis.projection, np.full(space.n, UNLABELED)
    if groups is None or (match := space.match(found)) is None:
        text = (
            tr("There are none: these points were made without groups.")
            if space.true_k
            else tr("None are known. For a table, choose them under Your data.")
        )
    else:
        colored = (groups >= 0) & (groups < MOST_K)  # a table's classes are numbered from the commonest
        slots[colored] = matching_slots(groups[colored], found[colored])[groups[colored]]
        text = (
            tr("Match: {match} (1 is perfect, 0 is chance)", match=signed(match))
            if analysis.settings.lesson
            else tr("Match: {match} (adjusted Rand index: 1 is perfect, 0 is chance)", match=signed(match))
        )
    return {
        **frame("beside", view, view.extent),
        **dots("beside", view, slots[view.rows]),
        "beside/territories": paths([], slots),
        "beside.main": tr("Found by k-means"),
        "beside.main_text": trn("{n:,} cluster", "{n:,} clusters", analysis.k),
        "beside.title": tr("True groups"),
        "beside.text": text,
    }


def _subdivided(polygon: Floats) -> Floats:
    """Return the polygon with more corners, since a straight border on a log scale curves in the original units."""
    return np.linspace(polygon, np.roll(polygon, -1, axis=0), 24, endpoint=False, axis=1).reshape(-1, 2)


def _other_scaling(analysis: Analysis) -> Scene:
    """Return the picture of the best start under the other scaling, in original units, stretched to fill the frame."""
    space, (run, slots, moved) = analysis.space.rescaled(), rescaled_run(analysis)
    view = project(analysis.space if space.scaled else space, analysis.settings.axes, most_uneven=0)
    borders = []
    if analysis.settings.territories and space.d == 2:
        borders = [
            space.to_original(
                _subdivided(polygon) if space.preparation and any(space.preparation.log_scales) else polygon
            )
            for polygon in polygons(run.centers, space.extent)
        ]
    return {
        **frame("beside", view, view.extent),
        **dots("beside", view, slots[run.labels[view.rows]]),
        "beside/territories": paths(borders, slots),
        # Translators: the data in its own units, or with each column standardized.
        "beside.main": tr("Raw") if space.scaled else tr("Standardized"),
        "beside.main_text": tr("Each column counts equally.")
        if analysis.space.scaled
        else tr("The larger numbers decide."),
        "beside.title": tr("Standardized, best start") if space.scaled else tr("Raw, best start"),
        "beside.text": trn(
            "{moved:,} of {n:,} point change cluster. Axes are stretched to fit.",
            "{moved:,} of {n:,} points change cluster. Axes are stretched to fit.",
            space.n,
            moved=moved,
        ),
    }
