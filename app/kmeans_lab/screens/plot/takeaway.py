"""Downloads of the current run, as files and as code."""

import numpy as np

from kmeans_core.support.arrays import blocks
from kmeans_core.support.progress import reporting
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene, download
from kmeans_lab.model.protocol.screen import action, has_plot
from kmeans_lab.model.segments.export import as_csv, inert
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.plot.snippets import CSV_NAME, python_snippet, r_snippet
from kmeans_presets.tables.wording import distinct


@action("csv", has_plot)
def labeled_points(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Return each point in its original units, with its cluster at the current step if it has one yet.

    Clusters are numbered from 1, in the order of the readout's sizes.
    """
    data, slots, labels = analysis.space.data, analysis.slots, analysis.labels_on_show()
    clusters = np.full(analysis.space.n, "") if labels is None else slots[labels] + 1
    rows = (
        row
        for part in reporting(blocks(len(clusters), analysis.space.d), analysis.progress)
        for row in zip(*data.points[part].T.tolist(), clusters[part].tolist(), strict=True)
    )
    return download(CSV_NAME, "text/csv", as_csv(distinct([*map(inert, data.columns), "cluster"]), rows, ","))


@action("snippets", has_plot)
def snippets(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    return {"snippet.python": python_snippet(analysis), "snippet.r": r_snippet(analysis)}
