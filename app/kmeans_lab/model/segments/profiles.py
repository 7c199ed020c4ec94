"""What each segment is like, and a name that says so."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from kmeans_core.scaling import moments
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_lab.model.segments.contrasts import Contrasts
from kmeans_lab.model.segments.evidence import Evidence, Values
from kmeans_lab.model.segments.naming import set_off, suggest_names, summary
from kmeans_lab.model.segments.traits import FEWEST_FOR_SHARES, find_traits
from kmeans_presets import Dataset


@dataclass(frozen=True, eq=False)
class Segment:
    label: int
    name: str
    size: int
    share: float
    means: Floats  # in original units
    overall: Floats  # the means of all the segments' rows together
    profile: Floats  # its means, in standard deviations from those
    evidence: tuple[Evidence, ...]  # a figure for each column that sets it apart, the most telling first
    summary: str  # that evidence, as a sentence

    @property
    def traits(self) -> tuple[int, ...]:
        """The columns that set it apart, the most telling first."""
        return tuple(each.column for each in self.evidence)


def describe(
    dataset: Dataset, labels: Indices, points: Floats | None = None, estimated: Mask | None = None
) -> tuple[Segment, ...]:
    """Return one segment for each label in use, in the labels' order, with distinct suggested names.

    With the `points` that were clustered, traits are judged on their scale: skew would make most segments "low".
    Values that were `estimated` stay out of the means, medians and shares.
    """
    # All work below goes column by column, which takes several times as long if a column's values lie apart.
    dataset, points = (
        replace(dataset, points=_by_columns(dataset.points)),
        None if points is None else _by_columns(points),
    )
    sizes = np.bincount(labels)
    used = np.flatnonzero(sizes)
    members = (np.cumsum(sizes > 0) - 1)[labels]

    def measured(values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        own, usual = plain_means(values, labels, used, estimated)
        deviations = moments(values.T)[1]
        deviations = np.where(deviations > 0, deviations, np.inf)
        return own, usual, deviations, (own - usual) / deviations

    means, overall, _, profiles = original = measured(dataset.points)
    _, centers, deviations, clustered = original if points is None else measured(points)
    categories = dataset.categories or (None,) * len(dataset.columns)
    contrasts = Contrasts(
        dataset.columns,
        categories,
        np.array([each is not None or _is_flag(own) for each, own in zip(categories, dataset.points.T, strict=True)]),
        dataset.points if points is None else points,
        members,
        centers,
        deviations,
        clustered,
        agrees=clustered * profiles > 0,  # a name never contradicts the mean beside it
        nonzero=_nonzero_shares(dataset.points, labels, used, estimated),
    )
    traits = find_traits(contrasts)
    names, headings = suggest_names(contrasts, [own.named for own in traits]), set_off(dataset.columns)

    @cache
    def values_of(column: int) -> Values:
        known = np.ones(len(labels), dtype=bool) if estimated is None else ~estimated[:, column]
        return Values.of(column, dataset.points[:, column], known, bool(contrasts.is_flag[column]))

    def segment(index: int, label: int) -> Segment:
        rows, own, size = members == index, means[index], int(sizes[label])
        evidence = tuple(
            values_of(at).evidence(trait.grade, rows, float(own[at]), float(overall[at]))
            for trait in traits[index].listed
            if (at := trait.column) is not None
        )
        sentence = summary(headings, evidence)
        return Segment(label, names[index], size, size / len(labels), own, overall, profiles[index], evidence, sentence)

    return tuple(segment(index, label) for index, label in enumerate(used.tolist()))


def _by_columns(values: Floats) -> Floats:
    if values.flags.f_contiguous:
        return values
    copy = np.empty_like(values, order="F")
    for rows in blocks(*values.shape):  # in pieces that fit the cache
        copy[rows] = values[rows]
    return copy


def _is_flag(values: Floats) -> bool:
    """Return whether there are many values, and all are 0 or 1. For most columns the first few settle it."""
    parts = values[:FEWEST_FOR_SHARES], values
    return len(values) >= FEWEST_FOR_SHARES and all(((some == 0) | (some == 1)).all() for some in parts)


def _nonzero_shares(values: Floats, labels: Indices, used: Indices, estimated: Mask | None) -> Floats:
    """Return each segment's share of values above 0, in the columns whose lowest value is 0. Elsewhere it is 1."""
    shares = np.ones((len(used), values.shape[1]))
    for column in np.flatnonzero(values.min(axis=0) == 0):
        flags = (values[:, [column]] > 0).astype(np.float64)
        shares[:, [column]] = plain_means(flags, labels, used, None if estimated is None else estimated[:, [column]])[0]
    return shares.round(9)


def plain_means(values: Floats, labels: Indices, used: Indices, estimated: Mask | None) -> tuple[Floats, Floats]:
    """Return the means of each `used` label, and of all rows. Estimates count only where there is nothing else."""
    means, overall, sizes = np.empty((values.shape[1], len(used))), np.empty(values.shape[1]), np.bincount(labels)

    def sums_of(columns: np.ndarray) -> Floats:
        bins = labels + len(sizes) * np.arange(len(columns))[:, None]
        return np.bincount(bins.ravel(), columns.ravel()).reshape(len(columns), -1)[:, used].astype(np.float64)

    for some in blocks(values.shape[1], len(values)):
        origins = values.T[some, :1]  # measured from here, a large offset costs no digits
        offsets = np.subtract(values.T[some], origins, order="C")
        sums, counts = sums_of(offsets), sizes[None, used].astype(np.float64)
        own = sums / counts
        if estimated is not None:
            sums, counts = sums_of(offsets * ~estimated.T[some]), sums_of(~estimated.T[some])
            np.divide(sums, counts, out=own, where=counts > 0)
        means[some], overall[some] = origins + own, origins[:, 0] + sums.sum(axis=1) / counts.sum(axis=1).clip(1)
    return means.T, overall
