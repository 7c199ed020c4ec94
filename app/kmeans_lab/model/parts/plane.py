"""Marks that every picture of the points shares."""

import numpy as np

import kmeans_core as km
from kmeans_core.arrays import Floats, Indices
from kmeans_lab.model.box import Box
from kmeans_lab.model.scene import Scene


def frame(chart: str, box: Box, names: list[str], equal_axes: bool = True) -> Scene:
    return {
        f"{chart}/frame": {"low": box.low, "high": box.high, "equal": equal_axes},
        f"{chart}/x_axis": {"axis_label": names[0]},
        f"{chart}/y_axis": {"axis_label": names[1]},
    }


def marks(spots: Floats, slots: Indices) -> Scene:
    return {"x": spots[:, 0], "y": spots[:, 1], "slot": slots.astype(np.int8)}


def point_size(n: int) -> float:
    """In pixels: large enough for a lecture hall, and smaller as the points crowd."""
    return round(float(np.clip(46 / max(n, 1) ** 0.31, 3, 11)), 1)


def paths(lines: list[Floats], slots: Indices) -> Scene:
    return {
        "xs": [line[:, 0].tolist() for line in lines],
        "ys": [line[:, 1].tolist() for line in lines],
        "slot": slots[: len(lines)].tolist(),
    }


def polygons(centers: Floats, box: Box) -> list[Floats]:
    return km.territories(centers, *box.surroundings()) if len(centers) else []
