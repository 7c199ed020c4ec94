"""One rule's curve against k, with its pick. The page shows a copy for each rule."""

from typing import Any

from bokeh.models import FixedTicker

from kmeans_core.support.language import tr
from kmeans_lab.screens.common.view.theme import Figure, chart, hover, mark_current, paint, source


@Figure
def rule() -> Any:
    plot = chart("k")
    plot.xaxis.ticker = FixedTicker(name="ticks")
    plot.yaxis.ticker.desired_num_ticks = 3
    mark_current(plot, source("current", "x"), width=0.6)
    curve = source("curve", "k", "value", "low", "high")
    paint(plot.segment("k", "low", "k", "high", source=curve, line_width=1.5), line_color="--ink")
    paint(plot.line("k", "value", source=curve, line_width=2), line_color="--accent")
    dots = paint(plot.scatter("k", "value", source=curve, size=6, line_color=None), fill_color="--accent")
    plot.add_tools(hover(dots, [("k", "@k{0}"), (tr("value"), "@value{0,0.[000]}")]))
    pick = plot.scatter("k", "value", source=source("pick", "k", "value"), marker="diamond", size=17, line_color=None)
    paint(pick, fill_color="--ink")
    return plot
