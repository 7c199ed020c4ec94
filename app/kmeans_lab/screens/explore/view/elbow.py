"""The best WCSS for each k, in front of bars for the share that each added center removes."""

from typing import Any

from bokeh.models import FixedTicker, LinearAxis, Range1d

from kmeans_core.support.language import localized, tr
from kmeans_lab.screens.common.view.theme import (
    Figure,
    chart,
    hover,
    label,
    mark_current,
    paint,
    ring,
    source,
    style_axis,
)


@Figure
def elbow() -> Any:
    plot = chart(tr("number of clusters, k"), tr("best WCSS"))
    plot.xaxis.ticker = FixedTicker(name="ticks")
    current = source("current", "x", "wcss")
    mark_current(plot, current, width=0.36)

    plot.extra_y_ranges = {"drop": Range1d(start=0, end=1.05)}
    # Translators: the axis for the bars, which show how far WCSS falls with each added center.
    axis = style_axis(LinearAxis(y_range_name="drop"), tr("drop (bars)"))
    shares = {share: localized(f"{share:.0%}") for share in (0, 0.5, 1)}
    axis.update(ticker=FixedTicker(ticks=list(shares)), major_label_overrides=shares)
    plot.add_layout(axis, "right")
    bars = plot.vbar("x", 0.56, "drop", source=source("drops", "x", "drop"), y_range_name="drop", line_color=None)
    paint(bars, fill_color="--bar")

    curve = source("curve", "k", "wcss")
    paint(plot.line("k", "wcss", source=curve, line_width=2.5), line_color="--accent")
    dots = paint(plot.scatter("k", "wcss", source=curve, size=8, line_color=None), fill_color="--accent")
    plot.add_tools(hover(dots, [("k", "@k"), (tr("best WCSS"), "@wcss{0,0.[0000]}")]))
    ring(plot, current, "x", "wcss")

    bend = source("bend", "k", "wcss", "text", "shift")
    paint(plot.scatter("k", "wcss", source=bend, marker="diamond", size=15, line_color=None), fill_color="--ink")
    label(plot, bend, "k", "wcss", text_align="center", x_offset="shift", y_offset=-13)
    return plot
