"""The pixels in color space, and the bits saved against the error."""

from typing import Any

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.photograph import LEVELS
from kmeans_lab.screens.common.view.theme import Figure, chart, hover, label, paint, ring, source


@Figure
def pixels() -> Any:
    """Marks have their own colors, and an edge, since any color may be the page's."""
    plot = chart()
    plot.axis.visible, plot.min_border_left = False, plot.min_border
    lines = source("lines", "x", "y", "to_x", "to_y", glide=("to_x", "to_y"))
    paint(plot.segment("x", "y", "to_x", "to_y", source=lines, line_alpha=0.3), line_color="--axis")
    points = source("points", "x", "y", "color")
    paint(plot.scatter("x", "y", source=points, size=4.5, fill_color="color", line_width=0.3), line_color="--axis")
    centers = source("centers", "x", "y", "color", "size", glide=("x", "y"))
    paint(plot.scatter("x", "y", source=centers, size="size", fill_color=None, line_width=4), line_color="--surface")
    paint(plot.scatter("x", "y", source=centers, size="size", fill_color="color", line_width=1.5), line_color="--ink")
    return plot


@Figure
def bits() -> Any:
    plot = chart(tr("bits saved, %"), tr("error"))
    plot.yaxis.bounds = 0, LEVELS
    curve = source("curve", "saved", "error", "text")
    paint(plot.line("saved", "error", source=curve, line_width=2.5), line_color="--accent")
    dots = paint(plot.scatter("saved", "error", source=curve, size=8, line_color=None), fill_color="--accent")
    tooltips = [(tr("colors"), "@text"), (tr("bits saved, %"), "@saved{0.0}"), (tr("error"), "@error{0.0}")]
    plot.add_tools(hover(dots, tooltips))
    # Beneath the curve, since the ring of any other k lies above it.
    label(plot, curve, "saved", "error", text_align="center", text_baseline="top", x_offset=4, y_offset=8)
    ring(plot, source("current", "saved", "error"), "saved", "error", size=14)
    return plot
