"""The points, their territories, and the centers with their trails."""

from functools import partial
from typing import Any

from bokeh.models import Range1d

from kmeans_lab.model.compute.raster import VEILS
from kmeans_lab.screens.common.view.theme import (
    Figure,
    chart,
    color_by,
    hover,
    label,
    marker_size,
    paint,
    ring,
    slot_color,
    slot_shape,
    source,
    themed,
)
from kmeans_lab.screens.plot.scatter import MOST_HOVERED


@Figure
def scatter() -> Any:
    plot, color, look = _plane()
    size = partial(marker_size, Range1d(name="zoom"))
    lines = source("lines", "x", "y", "to_x", "to_y", "slot", glide=("to_x", "to_y"))
    paint(plot.segment("x", "y", "to_x", "to_y", source=lines, line_color=color, line_alpha=0.5))

    points = source("points", "x", "y", "slot", "size", "share", "name", *(f"value_{at}" for at in range(MOST_HOVERED)))
    dots = paint(plot.scatter("x", "y", source=points, size=size(shaped=True), **look))
    plot.add_tools(hover(dots, [], name="hover"))
    switched = source("switched", "x", "y", "slot", "size")
    paint(plot.scatter("x", "y", source=switched, size=size(), color=color, fill_alpha=0.25, line_width=1.5))

    trails = plot.multi_line("xs", "ys", source=source("trails", "xs", "ys", "slot"), line_width=2, line_alpha=0.75)
    paint(trails, line_color="--ink").glyph.line_join = "round"
    # Hollow, and wider than a point, since a center usually begins on one.
    origins = source("origins", "x", "y", "slot")
    paint(plot.scatter("x", "y", source=origins, size=size(16), line_width=1.5, fill_color=None), line_color="--ink")

    centers = source("centers", "x", "y", "slot", glide=("x", "y"))
    halos = plot.scatter("x", "y", source=centers, size=size(29), line_width=2, fill_alpha=0.72)
    paint(halos, fill_color="--surface", line_color="--ink")
    outlined = look | {"line_color": "white", "line_width": 1.2}
    paint(plot.scatter("x", "y", source=centers, size=size(16, shaped=True), **outlined), line_color="--surface")
    tags = label(plot, source("tags", "x", "y", "text"), "x", "y", text_align="center", text_baseline="middle")
    tags.glyph.update(x_offset=14, y_offset=-23, padding=(5, 2), border_radius=8, text_font_style="bold")
    paint(tags, background_fill_color="--surface", border_line_color="--ink")
    covered = source("covered", "x", "y", "slot", "size")
    paint(plot.scatter("x", "y", source=covered, size=size(shaped=True), **outlined), line_color="--surface")
    names = label(plot, source("names", "x", "y", "text"), "x", "y", text_baseline="top")
    names.glyph.update(x_offset=6, y_offset=8)
    ring(plot, source("spotlight", "x", "y"), "x", "y", size=22)
    return plot


@Figure
def beside() -> Any:
    """Return the figure for a second plot of the same points, colored another way."""
    plot, _, look = _plane()
    points = source("points", "x", "y", "slot", "size")
    paint(plot.scatter("x", "y", source=points, size=marker_size(Range1d(name="zoom"), shaped=True), **look))
    return plot


def _plane() -> tuple[Any, Any, Any]:
    plot, color = chart("x", "y"), slot_color()
    themed(plot, outline_line_color="--line")
    areas = source("territories", "xs", "ys", "slot")
    paint(plot.patches("xs", "ys", source=areas, fill_color=color, fill_alpha=0.1, line_width=1), line_color="--axis")
    image = source("image", "slots", "veil", "x", "y", "width", "height")
    paint(plot.image("slots", "x", "y", "width", "height", source=image, color_mapper=color.transform, level="glyph"))
    veils = color_by("veil", ["--clear", *(f"--veil-{level}" for level in range(1, VEILS))]).transform
    paint(plot.image("veil", "x", "y", "width", "height", source=image, color_mapper=veils, level="glyph"))
    return plot, color, {"marker": slot_shape(), "fill_color": color, "line_color": None}
