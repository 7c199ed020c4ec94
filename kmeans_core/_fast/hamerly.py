"""Assigning many points without looking at most of them (after Hamerly 2010).

A point whose center leads the runner-up by some distance keeps its label until the centers have drifted that far.
"""

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import LIFT, label_type, least_scores, margin, nearest, pair_scores, settle
from kmeans_core.support.arrays import SCORES, Floats, Indices, Labels, Rough, blocks

FEW_CHANGES = 0.04  # tracking begins once an assignment changes less than this share of labels, divided by d
PLAIN_ROUNDS = 4  # and not sooner than this: a short run would not repay the first look at every lead


class Hamerly:
    """Gives the labels that `nearest` would, for a batch of starts whose centers move little by little."""

    def __init__(self, cloud: Cloud, centers: Floats, eager: bool) -> None:
        starts, k, _ = centers.shape
        self._cloud, self._centers, self._rounds = cloud, centers.copy(), 0
        self._labels = np.full((starts, cloud.n), k, label_type(k))
        self._is_tracked, self._plain_rounds = np.full(starts, eager), 1 if eager else PLAIN_ROUNDS
        self._drift = np.zeros(starts)  # the most that any lead can have shrunk since tracking began
        self._safe = np.zeros((starts, cloud.n), np.float32)  # the drift up to which each label holds

    def nearest(self, starts: Indices, centers: Floats) -> Labels:
        """Return the labels for the `starts` that are still running, given their `centers`."""
        self._rounds += 1
        tracked = self._is_tracked[starts] & (self._rounds > self._plain_rounds)
        if tracked.any():
            self._update_tracked(starts[tracked], centers[tracked])
        if not tracked.all():
            untracked, labels = starts[~tracked], nearest(self._cloud, centers[~tracked])
            changes = np.array([np.count_nonzero(changed) for changed in labels != self._labels[untracked]])
            self._is_tracked[untracked] |= changes < FEW_CHANGES * self._cloud.n / self._cloud.d
            self._labels[untracked] = labels
        self._centers[starts] = centers
        return self._labels[starts]

    def _update_tracked(self, starts: Indices, centers: Floats) -> None:
        shifts = np.sort(np.linalg.norm(centers - self._centers[starts], axis=2))
        self._drift[starts] += shifts[:, -2:].sum(axis=1)  # at worst, a point's own center left and another came
        drifts = self._drift[starts].astype(np.float32)
        limits = drifts * (1 + 1e-6)  # allowing for single precision
        due = [(self._safe[start] <= limit).nonzero()[0] for start, limit in zip(starts, limits, strict=True)]
        owners, rows = np.arange(len(starts)).repeat([len(own) for own in due]), np.concatenate(due)
        for part in blocks(len(rows), centers.shape[1], SCORES, least=1000):
            labels, leads = _with_leads(self._cloud, centers, owners[part], rows[part])
            places = (starts * self._cloud.n)[owners[part]] + rows[part]
            self._labels.ravel()[places], self._safe.ravel()[places] = labels, leads + drifts[owners[part]]


def _with_leads(cloud: Cloud, centers: Floats, starts: Indices, rows: Indices) -> tuple[Labels, Rough]:
    """Return a label for each pair of a start and a point, and a lower bound on how much farther the second-nearest
    center is.

    The pairs are sorted by start.
    """
    terms = cloud.rough.terms.take(rows, axis=1)
    scores = pair_scores(cloud.rough, centers, starts, terms)
    labels, least = least_scores(cloud.rough, scores, k=centers.shape[1])
    settle(cloud, centers, labels, starts, rows)
    scores.ravel()[labels.astype(np.intp) * len(rows) + np.arange(len(rows))] = np.finfo(scores.dtype).max
    doubt, lift = margin(cloud.rough), LIFT * terms[-2]
    runner_up = np.sqrt(np.maximum(scores.min(axis=0) * (1 - doubt) - lift, 0))
    return labels, runner_up - np.sqrt(least * (1 + doubt) - lift)
