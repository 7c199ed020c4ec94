"""The lab in a Panel app, with widgets and a chart of your own. Run it with `panel serve panel_app.py`."""

import panel as pn
from bokeh.plotting import figure

import kmeans_core as km
import kmeans_lab

lab = kmeans_lab.lab(set="uneven", embed=True)


def sizes(run: km.Run | None) -> figure:
    counts = sorted(run.sizes.tolist(), reverse=True) if run else []
    title = f"Cluster sizes: {counts}" if run else "There are no points yet"
    chart = figure(title=title, width=300, height=260, toolbar_location=None)
    chart.vbar(list(range(1, len(counts) + 1)), 0.8, counts)
    return chart


widgets = pn.Column(
    pn.widgets.Select.from_param(lab.param.set),
    pn.widgets.IntSlider.from_param(lab.param.k, end=8),
    pn.widgets.IntSlider.from_param(lab.param.start),
    pn.widgets.Select.from_param(lab.param.seeding),
)
pn.Row(pn.Column(widgets, pn.bind(sizes, lab.param.result)), lab).servable()
