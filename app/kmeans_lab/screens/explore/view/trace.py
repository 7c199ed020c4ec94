"""WCSS at each half-step: a small line that runs above the step slider and shares its scale."""

from typing import Any

from kmeans_lab.screens.common.view.theme import Figure, chart, paint, source


@Figure
def trace() -> Any:
    plot = chart()
    plot.update(left=[], below=[], min_border=0, min_border_left=0)
    past, now = (source(name, "step", "wcss") for name in ("past", "now"))
    paint(plot.line("step", "wcss", source=past, line_width=2), line_color="--accent")
    paint(plot.scatter("step", "wcss", source=past, size=4, line_color=None), fill_color="--accent")
    paint(plot.scatter("step", "wcss", source=now, size=9, line_color=None), fill_color="--accent")
    return plot
