"""Each start's final WCSS, as a stem rising from the best."""

from typing import Any

from bokeh.models import FixedTicker

from kmeans_core.support.language import tr, trc
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.screens.common.view.theme import (
    Figure,
    chart,
    hover,
    label,
    mark_current,
    outcome_color,
    paint,
    ring,
    source,
)


@Figure
def spread() -> Any:
    start, wcss = trc("noun: one choice of starting centers", "start"), tr("WCSS")
    plot, color = chart(start, wcss), outcome_color()
    plot.xaxis.ticker = FixedTicker(ticks=[1, *range(4, STARTS + 1, 4)])
    starts, current = source("starts", "start", "wcss", "best", "worse"), source("current", "x", "wcss")
    mark_current(plot, current)
    paint(plot.segment("start", "best", "start", "wcss", source=starts, line_color=color, line_width=2))
    dots = paint(plot.scatter("start", "wcss", source=starts, size=9, fill_color=color, line_color=None))
    plot.add_tools(hover(dots, [(start, "@start"), (wcss, "@wcss{0,0.[0000]}")]))
    ring(plot, current, "x", "wcss")

    yours, tries = source("yours", "x", "left", "wcss", "text"), source("tries", "x", "wcss", "best", "worse")
    paint(plot.vstrip("left", 2 * STARTS, source=yours, line_color=None), fill_color="--highlight")
    label(plot, yours, "x", "wcss", text_align="center", text_baseline="top", y_offset=3, text_font_style="bold")
    paint(plot.segment("x", "best", "x", "wcss", source=tries, line_color=color, line_width=2))
    paint(plot.scatter("x", "wcss", source=tries, size=14, fill_color=color, line_width=2), line_color="--ink")

    own = source("own", "wcss", "text")
    paint(plot.hspan("wcss", source=own, line_width=2, line_dash="dashed"), line_color="--ink")
    text = label(
        plot, own, STARTS + 0.5, "wcss", text_align="right", y_offset=-7, padding=2, background_fill_alpha=0.85
    )
    paint(text, background_fill_color="--surface")
    return plot
