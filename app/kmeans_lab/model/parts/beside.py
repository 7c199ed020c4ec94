"""A second picture next to the main one: the true groups, or the answer under the other scaling."""

import numpy as np

import kmeans_core as km
from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.box import Box
from kmeans_lab.model.colors import UNLABELED, matching_slots
from kmeans_lab.model.parts.plane import frame, marks, paths, point_size, polygons
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.wording import count, signed


def beside(analysis: Analysis) -> Scene:
    if analysis.settings.beside == "none":
        return {}
    picture = _truth if analysis.settings.beside == "truth" else _other_scaling
    return {"beside/dots": {"size": point_size(analysis.space.n) * 0.8}} | picture(analysis)


def _truth(analysis: Analysis) -> Scene:
    space, found = analysis.space, analysis.slots[analysis.run.labels]
    groups = space.data.groups
    if groups is None:
        slots = np.full(space.n, UNLABELED)
        text = (
            "There are none: these points were made without groups."
            if space.true_k
            else "None are known for these points."
        )
    else:
        slots = matching_slots(groups, found)[groups]
        text = f"Adjusted Rand index {signed(km.adjusted_rand(groups, found))} (1 is a perfect match, 0 is chance)"
    return {
        **frame("beside", space.box, space.axis_names),
        "beside/points": marks(space.points, slots),
        "beside/territories": paths([], slots),
        "beside.main": "Found by k-means",
        "beside.main_text": count(analysis.k, "cluster"),
        "beside.title": "True groups",
        "beside.text": text,
    }


def _other_scaling(analysis: Analysis) -> Scene:
    """Drawn in the original units, each axis stretched to fill the frame, so that both columns can be seen."""
    space, found = analysis.space.rescaled(), analysis.slots[analysis.run.labels]
    run = space.fit(min(analysis.k, space.largest_k), analysis.settings.seeding, analysis.progress).best
    slots = matching_slots(np.asarray(run.labels, dtype=np.intp), found)
    moved = int((slots[run.labels] != found).sum())
    borders = [space.to_original(polygon) for polygon in polygons(run.centers, space.box)]
    names = ("Raw", "Standardized")
    return {
        **frame("beside", Box.around(space.data.points), list(space.data.columns), equal_axes=False),
        "beside/points": marks(space.data.points, slots[run.labels]),
        "beside/territories": paths(borders if analysis.settings.territories else [], slots),
        "beside.main": names[not space.scaled],
        "beside.main_text": "Each column counts equally." if analysis.space.scaled else "The larger numbers decide.",
        "beside.title": f"{names[space.scaled]}, best start",
        "beside.text": f"{moved:,} of {count(space.n, 'point')} change cluster. Axes are stretched to fit.",
    }
