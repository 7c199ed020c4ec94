"""Estimate the values that a row lacks from those that it has, so that gaps cost no rows.

An estimate is the expected value under a mixture of bell curves of one shape (Ghahramani and Jordan 1994): the row is
likened to a few kinds of row, and adjusted by how the columns go together. A column's mean, or a single regression,
would put estimates between the groups, where they pass for a group of their own. A neighbor's value cannot be saved.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self, TypeAlias

import msgspec
import numpy as np

import kmeans_core as km
from kmeans_core.ordering import canonical_order
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_core.support.language import tr
from kmeans_core.support.randomness import uniform
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.segments.preparing.step import Columns, Draft, Finding, Positive, Step, check_named, stacked
from kmeans_lab.model.segments.preparing.steps.logs import Logs, log_scales
from kmeans_lab.model.segments.preparing.steps.standardize import Standardize
from kmeans_lab.model.segments.preparing.wishes import Option, Takes, Wishes
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Table
from kmeans_presets.tables.wording import quoted

FILLABLE = "fillable"
FILL = Option(
    "fill",
    "--gaps",
    Takes.SWITCH,
    "estimate missing values, or skip their rows",
    words={"fill": True, "skip": False},
    picks_columns=True,
    adds_step=True,
)
FEWEST_TO_LEARN = 30  # rows, to see how the columns go together
MOST_KINDS, ROWS_PER_KIND = 12, 12
SMALLEST_KIND = 4  # rows; the mean of fewer would give them away in a saved file
MOST_COMPONENTS = 6
LEAST_NOISE = 0.01  # of a column's variance, so that near copies of a column get no large weights
ROUNDS = 4  # of estimating the gaps and fitting again
FEWEST_ROWS, MOST_ROWS, MOST_VALUES = 50, 3000, 300_000  # in the sample that is fitted
FARTHEST = 1e6  # in units of the noise
DONORS = 10

Fitted: TypeAlias = Annotated[float, msgspec.Meta(ge=-1e5, le=1e5)]  # far beyond any real mean or weight


class Gaps(Step, frozen=True, tag="gaps"):
    """A row's estimates depend on that row alone."""

    options = (FILL,)

    fewest_values: int  # that a row must have
    ranges: dict[str, tuple[float, float]]  # of the d columns; an estimate stays within its own
    logs: Logs
    noise: Standardize  # after the logs, this puts the columns in units of the noise
    kinds: list[list[Fitted]]  # (m, d): the mean of each kind of row
    shares: list[Positive]  # (m,)
    weights: list[list[Fitted]]  # (d, r): around its mean, each kind has the covariance weights @ weights.T + identity

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        fewest = fewest_values(len(draft.numbers))
        gappy = fillable(draft, fewest) & draft.is_open
        findings = [Finding(FILLABLE, count=int(gappy.sum()))] if gappy.any() else []
        is_needed = findings or (wishes.of(FILL) and fewest < len(draft.numbers))
        if not (is_needed and wants_estimates(draft.table, wishes) and (rows := gappy | draft.is_usable).any()):
            return None, findings
        values, names = stacked(draft.numbers)[rows], list(draft.numbers)
        if len(empty := np.flatnonzero(np.isnan(values).all(axis=0))):
            raise Refusal(tr("{column} has no value in any row that can be used.", column=quoted(names[empty[0]])))
        order, columns = canonical_order(values)
        ranges = {names[at]: (float(np.nanmin(values[:, at])), float(np.nanmax(values[:, at]))) for at in columns}
        sample, logs = values[np.ix_(order[_sampled_rows(values)], columns)], Logs(log_scales(draft.steps))
        # The first fit is to the fullest rows, since rows that are filled with the mean would make kinds of their own.
        lacking = np.isnan(sample).sum(axis=1)
        filled = np.where(np.isnan(sample), np.nanmean(values, axis=0)[columns], sample)
        step = cls._fitted(filled[lacking <= np.quantile(lacking, 0.25)], fewest, ranges, logs)
        for _ in range(ROUNDS):
            step = cls._fitted(step.estimated(sample), fewest, ranges, logs)
        return step, findings

    @classmethod
    def _fitted(cls, values: Floats, fewest: int, ranges: dict[str, tuple[float, float]], logs: Logs) -> Self:
        """The kinds are clusters, and their shape comes from probabilistic PCA (Tipping and Bishop 1999)."""
        columns = dict(zip(ranges, values.T, strict=True))
        columns |= logs.transform(columns)
        standard = Standardize.fitted(columns)
        points = stacked(standard.transform(columns))
        k = count_distinct(points, max(1, min(MOST_KINDS, len(points) // ROWS_PER_KIND)))
        run = km.fit(points, k, starts=2).best
        _, lengths, axes = np.linalg.svd(points - run.centers[run.labels], full_matrices=False)
        variances = lengths**2 / max(1, len(points) - k)
        rank = max(1, min(MOST_COMPONENTS, len(variances) - 1))
        noise = max(LEAST_NOISE, float(variances[rank:].sum()) / (points.shape[1] - rank))
        is_kept = run.sizes >= min(SMALLEST_KIND, run.sizes.max())
        return cls(
            fewest,
            ranges,
            logs,
            Standardize({name: (center, scale * noise**0.5) for name, (center, scale) in standard.columns.items()}),
            (run.centers[is_kept] / noise**0.5).tolist(),
            (run.sizes[is_kept] / run.sizes[is_kept].sum()).tolist(),
            (axes[:rank].T * np.sqrt(np.maximum(variances[:rank] / noise - 1, 0))).tolist(),
        )

    def clean(self, draft: Draft) -> Draft:
        if not (rows := fillable(draft, self.fewest_values)).any():
            return draft
        estimates = self.estimated(stacked({name: draft.columns[name][rows] for name in self.ranges}))
        gaps = {name: own for name in self.ranges if (own := np.isnan(draft.columns[name]) & rows).any()}
        filled = {name: draft.columns[name].copy() for name in gaps}
        for name, own in zip(self.ranges, estimates.T, strict=True):
            if name in filled:
                filled[name][rows] = own
        return replace(draft.with_values(filled), estimated=gaps)

    def estimated(self, values: Floats) -> Floats:
        """Rows of the d columns, without gaps."""
        present, columns = ~np.isnan(values), dict(zip(self.ranges, values.T, strict=True))
        with np.errstate(over="ignore"):
            points = stacked(self.noise.transform(columns | dict(self.logs.transform(columns))))
            points, kinds = np.where(present, points.clip(-FARTHEST, FARTHEST), 0), np.array(self.kinds)
            for some in blocks(len(points), kinds.size):
                points[some] = self._expected(points[some], present[some], kinds, np.array(self.weights))
            columns = dict(self.noise.inverse(dict(zip(self.ranges, points.T, strict=True))))
            estimates = stacked(columns | dict(self.logs.inverse(columns)))
        return np.where(present, values, estimates.clip(*np.array(list(self.ranges.values())).T))

    def _expected(self, points: Floats, present: Mask, kinds: Floats, weights: Floats) -> Floats:
        offsets = (points[:, None] - kinds) * present[:, None]  # (n, m, d)
        # For each row and kind, a ridge regression of the offsets that are present on the weights.
        normal = (weights.T * present[:, None]) @ weights + np.eye(weights.shape[1])
        projected = offsets @ weights
        scores = projected @ np.linalg.inv(normal)
        misfits = (offsets**2).sum(axis=2) - (projected * scores).sum(axis=2)  # squared Mahalanobis distances
        odds = self.shares * np.exp((misfits.min(axis=1, keepdims=True) - misfits) / 2)
        chances = odds / odds.sum(axis=1, keepdims=True)
        expected: Floats = chances @ kinds + np.einsum("nm,nmr->nr", chances, scores) @ weights.T
        return expected

    def smooth(self, columns: Columns, estimated: Mapping[str, Mask], draws: Callable[[str], Floats]) -> Columns:
        """Estimates vary less than real values do, and so gather in lumps.

        Each gives way to a real value that would have got a like estimate: predictive mean matching (Little 1988).
        """
        gappy = [name for name in self.ranges if name in estimated and estimated[name].any()]
        if not gappy:
            return {}
        real = stacked({name: np.where(estimated.get(name, False), np.nan, columns[name]) for name in self.ranges})
        real = real[_sampled_rows(real)]
        folds = min(real.shape[1], 5)
        fold = (np.arange(real.shape[1]) + (uniform(0, 0, len(real)).T * folds).astype(np.intp)) % folds
        guesses = sum(self.estimated(np.where(fold == at, np.nan, real)) * (fold == at) for at in range(folds))
        smoothed = {}
        for name, values, own in zip(self.ranges, real.T, np.asarray(guesses).T, strict=True):
            donors = np.flatnonzero(~np.isnan(values))
            if name in gappy and len(donors):
                gaps, smoothed[name] = estimated[name], columns[name].copy()
                smoothed[name][gaps] = values[donors[_like(own[donors], columns[name][gaps], draws(name)[gaps])]]
        return smoothed

    def check(self, names: Sequence[str]) -> None:
        check_named(self.ranges, names)
        own = list(self.ranges)
        self.logs.check(own)
        ranks = {len(row) for row in self.weights}
        if not (
            list(self.noise.columns) == own
            and {len(kind) for kind in self.kinds} == {len(own)} == {len(self.weights)}
            and len(self.kinds) == len(self.shares)
            and len(ranks) == 1
            and 0 < ranks.pop() <= MOST_COMPONENTS
        ):
            raise ValueError("the model that fills gaps does not fit its columns")


def _like(guesses: Floats, estimates: Floats, draws: Floats) -> Indices:
    """For each estimate, one of the few guesses that are nearest to it."""
    order, size = guesses.round(9).argsort(kind="stable"), min(DONORS, len(guesses))
    ordered = guesses[order]
    firsts = ((ordered[: len(ordered) - size] + ordered[size:]) / 2).searchsorted(estimates)
    return np.asarray(order[firsts + (draws * size).astype(np.intp)], dtype=np.intp)


def wants_estimates(table: Table, wishes: Wishes) -> bool:
    said = wishes.of(FILL)
    return bool(wishes.prepares and table.row_count >= FEWEST_TO_LEARN if said is None else said)


def fewest_values(width: int) -> int:
    """How many of so many numbers a row must have for the others to be estimated."""
    return min(width, max(2, -(-width // 4)))


def fillable(draft: Draft, fewest: int) -> Mask:
    """The rows that have enough of their numbers, but not all. A category is never estimated."""
    lacking = np.zeros(draft.table.row_count, dtype=np.intp)
    for name, values in draft.columns.items():
        if (gaps := np.isnan(values)).any():
            lacking += gaps * (1 if name in draft.numbers else len(draft.columns))
    return (lacking > 0) & (lacking <= len(draft.numbers) - fewest)


def _sampled_rows(values: Floats) -> Indices:
    """Return the rows of a sample, which is smaller for a wide table."""
    return km.sample_rows(len(values), max(FEWEST_ROWS, min(MOST_ROWS, MOST_VALUES // values.shape[1])))
