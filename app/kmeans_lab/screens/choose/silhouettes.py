"""A bar for each point's silhouette in the current run, cluster by cluster."""

import numpy as np

import kmeans_core as km
from kmeans_core.sampling import sample_rows
from kmeans_core.support.language import series, tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.wording import signed

SAMPLE = 2000  # of a table that is larger than any built-in set


@part(Turn.CHARTS, showing(view="choose"), unhidden("silhouettes"))
def silhouettes(analysis: Analysis) -> Scene:
    space, run = analysis.space, analysis.run
    rows = space.remember("silhouette rows", lambda: sample_rows(space.n, SAMPLE if space.is_large else space.n))
    values = space.remember(
        ("silhouettes", run.centers.tobytes()), lambda: km.silhouette(space.points[rows], run.labels[rows])
    )
    slots = analysis.slots[run.labels[rows]]
    order = np.lexsort((-values, slots))[: np.isfinite(values).sum()]
    rows, values, slots = rows[order], values[order], slots[order]
    spots = analysis.projection.spots[rows]

    means, misplaced = [values.mean()] if len(rows) else [], int((values < 0).sum())
    if not means and analysis.k == 1:
        title = tr("Silhouettes are undefined with one cluster")
    elif not means:
        title = tr("Silhouettes are undefined with these clusters")
    elif misplaced:
        title = trn(
            "Mean silhouette {mean}; {n:,} point below 0",
            "Mean silhouette {mean}; {n:,} points below 0",
            misplaced,
            mean=signed(means[0]),
        )
    else:
        title = tr("Mean silhouette {mean}; none below 0", mean=signed(means[0]))
    sampled = trn("sample of {n:,} point, by cluster", "sample of {n:,} points, by cluster", len(rows))
    by_cluster = series(signed(values[slots == slot].mean()) for slot in np.unique(slots))
    return {
        "silhouettes/frame": {"low": (0, min(-0.1, values.min(initial=0) - 0.05)), "high": (len(rows) + 1, 1.05)},
        "silhouettes/x_axis": {"axis_label": sampled if 0 < len(rows) < space.n else tr("points, by cluster")},
        "silhouettes/bars": {
            "place": np.arange(1, len(rows) + 1),
            "value": values,
            "slot": slots.astype(np.int8),
            "x": spots[:, 0],
            "y": spots[:, 1],
        },
        "silhouettes/mean": {"value": means},
        "silhouettes.count": len(rows),
        "silhouettes.title": title,
        "silhouettes.text": tr("Mean silhouette by cluster: {means}", means=by_cluster) if means else title,
    }
