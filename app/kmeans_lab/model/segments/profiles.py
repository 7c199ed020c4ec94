"""What each segment is like, and a name that says so."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.scaling import moments
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_lab.model.segments.naming import capitalized, set_off, strongest, suggest_names
from kmeans_lab.model.wording import amount
from kmeans_presets import Dataset

MOST_TRAITS = 3


@dataclass(frozen=True, eq=False)
class Segment:
    label: int
    name: str
    size: int
    share: float
    means: Floats  # in original units
    overall: Floats  # the means of all the segments' rows together
    profile: Floats  # its means, in standard deviations from those
    traits: tuple[int, ...]  # the columns that set it apart, the most telling first
    summary: str  # those traits, as a sentence


def describe(
    dataset: Dataset, labels: Indices, points: Floats | None = None, estimated: Mask | None = None
) -> tuple[Segment, ...]:
    """One segment for each label in use, in the labels' order, with distinct suggested names.

    With the `points` that were clustered, traits are judged on their scale: skew would make most segments "low".
    Values that were `estimated` stay out of the means.
    """
    sizes = np.bincount(labels)
    used = np.flatnonzero(sizes)

    def profile_of(values: Floats) -> tuple[Floats, Floats, Floats]:
        own, usual = plain_means(values, labels, used, estimated)
        deviations = moments(values.T)[1]
        return own, usual, (own - usual) / np.where(deviations > 0, deviations, np.inf)

    means, overall, profiles = profile_of(dataset.points)
    clustered = profiles if points is None else profile_of(points)[2]
    standouts = np.where(clustered * profiles > 0, clustered, 0)  # a name never contradicts the mean beside it
    traits = [strongest(profile, MOST_TRAITS) for profile in standouts]
    levels = _levels(dataset)
    names = suggest_names(dataset.columns, standouts, levels)
    columns = set_off(dataset.columns)
    return tuple(
        Segment(
            label=int(label),
            name=names[index],
            size=int(sizes[label]),
            share=float(sizes[label] / len(labels)),
            means=means[index],
            overall=overall,
            profile=profiles[index],
            traits=traits[index],
            summary=_summary(columns, means[index], overall, traits[index], levels),
        )
        for index, label in enumerate(used)
    )


def plain_means(values: Floats, labels: Indices, used: Indices, estimated: Mask | None) -> tuple[Floats, Floats]:
    """Those of each of the `used` labels, and of all together. Estimates count only where there is nothing else."""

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


def _levels(dataset: Dataset) -> set[int]:
    """The columns that stand for one value of a category, such as "region = north"."""
    named = (at for at, name in enumerate(dataset.columns) if " = " in name)
    return {at for at in named if np.isin(dataset.points[:, at], (0, 1)).all()}


def _summary(columns: list[str], means: Floats, overall: Floats, traits: tuple[int, ...], levels: set[int]) -> str:
    parts = []
    for column in traits:
        own, usual = means[column], overall[column]
        if column in levels:
            parts.append(f"{columns[column]} in {own:.0%} of rows ({usual:.0%} overall)")
            continue
        own_text, usual_text = told_apart(own, usual)
        parts.append(
            f"{'higher' if own > usual else 'lower'} {columns[column]} ({own_text} against {usual_text} overall)"
        )
    return capitalized("; ".join(parts) or "near the middle in every column") + "."


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Two numbers, with enough digits to differ."""
    digits = next((digits for digits in range(4, 16) if amount(one, digits) != amount(other, digits)), 4)
    return amount(one, digits), amount(other, digits)
