"""Results over all the built-in sets: each rule for k against the truth, and random seeding against k-means++."""

from dataclasses import dataclass
from itertools import product

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_lab.model.compute.space import preset_space
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_presets.catalog import CATALOG, MAIN_SETS

STUDY_SIZES = (60, 90, 150, 240)
STUDY_KS = range(2, 9)


def choices_by_set(progress: Progress) -> dict[str, km.Verdict]:
    """The verdict and the rules on each set as it opens."""
    share = 1 / len(CATALOG)
    return {
        name: preset_space(name, DEFAULTS.n).choice(DEFAULTS.kmax, part(progress, at * share, (at + 1) * share))
        for at, name in enumerate(CATALOG)
    }


@dataclass(frozen=True)
class Side:
    """What one seeding's starts reached."""

    best: float
    best_start: int
    spread: float


@dataclass(frozen=True)
class Case:
    set: str
    n: int
    k: int
    random: Side
    plus_plus: Side

    @property
    def outcome(self) -> str:
        """For k-means++, by the best of each side's starts."""
        gap = excess(self.plus_plus.best, self.random.best)
        return "win" if gap < 0 else "loss" if gap > 0 else "tie"


def seeding_study(progress: Progress) -> list[Case]:
    samples = list(product(MAIN_SETS, STUDY_SIZES))
    return [case for name, n in reporting(samples, progress) for case in _cases(name, n)]


def _cases(name: str, n: int) -> list[Case]:
    space = preset_space(name, n)

    def compute() -> list[Case]:
        sweeps = [km.sweep(space.points, STUDY_KS[-1], seeding=seeding) for seeding in ("random", "k-means++")]
        return [Case(name, n, k, *(_side(each.fits[k - 1]) for each in sweeps)) for k in STUDY_KS]

    return space.remember("seeding study", compute, arrays=4)


def _side(starts: km.Starts) -> Side:
    return Side(starts.best.wcss, starts.best_index + 1, starts.spread)
