"""Small pictures of a point set, as SVG paths in a 100 × 100 square."""

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.randomness import uniform
from kmeans_lab.model.compute.colors import color_of
from kmeans_lab.model.compute.projection import Projection
from kmeans_lab.model.compute.space import preset_space
from kmeans_lab.model.state.extent import Extent
from kmeans_presets.catalog import DEFAULT_SIZE

MOST_DOTS = 250


def places(spots: Floats, extent: Extent, equal_axes: bool = True) -> list[list[int]]:
    shares = (spots - extent.middle) / (extent.size.max() if equal_axes else extent.size)
    found: list[list[int]] = np.rint(shares * [100, -100] + 50).astype(int).tolist()
    return found


def dots(spots: Floats, extent: Extent, equal_axes: bool = True) -> str:
    """Return one SVG path with a stroke of zero length for each point. Round line caps make the strokes dots."""
    return "".join(f"M{x} {y}h0" for x, y in places(spots, extent, equal_axes))


def clusters(view: Projection, slots: Indices) -> list[dict[str, str | int]]:
    """Return one colored SVG path for each cluster."""
    spots = view.spots
    if len(spots) > MOST_DOTS:
        rows = (uniform(0, 0, MOST_DOTS)[0] * len(spots)).astype(np.intp)
        spots, slots = spots[rows], slots[rows]
    return [
        {"path": dots(spots[slots == slot], view.extent, view.equal_axes), "slot": color_of(slot)}
        for slot in sorted(set(slots.tolist()))
    ]


def preset_thumbnail(name: str) -> str:
    space = preset_space(name, DEFAULT_SIZE)
    return dots(space.points, space.extent)
