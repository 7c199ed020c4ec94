"""What the verdict and each single rule say about a set."""

from collections.abc import Iterable

import numpy as np
from sklearn.mixture import GaussianMixture

import kmeans_core as km
from benchmarks.known_k.suite import Case
from kmeans_core.support.arrays import Floats

VERDICT = "verdict"


def picks(points: Floats) -> dict[str, int]:
    """The four rules as shown, and other usual forms of them. A rule with no pick counts as saying "no groups"."""
    choice = km.choose_k(points)
    gap = choice.rules["gap"]
    assert gap.errors is not None
    first_peak = np.append(np.diff(gap.curve) > 0, False).argmin()
    mixtures = [GaussianMixture(k, random_state=0).fit(points).bic(points) for k in range(1, choice.k_max + 1)]

    def near(peak: np.intp) -> int:
        return int((gap.curve >= gap.curve[peak] - gap.errors[peak]).argmax()) + 1

    return {
        VERDICT: choice.k,
        **{rule.name: rule.pick or 1 for rule in choice.rules.values()},
        "Gap, highest": int(gap.curve.argmax()) + 1,
        "Gap, within one SE of the highest": near(gap.curve.argmax()),
        "Gap, within one SE of the first peak": near(first_peak),
        "BIC, scikit-learn's full mixture": int(np.argmin(mixtures)) + 1,
    }


def mistakes(cases: Iterable[Case]) -> dict[str, list[Case]]:
    """For the verdict and each rule, the sets that it gets wrong."""
    wrong: dict[str, list[Case]] = {}
    for case in cases:
        for name, pick in picks(case.points).items():
            wrong.setdefault(name, []).extend([case] * (pick != case.k))
    return wrong
