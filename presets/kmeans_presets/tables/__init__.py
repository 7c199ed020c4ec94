"""Reading tables as people save them. Start with `read`."""

from kmeans_presets.tables.datasets import table_of
from kmeans_presets.tables.limits import MOST_BYTES, check_size
from kmeans_presets.tables.options import SEPARATORS, AmbiguousTable, Answer, ReadOptions
from kmeans_presets.tables.reader import read
from kmeans_presets.tables.samples import SAMPLES, Sample, load_sample
from kmeans_presets.tables.table import Column, Reading, Table

__all__ = [
    "MOST_BYTES",
    "SAMPLES",
    "SEPARATORS",
    "AmbiguousTable",
    "Answer",
    "Column",
    "ReadOptions",
    "Reading",
    "Sample",
    "Table",
    "check_size",
    "load_sample",
    "read",
    "table_of",
]
