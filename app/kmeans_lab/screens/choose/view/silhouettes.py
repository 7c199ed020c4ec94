"""A bar for each point's silhouette, and a dashed line at their mean."""

from typing import Any

from bokeh.models import FixedTicker

from kmeans_core.support.language import tr
from kmeans_lab.screens.common.view.theme import Figure, chart, paint, ring, slot_color, source


@Figure
def silhouettes() -> Any:
    plot, color = chart(tr("points, by cluster"), tr("silhouette")), slot_color()
    plot.xaxis.ticker = FixedTicker()
    plot.yaxis.ticker = FixedTicker(ticks=[-1, -0.5, 0, 0.5, 1])
    bars = source("bars", "place", "value", "slot", "x", "y")
    paint(plot.vbar("place", 1, "value", source=bars, fill_color=color, line_color=color, line_width=0.5))
    paint(plot.hspan("value", source=source("mean", "value"), line_dash="dashed", line_width=1.5), line_color="--ink")
    ring(plot, source("spotlight", "place", "value"), "place", "value")
    return plot
