"""The segments beside labels that were already known."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.arrays import Indices
from kmeans_lab.model.segments.selection import Selection
from kmeans_presets.tables import Table
from kmeans_presets.tables.cells import is_missing
from kmeans_presets.tables.wording import counted, quoted

MOST_CLASSES = 20  # in the cross table; the index counts every class


@dataclass(frozen=True, eq=False)
class Comparison:
    column: str
    classes: tuple[str, ...]  # the commonest first; the last gathers any that are past MOST_CLASSES
    counts: Indices  # [label, class]
    adjusted_rand: float
    unlabeled: int  # clustered rows that have no value in the column, and are not compared


def label_columns(table: Table) -> tuple[str, ...]:
    """The text columns. `compare` also takes a column of numbers, such as class codes."""
    return tuple(column.name for column in table.columns if column.numbers is None and column.missing < table.row_count)


def compare(selection: Selection, labels: Indices, name: str) -> Comparison:
    column = selection.table.column(name)
    seen: dict[str, int] = {}
    codes = np.fromiter((seen.setdefault(cell.strip(), len(seen)) for cell in column.cells()), np.intp)[selection.rows]
    values = list(seen)
    # "None" is a missing number, but a fair name for a class.
    known = np.array([not is_missing(value) or value.lower() == "none" for value in values])[codes]
    if not known.any():
        raise ValueError(f"{quoted(column.name)} has no value in any clustered row.")
    ranked = [code for code, _ in Counter(codes[known].tolist()).most_common()]
    shown = ranked if len(ranked) <= MOST_CLASSES else ranked[: MOST_CLASSES - 1]
    classes = [values[code] for code in shown]
    if len(shown) < len(ranked):
        classes.append(counted(len(ranked) - len(shown), "other"))
    places = np.full(len(values), len(classes) - 1)
    places[shown] = np.arange(len(shown))
    counts = np.zeros((labels.max() + 1, len(classes)), dtype=np.intp)
    np.add.at(counts, (labels[known], places[codes[known]]), 1)
    agreement = km.adjusted_rand(labels[known], codes[known])
    return Comparison(column.name, tuple(classes), counts, agreement, int((~known).sum()))
