"""The expected best WCSS against the number of restarts."""

from typing import Any

from bokeh.models import FixedTicker

from kmeans_core.support.language import tr
from kmeans_lab.screens.common.view.theme import Figure, chart, paint, ring, source


@Figure
def restarts() -> Any:
    plot = chart("", tr("WCSS"))
    plot.xaxis.ticker = FixedTicker(ticks=[1, 10, 20, 30, 40, 50])
    paint(plot.hspan("wcss", source=source("best", "wcss"), line_dash="dashed"), line_color="--axis")
    paint(
        plot.line("restarts", "wcss", source=source("curve", "restarts", "wcss"), line_width=2.5), line_color="--accent"
    )
    ring(plot, source("enough", "restarts", "wcss"), "restarts", "wcss")
    return plot
