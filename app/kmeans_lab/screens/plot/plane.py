"""The frame, points and polygons that the main plot and the plots beside it share."""

import re

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.compute.projection import Projection
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.state.extent import Extent


def frame(chart: str, view: Projection, extent: Extent) -> Scene:
    x_name, y_name = map(_without_math, view.names)
    ticks = int(view.space.d > 1)
    return {
        f"{chart}/frame": {"low": extent.low, "high": extent.high, "equal": view.equal_axes},
        f"{chart}/x_axis": {"axis_label": x_name},
        f"{chart}/y_axis": {"axis_label": y_name, "major_label_text_alpha": ticks, "major_tick_line_alpha": ticks},
    }


def _without_math(label: str) -> str:
    """Return the label with an invisible character inside $$, \\[ and \\(, or Bokeh would typeset it as math."""
    return re.sub(r"(?<=\$)(?=\$)|(?<=\\)(?=[\[(])", "\N{WORD JOINER}", label)


def dots(chart: str, view: Projection, slots: Indices) -> Scene:
    """Return the scene keys that draw the points: as markers or, when there are many, as an image."""
    count = 0 if view.raster else view.space.n
    images = [view.raster.image(slots)] if view.raster else []
    corner = dict(zip(("x", "y", "width", "height"), (*view.extent.low, *view.extent.size), strict=True))
    return {
        f"{chart}/points": marks(view.spots[:count], slots[:count]) | {"size": np.full(count, point_size(count))},
        f"{chart}/image": {"slots": images, "veil": [view.raster.veil] if view.raster else []}
        | {name: [value] * len(images) for name, value in corner.items()},
    }


def marks(spots: Floats, slots: Indices) -> Scene:
    return {"x": spots[:, 0], "y": spots[:, 1], "slot": slots.astype(np.int8)}


def point_size(n: int) -> float:
    """Return a marker's size in pixels: large enough for a lecture hall, and smaller for more points."""
    return round(float(np.clip(46 / max(n, 1) ** 0.31, 3, 11)), 1)


def paths(lines: list[Floats], slots: Indices) -> Scene:
    return {
        "xs": [line[:, 0].tolist() for line in lines],
        "ys": [line[:, 1].tolist() for line in lines],
        "slot": slots[: len(lines)].tolist(),
    }


def polygons(centers: Floats, extent: Extent) -> list[Floats]:
    return km.territories(centers, *extent.surroundings()) if len(centers) else []
