"""A column of starts for each seeding, sorted by WCSS."""

from typing import Any

from bokeh.models import FixedTicker

from kmeans_core import SEEDINGS
from kmeans_core.support.language import tr, translatable
from kmeans_lab.screens.common.view.theme import Figure, chart, label, mark_current, outcome_color, paint, source

_SHORT_NAMES = {
    # Translators: a seeding's name under a narrow column of a chart. It may take two lines.
    "random": translatable("random"),
    "k-means++": translatable("k-means\n++"),
    "greedy-k-means++": translatable("greedy\n++"),
    "farthest": translatable("farthest\npoint"),
}


@Figure
def seedings() -> Any:
    plot = chart("", tr("WCSS"))
    names = {column: tr(_SHORT_NAMES.get(name, name)) for column, name in enumerate(SEEDINGS, 1)}
    plot.xaxis[0].update(ticker=FixedTicker(ticks=list(names)), major_label_overrides=names)
    mark_current(plot, source("current", "x"))
    starts = source("starts", "x", "wcss", "worse")
    paint(plot.scatter("x", "wcss", source=starts, size=6, fill_color=outcome_color(), line_color=None))
    label(plot, source("hits", "x", "y", "text"), "x", "y", text_align="center", text_baseline="top", y_offset=4)
    return plot
