"""The values that a lesson may quote or test. docs/lesson-reference.md says what each one means."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean
from typing import Any

import numpy as np

import kmeans_core as km
from kmeans_core.iteration import assign
from kmeans_core.quantization import label_bits
from kmeans_core.starts import excess
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import localized
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import matching_slots
from kmeans_lab.model.compute.comparisons import seeding_study
from kmeans_lab.model.compute.other_methods import Fits
from kmeans_lab.model.compute.trials import enough_restarts, pool_of, rescaled_run
from kmeans_lab.model.questions import by_hand
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.model.state.vocabulary import PICTURE
from kmeans_lab.model.wording import amount, percent, signed


def _formatted(spec: str) -> Callable[[Any], str]:
    return lambda number: localized(format(number, spec))


_WHOLE = _formatted(",")


@dataclass(frozen=True)
class Value:
    compute: Callable[[Analysis], Any]  # a number, or None where it is undefined
    write: Callable[[Any], str] = _WHOLE
    unit: str = ""
    out_of: str = ""  # for a count, the value that it cannot pass


def _share(compute: Callable[[Analysis], Any]) -> Value:
    """Return a value for a share. It is in percent, as a learner would type it."""
    return Value(lambda a: None if (share := compute(a)) is None else 100 * share, lambda n: percent(n / 100), "%")


def _measure(compute: Callable[[Analysis], Any]) -> Value:
    return Value(compute, lambda number: amount(number, 3))


def _points(compute: Callable[[Analysis], Any]) -> Value:
    return Value(compute, out_of="n")


def _true_k(a: Analysis) -> int | None:
    groups = a.space.data.groups
    return a.space.true_k or (None if groups is None else int(groups.max()) + 1 or None)


def _agreeing(a: Analysis) -> int | None:
    if (groups := a.space.data.groups) is None or groups.max() < 0:
        return None
    groups, found = groups[groups >= 0], a.run.labels[groups >= 0]
    return int((matching_slots(groups, found)[groups] == found).sum()) if groups.max() < MOST_K else None


def _middle_sides(a: Analysis) -> int | None:
    """Return the number of sides of the territory that holds the mean of the points. None if it is unbounded."""
    if a.space.d != 2:
        return None
    edge, middle = a.space.extent.surroundings(), assign(a.space.points.mean(axis=0)[None], a.run.centers)[0]
    corners = km.territories(a.run.centers, *edge)[middle]
    return None if np.isclose(corners[:, None], edge).any() else len(corners)


def _step_smallest(a: Analysis) -> int | None:
    claimed_by = a.moments[a.step].claimed_by
    if claimed_by is None:
        return None
    return int(np.bincount(next(km.steps(a.space.points, claimed_by)).labels, minlength=a.k).min())


def _worse(starts: km.Starts) -> int:
    return sum(excess(wcss, starts.best.wcss) > 0 for wcss in starts.wcss.tolist())


def _true_wcss(a: Analysis) -> float | None:
    """Return the WCSS of the true groups, over the rows that have one."""
    if (groups := a.space.data.groups) is None or groups.max() < 0:
        return None
    members = (a.space.points[groups == group] for group in np.unique(groups[groups >= 0]))
    return float(sum(len(points) * points.var(axis=0).sum() for points in members))


def _deviation(a: Analysis, column: int) -> float | None:
    return float(a.space.data.points[:, column].std(ddof=1)) if column < len(a.space.data.columns) else None


def _end(a: Analysis, side: int) -> tuple[Floats, int]:
    """The center, in original units, and the size of the cluster that is lowest (0) or highest (−1) in column one."""
    label = a.run.centers[:, 0].argsort()[side]
    return a.space.data.points[a.run.labels == label].mean(axis=0), int(a.run.sizes[label])


def _ends(name: str, side: int) -> dict[str, Value]:
    return {
        f"{name}_x": _measure(lambda a: _end(a, side)[0][0]),
        f"{name}_y": _measure(lambda a: next(iter(_end(a, side)[0][1:]), None)),
        f"{name}_size": _points(lambda a: _end(a, side)[1]),
    }


def _cases(outcome: str) -> Value:
    return Value(lambda a: sum(case.outcome == outcome for case in seeding_study(a.progress)))


def _pick(rule: str) -> Value:
    return Value(lambda a: a.choice.rules[rule].pick)


_OF_A_PICTURE = {
    "pixels": Value(lambda a: a.snapshot.photograph.pixels),
    "colors": Value(lambda a: a.snapshot.photograph.colors),
    "bits": Value(lambda a: label_bits(a.k)),
    "saved": _share(lambda a: a.snapshot.photograph.saved(a.k)),
    "error": _measure(lambda a: a.snapshot.photograph.error(a.run.centers)),
}

VALUES: dict[str, Value] = {
    # The points
    "n": Value(lambda a: a.space.n),
    "true_k": Value(_true_k),
    "true_wcss": Value(_true_wcss, amount),
    "x_sd": _measure(lambda a: _deviation(a, 0)),
    "y_sd": _measure(lambda a: _deviation(a, 1)),
    # The run on show
    "k": Value(lambda a: a.k),
    "start": Value(lambda a: None if a.settings.centers else a.start),
    "placed": Value(lambda a: len(a.settings.centers)),
    "wcss": Value(lambda a: a.run.wcss, amount),
    "times_best": Value(lambda a: a.excess + 1, _formatted(",.1f")),
    "iterations": Value(lambda a: a.run.iterations),
    "largest": _points(lambda a: int(a.run.sizes.max())),
    "smallest": _points(lambda a: int(a.run.sizes.min())),
    "match": Value(lambda a: a.space.match(a.run.labels), signed),
    "agreeing": _points(_agreeing),
    "middle_sides": Value(_middle_sides),
    "stability": Value(lambda a: km.stability(a.space.points, a.run.labels).min(), signed),
    "silhouette": Value(lambda a: km.silhouette(a.space.points, a.run.labels).mean(), signed),
    "rescaled": _points(lambda a: rescaled_run(a)[2]),
    **_ends("low", 0),
    **_ends("high", -1),
    # Stepping
    "step": Value(lambda a: a.step),
    "last_step": Value(lambda a: len(a.moments) - 1),
    "step_wcss": Value(lambda a: a.moments[a.step].wcss, amount),
    "step_smallest": _points(_step_smallest),
    "switched": _points(lambda a: a.moments[a.step].changed),
    "rises": Value(lambda a: sum(excess(m.wcss, m.wcss_before) > 0 for m in a.moments if m.wcss and m.wcss_before)),
    "center1_x": _measure(lambda a: by_hand.first_center(a, 0)),
    "center1_y": _measure(lambda a: by_hand.first_center(a, 1)),
    "center1_size": _points(by_hand.first_size),
    "p1_chance": _share(by_hand.first_chance),
    "p1_silhouette": Value(by_hand.first_silhouette, signed),
    # All the starts
    "starts": Value(lambda a: len(a.starts.wcss)),
    "best_wcss": Value(lambda a: a.starts.best.wcss, amount),
    "worst_wcss": Value(lambda a: a.starts.wcss.max(), amount),
    "best_match": Value(lambda a: a.space.match(a.starts.best.labels), signed),
    "spread": _share(lambda a: a.starts.spread),
    "answers": Value(lambda a: a.starts.answer_count, out_of="starts"),
    "worse_starts": Value(lambda a: _worse(a.starts), out_of="starts"),
    "both_miss": _share(lambda a: (_worse(a.starts) / len(a.starts.wcss)) ** 2),
    "failure_rate": _share(lambda a: _worse(pool_of(a)) / len(pool_of(a).wcss)),
    "restarts_needed": Value(lambda a: enough_restarts(pool_of(a))),
    # Choosing k
    "drop": _share(lambda a: a.sweep.drops[a.k - 1] if a.k < a.k_max else None),
    "drop_in": _share(lambda a: a.sweep.drops[a.sweep.elbow - 2] if a.sweep.elbow else None),
    "drop_out": _share(lambda a: a.sweep.drops[a.sweep.elbow - 1] if a.sweep.elbow else None),
    "curve": Value(lambda a: a.sweep.wcss[a.k - 1], amount),
    "elbow": Value(lambda a: a.sweep.elbow),
    "sharpness": Value(lambda a: a.sweep.sharpness, _formatted(",.2f")),
    "silhouette_k": _pick("silhouette"),
    "gap_k": _pick("gap"),
    "bic_k": _pick("bic"),
    "suggested_k": Value(lambda a: a.choice.suggested),
    "verdict_k": Value(lambda a: a.choice.k),
    # The method beside the plot
    "other_match": Value(lambda a: (fits := Fits(a)).match(fits.labels), signed),
    "other_k": Value(lambda a: None if (labels := Fits(a).labels) is None else labels.max() + 1),
    "noise": _points(lambda a: None if (labels := Fits(a).labels) is None else (labels < 0).sum()),
    # The seeding study
    "study_cases": Value(lambda a: len(seeding_study(a.progress))),
    "study_wins": _cases("win"),
    "study_ties": _cases("tie"),
    "study_losses": _cases("loss"),
    "study_spread_random": _share(lambda a: mean(case.random.spread for case in seeding_study(a.progress))),
    "study_spread_plus": _share(lambda a: mean(case.plus_plus.spread for case in seeding_study(a.progress))),
    **_OF_A_PICTURE,
}
# A picture's points are weighted colors, so counts and measures of rows would mislead.
_IN_PICTURES = {
    *_OF_A_PICTURE,
    *("k", "start", "wcss", "times_best", "iterations"),
    *("step", "last_step", "step_wcss", "rises"),
    *("starts", "best_wcss", "worst_wcss", "spread", "answers", "worse_starts"),
}


def compute(name: str, analysis: Analysis) -> float | None:
    applies = name in _IN_PICTURES if analysis.settings.view == PICTURE else name not in _OF_A_PICTURE
    number = VALUES[name].compute(analysis) if applies and analysis.space.n else None
    return None if number is None or np.isnan(number) else np.asarray(number).item()
