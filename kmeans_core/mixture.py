"""Round Gaussian bumps fitted to a k-means answer, and their BIC (Schwarz 1978)."""

import math
from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Indices

ROUNDS = 20
SETTLED = 0.1  # a gain in log-likelihood too small to change a comparison
LEAST_VARIANCE = 1e-14  # for points of about unit size; keeps a bump of equal points finite


@dataclass(frozen=True, eq=False)
class Mixture:
    labels: Indices  # each point's likeliest bump, or −1 for the background
    bic: float  # less is better


def bic(log_likelihood: float, parameters: int, n: int) -> float:
    return parameters * math.log(n) - 2 * log_likelihood


def fit_mixture(points: Floats, labels: Indices, background: float = -math.inf) -> Mixture:
    """Give each cluster a bump with its own share, center and spread, and improve them by expectation-maximization.

    `background` is the log density of an even scatter, which begins with the points labeled −1.
    """
    (n, d), k = points.shape, int(labels.max()) + 1
    shares = (labels == np.arange(-1, k)[:, None]).astype(np.float64)
    lengths = (points**2).sum(axis=1)
    logs = np.empty((k + 1, n))
    likelihood = -math.inf
    for _ in range(ROUNDS):
        sizes = shares.sum(axis=1) + 1e-9
        sizes[0] += 0.5  # so that an empty background can still take a point
        centers = shares[1:] @ points / sizes[1:, None]
        squares = np.maximum(lengths - 2 * centers @ points.T + (centers**2).sum(axis=1)[:, None], 0)
        scatter = np.einsum("ij,ij->i", shares[1:], squares)
        # One imagined point of average scatter keeps a bump from shrinking onto a few points.
        variances = (scatter + scatter.sum() / n) / (d * (sizes[1:] + 1)) + LEAST_VARIANCE
        logs[0] = background
        logs[1:] = squares / (-2 * variances[:, None]) - d / 2 * np.log(2 * np.pi * variances[:, None])
        logs += np.log(sizes / n)[:, None]
        peaks = logs.max(axis=0)
        shares = np.exp(np.maximum(logs - peaks, -60))  # underflow is slow
        totals = shares.sum(axis=0)
        shares /= totals
        likelihood, previous = float((peaks + np.log(totals)).sum()), likelihood
        if likelihood - previous < SETTLED:
            break
    return Mixture(logs.argmax(axis=0) - 1, bic(likelihood, k * (d + 2) - 1, n))
