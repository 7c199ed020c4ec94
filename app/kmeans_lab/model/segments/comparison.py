"""The segments beside labels that were already known."""

from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Indices
from kmeans_core.support.language import tr, trn
from kmeans_lab.model.segments.classes import classes_in
from kmeans_lab.model.segments.selection import Selection
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

MOST_CLASSES = 20  # in the cross table; the index counts every class


@dataclass(frozen=True, eq=False)
class Comparison:
    column: str
    classes: tuple[str, ...]  # the commonest first; the last gathers any that are past MOST_CLASSES
    counts: Indices  # [label, class]
    adjusted_rand: float
    unlabeled: int  # clustered rows that have no value in the column, and are not compared


def classes_of(selection: Selection, name: str) -> tuple[Indices, tuple[str, ...]]:
    """Each point's class in a column, or −1 if it has none; and the classes' names, the commonest first."""
    return classes_in(selection.table.column(name), selection.rows)


def compare(selection: Selection, labels: Indices, name: str) -> Comparison:
    name = selection.table.column(name).name
    codes, classes = classes_of(selection, name)
    if not classes:
        raise Refusal(tr("{column} has no value in any clustered row.", column=quoted(name)))
    if len(classes) > MOST_CLASSES:
        # Translators: a heading for the rarer values of a column, taken together.
        others = trn("{n:,} other", "{n:,} others", len(classes) - MOST_CLASSES + 1)
        classes = (*classes[: MOST_CLASSES - 1], others)
    known = codes >= 0
    counts = np.zeros((labels.max() + 1, len(classes)), dtype=np.intp)
    np.add.at(counts, (labels[known], np.minimum(codes[known], len(classes) - 1)), 1)
    return Comparison(name, classes, counts, km.adjusted_rand(labels[known], codes[known]), int((~known).sum()))
