"""From a table to named segments, in steps that can be taken one at a time.

selection = select(table)                                   # columns and rows, prepared
run = cluster(selection).run                                # or any other labels
segments = Names().applied(describe(selection.dataset, run.labels, selection.points), selection, run.labels)
export_rows(selection, run.labels, segments)
"""

from kmeans_lab.model.segments.clustering import Clustering, cluster, judge
from kmeans_lab.model.segments.comparison import Comparison, classes_of, compare
from kmeans_lab.model.segments.export import export_rows, export_segments
from kmeans_lab.model.segments.names import Names
from kmeans_lab.model.segments.preparing.pipeline import Preparation
from kmeans_lab.model.segments.preparing.wishes import Wishes
from kmeans_lab.model.segments.profiles import Segment, describe
from kmeans_lab.model.segments.reuse.applying import Applied, apply
from kmeans_lab.model.segments.reuse.file_format import read_saved, write_saved
from kmeans_lab.model.segments.reuse.saved import Saved, to_saved
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.segments.selection import Selection, left_out, select

__all__ = [
    "Applied",
    "Clustering",
    "Comparison",
    "Names",
    "Preparation",
    "Saved",
    "Segment",
    "Segmentation",
    "Selection",
    "Wishes",
    "apply",
    "classes_of",
    "cluster",
    "compare",
    "describe",
    "export_rows",
    "export_segments",
    "judge",
    "left_out",
    "read_saved",
    "select",
    "to_saved",
    "write_saved",
]
