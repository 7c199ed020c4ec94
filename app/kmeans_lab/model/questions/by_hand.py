"""What a question to be worked by hand states and asks for. Points and clusters are numbered as under Numbers."""

from collections.abc import Callable

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import all_of, has_decimal_comma, series, tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.wording import amount, exactly

MOST_LISTED = 30
_JOINED = "\N{NO-BREAK SPACE}"


def first_center(a: Analysis, column: int) -> float | None:
    """Return a coordinate of center 1 at the step on show, in the plot's units."""
    if len(a.centers_on_show) < a.k or column >= a.space.d:
        return None
    return float(a.centers_on_show[a.slots.argmin(), column])


def first_size(a: Analysis) -> int | None:
    return None if (labels := a.labels_on_show()) is None else int((a.slots[labels] == 0).sum())


def first_chance(a: Analysis) -> float | None:
    """Return the chance that k-means++ picks the first point next, given the centers on show."""
    has_room = 0 < len(a.centers_on_show) < a.space.largest_k
    return float(km.chances(a.space.points, a.centers_on_show)[0]) if has_room else None


def first_silhouette(a: Analysis) -> float | None:
    return None if (labels := a.labels_on_show()) is None else float(km.silhouette(a.space.points, labels)[0])


def _points(a: Analysis) -> str:
    return series(f"P{number}{_JOINED}{spot}" for number, spot in enumerate(_spots(a.space.points), 1))


def _centers(a: Analysis) -> str:
    spots = _spots(a.first_run.start[a.slots.argsort()])
    return all_of(
        tr("center\u00a0{number} at\u00a0{position}", number=at, position=spot) for at, spot in enumerate(spots, 1)
    )


def _labels(a: Analysis) -> str:
    if (labels := a.first_labels) is None:
        return ""
    members = (series(f"P{row + 1}" for row in np.flatnonzero(labels == label)) for label in range(a.k))
    return "; ".join(
        tr("cluster {number} holds {points}", number=at, points=each) for at, each in enumerate(members, 1)
    )


def _spots(spots: Floats) -> list[str]:
    def number(value: float) -> str:
        return (exactly(value) if value == round(value, 6) else amount(value, 4)).replace("-", "−")

    between = ";" if has_decimal_comma() else ","
    return ["(" + f"{between}{_JOINED}".join(map(number, spot)) + ")" for spot in spots.tolist()]


LISTS: dict[str, Callable[[Analysis], str]] = {"points": _points, "centers": _centers, "labels": _labels}


def listed(name: str, analysis: Analysis) -> str:
    """Return the points, centers or labels, written out. Empty if there are none, or too many."""
    return LISTS[name](analysis) if 0 < analysis.space.n <= MOST_LISTED else ""
