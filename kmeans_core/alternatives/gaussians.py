"""A mixture of Gaussians, fitted by expectation-maximization (Dempster, Laird & Rubin 1977).

It is Lloyd's loop made soft: every cluster takes a share of every point, and has a shape as well as a center.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.starts import fit
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_core.support.validation import as_points

STARTS = 8
TRIAL_ROUNDS, ROUNDS = 30, 300  # for each start, and then for the most promising
CLEAR_LEAD = 0.5  # in log-likelihood, so that rounding never chooses between starts
SETTLED = 1e-5  # a gain in log-likelihood, for each point, that ends the loop
LEAST_VARIANCE = 1e-6  # as a share of each column's; keeps a Gaussian from collapsing onto a point or a line


@dataclass(frozen=True, eq=False)
class Mixture:
    labels: Indices  # (n,): each point's likeliest Gaussian
    probabilities: Floats  # (n, k): of each point's coming from each Gaussian
    weights: Floats  # (k,), adding up to 1
    means: Floats  # (k, d)
    covariances: Floats  # (k, d, d); the eigenvectors are an ellipse's axes
    log_likelihood: float  # of all the points
    converged: bool


def mixture(points: ArrayLike, k: int, seed: int = 0, *, progress: Progress = None) -> Mixture:
    """Fit k Gaussians with full covariance matrices to points (n, d).

    >>> found = mixture([0, 1, 2, 20, 24, 28], k=2)
    >>> found.labels.tolist(), found.means.round(2).tolist(), found.covariances.round(2).tolist()
    ([0, 0, 0, 1, 1, 1], [[1.0], [24.0]], [[[0.67]], [[10.67]]])
    """
    points = as_points(points)
    # k-means cuts across parallel streaks, and a mixture that begins there stays there. So rougher starts try too.
    rough = fit(points, k, STARTS, "random", seed, max_iterations=1)
    runs = [fit(points, k, STARTS, seed=seed).best, *(rough.run(alike[0]) for alike in rough.answers)]
    centered = np.asfortranarray(points - points[0])  # a large offset then costs no digits
    spreads = np.where(centered.any(axis=0), centered.std(axis=0), 1)
    floor = np.diag(LEAST_VARIANCE * spreads**2)

    def improve(shares: Floats) -> Floats:
        weights, means, covariances = maximize(centered, shares)
        return np.log(weights)[:, None] + log_densities(centered, means, covariances + floor)

    settled = SETTLED * len(points)
    firsts = (np.eye(k)[:, run.labels] for run in reporting(runs, part(progress, 0, 0.7)))
    best, *rivals = (expectation_maximization(improve, shares, TRIAL_ROUNDS, settled) for shares in firsts)
    for rival in rivals:
        if rival.log_likelihood > best.log_likelihood + CLEAR_LEAD:
            thinnest = np.linalg.eigvalsh(maximize(centered / spreads, rival.fitted_to)[2]).min()
            best = rival if thinnest > LEAST_VARIANCE else best  # a collapsed Gaussian is likely, but means nothing
    found = expectation_maximization(improve, best.fitted_to, ROUNDS, settled)
    weights, means, covariances = maximize(centered, found.fitted_to)
    labels, probabilities = found.logs.argmax(axis=0), expect(found.logs)[0].T
    return Mixture(
        labels, probabilities, weights, means + points[0], covariances + floor, found.log_likelihood, found.converged
    )


def expect(logs: Floats) -> tuple[Floats, float]:
    """Return each point's responsibilities and the log-likelihood, from the logs (k, n) of weight × density.

    This is the E step, a soft `assign`.
    """
    peaks = logs.max(axis=0)
    shares = np.exp(np.maximum(logs - peaks, -60))  # underflow is slow
    totals = shares.sum(axis=0)
    return shares / totals, float((peaks + np.log(totals)).sum())


def maximize(points: Floats, shares: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each Gaussian's weight, mean and covariance, from the responsibilities `shares` (k, n).

    This is the M step, a soft `move`.
    """
    sizes = shares.sum(axis=1) + 1e-15
    means = shares @ points / sizes[:, None]
    offsets = points.T - means[:, :, None]  # (k, d, n)
    return sizes / len(points), means, (offsets * shares[:, None]) @ offsets.mT / sizes[:, None, None]


def log_densities(points: Floats, means: Floats, covariances: Floats) -> Floats:
    """Return the log of each Gaussian's density at each point: (k, n)."""
    roots = np.linalg.cholesky(covariances)
    deviations = np.linalg.inv(roots) @ (points.T - means[:, :, None])  # (k, d, n), in standard deviations
    log_volumes = np.log(math.sqrt(2 * math.pi) * roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
    logs: Floats = -0.5 * np.einsum("kdn,kdn->kn", deviations, deviations) - log_volumes[:, None]
    return logs


class Fitted(NamedTuple):
    fitted_to: Floats  # the last shares
    logs: Floats
    log_likelihood: float
    converged: bool


def expectation_maximization(
    improve: Callable[[Floats], Floats], shares: Floats, rounds: int, settled: float
) -> Fitted:
    """Alternate the two steps until the log-likelihood gains less than `settled`.

    `improve` is the M step, and returns the logs of weight × density.
    """
    likelihood = -math.inf
    for _ in range(rounds):
        logs, fitted_to, previous = improve(shares), shares, likelihood
        shares, likelihood = expect(logs)
        if converged := likelihood - previous < settled:
            break
    return Fitted(fitted_to, logs, likelihood, converged)
