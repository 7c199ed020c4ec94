"""The points as another method groups them, and the dendrogram with its cut."""

from typing import Any

from bokeh.models import FixedTicker, Range1d
from bokeh.models.annotations.geometry import BoxAnnotation

from kmeans_core.support.language import trc
from kmeans_lab.screens.common.view.theme import (
    Figure,
    chart,
    marker_size,
    paint,
    slot_color,
    slot_shape,
    source,
    themed,
)


@Figure
def method() -> Any:
    plot, color, zoom = themed(chart("x", "y"), outline_line_color="--line"), slot_color(), Range1d(name="zoom")
    # Solid discs under one veil, since translucent ones would darken where they overlap.
    discs = source("discs", "x", "y", "slot", "across")
    paint(plot.ellipse("x", "y", "across", "across", source=discs, fill_color=color, line_color=None, level="image"))
    veil = BoxAnnotation(level="underlay", fill_alpha=0.86, line_color=None)
    plot.add_layout(themed(veil, fill_color="--surface"))
    ellipses = source("ellipses", "xs", "ys", "slot")
    paint(plot.patches("xs", "ys", source=ellipses, color=color, fill_alpha=0.08, line_alpha=0.8, line_width=1.5))

    points, size = source("points", "x", "y", "slot", "size"), marker_size(zoom, shaped=True)
    paint(plot.scatter("x", "y", source=points, size=size, marker=slot_shape(), fill_color=color, line_color=None))
    noise = source("noise", "x", "y", "slot", "size")
    paint(plot.scatter("x", "y", source=noise, size=marker_size(zoom), marker="x", line_width=1.5), line_color="--ink")
    return plot


@Figure
def dendrogram() -> Any:
    plot = chart("", trc("of a merge in a dendrogram", "height"))
    plot.xaxis.ticker = FixedTicker()
    branches = source("branches", "x", "y", "to_x", "to_y", "slot")
    look = {"line_color": slot_color(), "line_width": 1.5, "line_cap": "square"}
    paint(plot.segment("x", "y", "to_x", "to_y", source=branches, **look))
    paint(plot.hspan("y", source=source("cut", "y"), line_dash="dashed", line_width=1.5), line_color="--ink")
    return plot
