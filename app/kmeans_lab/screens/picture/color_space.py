"""The pixels as points in color space, around their centers."""

import numpy as np

from kmeans_core.support.language import tr, trn
from kmeans_core.voronoi import Assigner
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.photograph import css_colors
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, shows_picture, unhidden


@part(Turn.CHARTS, shows_picture, unhidden("pixels"))
def pixels(analysis: Analysis) -> Scene:
    sample, view = analysis.snapshot.photograph.sample, analysis.projection
    centers, moment = analysis.centers_on_show, analysis.moment
    claimed_by = moment.claimed_by if moment else centers
    labels = np.empty(0, dtype=np.intp) if claimed_by is None else Assigner(sample).labels(claimed_by)
    spots, flat = view.flatten(sample), view.flatten(centers)
    starts, ends = spots[: len(labels)], flat[labels]
    title = (
        trn("Pixels around {n:,} center", "Pixels around {n:,} centers", len(centers))
        if len(centers)
        else tr("Pixels as points")
    )
    return {
        "pixels/frame": {"low": view.extent.low, "high": view.extent.high, "equal": True},
        "pixels/points": {"x": spots[:, 0], "y": spots[:, 1], "color": css_colors(sample)},
        "pixels/lines": {"x": starts[:, 0], "y": starts[:, 1], "to_x": ends[:, 0], "to_y": ends[:, 1]},
        "pixels/centers": {
            "x": flat[:, 0],
            "y": flat[:, 1],
            "color": css_colors(centers),
            "size": [round(26 / analysis.k**0.25)] * len(centers),
        },
        "pixels.title": title,
        "pixels.means": tr("{shown:,} of the pixels, in a flat view of color space.", shown=len(sample)),
        "pixels.text": tr(
            "{title}. Red, green and blue are shown on their first two principal components.", title=title
        ),
    }
