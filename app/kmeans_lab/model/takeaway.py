"""The current run as files and code to take away."""

import csv
import io

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.scene import Message, Scene, download
from kmeans_lab.model.snippets import CSV_NAME, python_snippet, r_snippet


def labeled_points(analysis: Analysis, message: Message) -> Scene:
    """Each point in its original units, with its cluster numbered from 1 in the order of the readout's sizes."""
    _require_points(analysis)
    data, clusters = analysis.space.data, analysis.slots[analysis.run.labels] + 1
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*data.columns, "cluster"])
    writer.writerows(zip(*data.points.T.tolist(), clusters.tolist(), strict=True))
    return download(CSV_NAME, "text/csv", text.getvalue().encode())


def snippets(analysis: Analysis, message: Message) -> Scene:
    _require_points(analysis)
    return {"snippet.python": python_snippet(analysis), "snippet.r": r_snippet(analysis)}


def _require_points(analysis: Analysis) -> None:
    if not analysis.space.n:
        raise ValueError("There is nothing to save yet. Draw some points first.")
