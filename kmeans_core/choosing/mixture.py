"""A mixture of spherical Gaussians fitted to a k-means answer, and its BIC (Schwarz 1978)."""

import math
from dataclasses import dataclass

import numpy as np

from kmeans_core.alternatives.gaussians import expectation_maximization, log_densities
from kmeans_core.support.arrays import Floats, Indices

ROUNDS = 20
SETTLED = 0.1  # a gain in log-likelihood too small to change a comparison
MOST_BACKGROUND = 0.1  # of the components' weight; with more, it would absorb stretched groups
LEAST_VARIANCE = 1e-14  # for points of about unit size; keeps a component of equal points finite


@dataclass(frozen=True, eq=False)
class SphericalMixture:
    logs: Floats  # (1 + k, n): the log of share × density at each point, for the background and then each component
    bic: float  # less is better


def bic(log_likelihood: float, parameters: int, n: int) -> float:
    return parameters * math.log(n) - 2 * log_likelihood


def fit_mixture(points: Floats, labels: Indices, background: float = -math.inf) -> SphericalMixture:
    """Return a mixture with a spherical Gaussian for each cluster, improved by expectation-maximization.

    `background` is the log density of an even scatter, which begins with the points labeled −1.
    `points` are (n, d) and `labels` (n,).

    >>> points = np.array([[0.0], [0.1], [0.2], [0.8], [0.9], [1.0]])
    >>> fit_mixture(points, np.arange(6) // 3).bic < fit_mixture(points, np.arange(6) // 6).bic
    True
    """
    (n, d), k = points.shape, int(labels.max()) + 1
    shares = (labels == np.arange(-1, k)[:, None]).astype(np.float64)
    lengths = (points**2).sum(axis=1)

    def improve(shares: Floats) -> Floats:
        sizes = shares.sum(axis=1) + 1e-9
        sizes[0] += 0.5  # so that an empty background can still take a point
        centers = shares[1:] @ points / sizes[1:, None]
        squares = np.maximum(lengths - 2 * centers @ points.T + (centers**2).sum(axis=1)[:, None], 0)
        scatter = np.einsum("ij,ij->i", shares[1:], squares)
        # One imagined point of average scatter keeps a component from shrinking onto a few points.
        variances = (scatter + scatter.sum() / n) / (d * (sizes[1:] + 1)) + LEAST_VARIANCE
        logs = np.empty((k + 1, n))
        logs[0] = background
        logs[1:] = squares / (-2 * variances[:, None]) - d / 2 * np.log(2 * np.pi * variances[:, None])
        sizes[0] = min(sizes[0], MOST_BACKGROUND * sizes[1:].sum())
        logs += np.log(sizes / sizes.sum())[:, None]
        return logs

    found = expectation_maximization(improve, shares, ROUNDS, SETTLED)
    return SphericalMixture(found.logs, bic(found.log_likelihood, k * (d + 2) - 1, n))


def full_covariance_bic(points: Floats, labels: Indices, background: float) -> float:
    """Return the BIC of one Gaussian with full covariance for each cluster. Points labeled −1 are background."""
    (n, d), k = points.shape, int(labels.max()) + 1
    logs = [np.full(n, background + math.log(((labels < 0).sum() + 0.5) / n))]
    for cluster in range(k):
        members = points[labels == cluster]
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(members.T, ddof=0)))
        variances = np.maximum(variances, 0) + variances.mean() / len(members) + LEAST_VARIANCE
        turned = (points - members.mean(axis=0)) @ axes
        logs.append(math.log(len(members) / n) + log_densities(turned, np.zeros((1, d)), np.diag(variances)[None])[0])
    return bic(float(np.logaddexp.reduce(logs).sum()), k * (d + 1) * (d + 2) // 2 - 1, n)


def shared_stretch_bic(points: Floats, labels: Indices, background: float) -> float:
    """Return the BIC of Gaussians that are all stretched alike, along one direction. Points labeled −1 are background.

    That is how groups look beside a column that has nothing to do with them. In many dimensions it costs far fewer
    parameters than full covariances do.
    """
    (n, d), k, inside = points.shape, int(labels.max()) + 1, labels >= 0
    centers = np.array([points[labels == cluster].mean(axis=0) for cluster in range(k)])
    offsets = points[inside] - centers[labels[inside]]
    variances, axes = np.linalg.eigh(offsets.T @ offsets / len(offsets))
    variances[:-1] = variances[:-1].sum() / max(d - 1, 1)
    shape = np.diag(np.maximum(variances, 0) + LEAST_VARIANCE)
    logs = log_densities(points @ axes, centers @ axes, np.array([shape] * k))
    logs += np.log(np.bincount(labels[inside]) / n)[:, None]
    stray = np.full(n, background + math.log((n - inside.sum() + 0.5) / n))
    return bic(float(np.logaddexp.reduce([stray, *logs]).sum()), (k + 1) * (d + 1) - 1, n)
