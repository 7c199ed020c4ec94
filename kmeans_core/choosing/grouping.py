"""The evidence behind the verdict: cut the points into clusters, and join those with no valley between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core.choosing.mixture import (
    MOST_BACKGROUND,
    SphericalMixture,
    bic,
    fit_mixture,
    full_covariance_bic,
    shared_stretch_bic,
)
from kmeans_core.choosing.neighbors import lie_in_strands, most_isolated
from kmeans_core.choosing.repeated_values import has_coarse_steps, unpiled, unrounded, without_copies
from kmeans_core.choosing.valleys import Border, Valleys
from kmeans_core.partitions import adjusted_rand
from kmeans_core.pca import principal_axes
from kmeans_core.refinement import refine
from kmeans_core.run import Run
from kmeans_core.seeding import DEFAULT_SEEDING, SEEDINGS
from kmeans_core.starts import fit, fit_each
from kmeans_core.support.arrays import Floats, Indices, Mask
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_core.support.validation import count_distinct

FEWEST_POINTS = 6  # two groups of three
STARTS, ITERATIONS = 6, 12  # k-means only has to place the clusters roughly
SPARE_CLUSTERS, FEW_GROUPS = 4, 8
MANY_BUMPS = (18, 27, 40, 60)  # also tried, so that many groups are not mistaken for a few
BUMP_AXES, CUT_AXES = 16, 5
FAINT, HINT, CLEAR = 0.8, 1.5, 2.9  # valley depths, in standard errors
SMALL_SET, CLEAR_IN_FEW = 50, 2.5  # under this many points, even an empty valley is seldom as deep as CLEAR
DOUBT = 0.5  # a count that changes within this much of the depth is in doubt
CONVINCING = 2  # the least lead in BIC that counts
THIN = 0.2  # an axis's variance, beside the greatest within clusters
AGREEMENT = 0.7  # the adjusted Rand index from which k-means counts as finding the groups
CHAIN = 1.5  # clusters a group, from which the groups are chains of them
FEW_TO_SPREAD = 500  # points
REMOTE = 1000  # a point this many times as far out as the rest would drown their digits


@dataclass(frozen=True)
class Grouping:
    count: int  # 1 if no valley divides the points into groups that k-means can find
    also: int | None = None  # the count if one doubtful valley is judged the other way
    hinted: int = 1  # the most groups that there is any sign of
    strays: float = 0  # the share of the points that are in no group
    k_means_agrees: bool = True  # at a count of 1, False means that it cuts across chains with valleys between them
    strands: bool = False  # the count is 1, and the points lie along thin curves or streaks
    borders: list[Border] = field(default_factory=list)  # between the groups, from the shallowest valley

    @property
    def fewest(self) -> int:
        return min(self.count, self.also or self.count)

    @property
    def other_shape(self) -> bool:
        return self.count == 1 and (self.strands or not self.k_means_agrees)


def find_groups(points: Floats, k_max: int, seed: int = 0, progress: Progress = None) -> Grouping:
    """Count the groups in 6 or more points (n, d). The search goes past `k_max`: a group may need several clusters.

    >>> find_groups(np.random.default_rng(0).normal(size=(90, 2)) + np.arange(90)[:, None] % 3 * 9, k_max=8).count
    3
    """
    cloud = Cloud(_without_remote(points))
    tidy = without_copies(cloud.points)
    found = _groups_in_one_draw(tidy, k_max, seed, progress)
    if found.count > 1 and len(tidy) <= FEW_TO_SPREAD and has_coarse_steps(tidy):
        # Among few ratings, the luck of spreading them can dig a valley or fill one.
        others = (_groups_in_one_draw(tidy, k_max, seed + more, None) for more in (1, 2))
        found = sorted([found, *others], key=attrgetter("count"))[1]
    return replace(found, borders=_in_units(found.borders, cloud))


def borders_at(points: Floats, k: int, seed: int = 0) -> list[Border]:
    """What the same test sees between the neighbors among k clusters, from the shallowest valley."""
    cloud = Cloud(_without_remote(points))
    tidy = without_copies(cloud.points)
    turned = _spread_and_turned(tidy, seed)[1]
    core = ~most_isolated(turned)
    (cut,) = _plain_cuts(turned[:, :CUT_AXES], core, [count_distinct(turned[core, :CUT_AXES], k)], seed, None)
    return _in_units(cut.borders(CLEAR_IN_FEW if len(turned) < SMALL_SET else CLEAR, tidy), cloud)


def _in_units(borders: list[Border], cloud: Cloud) -> list[Border]:
    return [replace(each, ends=cloud.to_original(each.ends)) for each in borders]


def _spread_and_turned(points: Floats, seed: int) -> tuple[Floats, Floats]:
    """The points without ties, and the same on their first principal axes."""
    working = Cloud(unrounded(unpiled(points, seed), seed)).points
    return working, principal_axes(working)[:, : min(BUMP_AXES, max(2, len(working) // 5))]


def _groups_in_one_draw(points: Floats, k_max: int, seed: int, progress: Progress) -> Grouping:
    working, turned = _spread_and_turned(points, seed)
    core = ~most_isolated(turned)  # isolated points would draw centers away from the groups
    most = max(k_max, FEW_GROUPS) + SPARE_CLUSTERS
    bumps, bumps_are_groups = _round_bumps(turned, working, core, most, seed, part(progress, 0, 0.9))

    def found(count: int, tried: list[Valleys], depth: float, hinted: int, agrees: bool) -> Grouping:
        fewer, more = (max(each.count(depth + change) for each in tried) for change in (DOUBT, -DOUBT))
        also = count - 1 if fewer < count else count + 1 if more > count else None
        borders = tried[0].between_groups(depth, points)
        return Grouping(count, also, hinted, float(bumps.stray.mean()), agrees, borders=borders)

    if bumps_are_groups and bumps.count(FAINT) > 1 and _k_means_agrees(turned, bumps.groups(FAINT), seed):
        return found(bumps.count(FAINT), [bumps], FAINT, bumps.clusters, agrees=True)

    # More cuts would find valleys by chance among few points, and at every bend of a strand.
    few, strands = len(turned) < SMALL_SET, lie_in_strands(turned[core], seed)
    ks = () if few or strands else range(2, count_distinct(turned[core, :CUT_AXES], min(most, len(turned) // 5)) + 1)
    cuts = _plain_cuts(turned[:, :CUT_AXES], core, ks, seed, part(progress, 0.9, 1))
    depth = CLEAR_IN_FEW if few else CLEAR
    divided = [each for each in (bumps, *cuts) if each.count(depth) > 1]
    divided.sort(key=lambda each: (-each.count(depth), each.clusters))
    for valleys in divided:
        count, agrees = valleys.count(depth), _k_means_agrees(turned, valleys.groups(depth), seed)
        # More groups than the most bumps are lumped at random, so no two fits of them agree.
        if agrees or (valleys.clusters < CHAIN * count and not FEW_GROUPS < count <= MANY_BUMPS[-2]):
            return found(count, [valleys, *cuts], depth, max([count, *(cut.count(HINT) for cut in cuts)]), agrees)
    missed = divided[-1].between_groups(depth, points) if divided and not strands else []  # by k-means
    return Grouping(1, k_means_agrees=not divided, strands=strands, borders=missed)


def _k_means_agrees(points: Floats, groups: Indices, seed: int) -> bool:
    points, groups = points[groups >= 0], groups[groups >= 0]
    k_means = refine(points, fit(points, int(groups.max()) + 1, STARTS, seed=seed).best)
    return adjusted_rand(groups, k_means.labels) >= AGREEMENT


def _least_size(n: int) -> int:
    """The points that it takes to make a group."""
    return 5 if n >= SMALL_SET else 3


def _without_remote(points: Floats) -> Floats:
    """Leave out points that are too few for a group, and so far out that beside them the others are one spot."""
    remoteness = np.abs(points - np.median(points, axis=0)).max(axis=1)
    usual = np.sort(remoteness)[-_least_size(len(points))]
    return points[remoteness <= REMOTE * usual] if usual else points


def _round_bumps(
    turned: Floats, upright: Floats, core: Mask, most: int, seed: int, progress: Progress
) -> tuple[Valleys, bool]:
    """The round bumps with the least BIC, and whether they describe the points so well that each is a group."""
    points = turned[:, _visible_axes(turned[core], seed)]
    n, d = points.shape
    # The log density of an even scatter, over the tighter of the tilted box and the upright one.
    even = -min(_log_volume(frame) for frame in (points, upright) if frame.shape[1] == d)
    limit = count_distinct(points[core], n // 3)
    runs = _rough_fits(points[core], range(1, min(most, limit) + 1), STARTS, seed)
    runs += _rough_fits(points[core], [k for k in MANY_BUMPS if most < k <= limit / 3], 2, seed)

    def fitted(run: Run) -> SphericalMixture:
        labels = np.full(n, -1)
        labels[core] = run.labels
        return fit_mixture(points, labels, even)

    mixture = min(map(fitted, reporting(runs, progress)), key=attrgetter("bic"))
    bumps = _valleys(points, mixture.logs[1:], mixture.logs.argmax(axis=0) == 0)
    rivals = [full_covariance_bic(points, bumps.groups(depth), even) for depth in (np.inf, FAINT, CLEAR)]
    if bumps.count(CLEAR) < bumps.count(FAINT):  # the faint valleys may only cut long groups in two
        rivals.append(shared_stretch_bic(points, bumps.groups(CLEAR), even))
    bell = -np.log(2 * np.pi * np.e * points.var(axis=0)).sum() / 2  # like the box, it lies along the axes
    return bumps, bool(
        mixture.bic + CONVINCING <= min(bic(n * max(even, bell), 2 * d, n), *rivals)
        and bumps.stray.mean() <= MOST_BACKGROUND
        and bumps.count(FAINT) >= bumps.clusters - 1
    )


def _plain_cuts(points: Floats, core: Mask, ks: Sequence[int], seed: int, progress: Progress) -> list[Valleys]:
    """The valleys between the clusters of k-means, at each k."""
    runs = reporting(_rough_fits(points[core], ks, STARTS, seed), progress)
    return [_valleys(points, 2 * run.centers @ points.T - (run.centers**2).sum(axis=1)[:, None], ~core) for run in runs]


def _valleys(points: Floats, scores: Floats, stray: Mask) -> Valleys:
    """Put each point in the cluster with its highest score (k, n). The points of a cluster of a handful are strays."""
    best = scores.argmax(axis=0)
    sizes = np.bincount(best[~stray], minlength=len(scores))
    kept = sizes >= _least_size(len(points))
    if not kept.any():
        return Valleys(points, np.zeros_like(best), np.zeros_like(stray))
    return Valleys(points, scores[kept].argmax(axis=0), stray | ~kept[best])


def _visible_axes(points: Floats, seed: int) -> Mask:
    """Leave out directions so thin that k-means ignores them: no round bump could fit both those and the wide ones."""
    (run,) = _rough_fits(points, [count_distinct(points, min(FEW_GROUPS, len(points) // 3))], STARTS, seed)
    visible: Mask = points.var(axis=0) >= THIN * (points - run.centers[run.labels]).var(axis=0).max()
    return visible


def _log_volume(points: Floats) -> float:
    """Of the box that the points would be scattered over, which is a little larger than the one around them."""
    return float(np.log(np.ptp(points, axis=0) * (len(points) + 1) / (len(points) - 1)).sum())


def _rough_fits(points: Floats, ks: Sequence[int], starts: int, seed: int) -> list[Run]:
    fits = fit_each(Cloud(points), ks, starts, SEEDINGS[DEFAULT_SEEDING], seed, ITERATIONS) if ks else []
    return [fit.best for fit in fits]
