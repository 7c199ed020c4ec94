"""The steps of preparation, in their order. Flags, link settings and the saved form all derive from this list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.segments.preparing.step import Draft, Feature, Finding, Step, stacked
from kmeans_lab.model.segments.preparing.steps.by_hand import ByHand, restored
from kmeans_lab.model.segments.preparing.steps.categories import Categories
from kmeans_lab.model.segments.preparing.steps.codes import Codes
from kmeans_lab.model.segments.preparing.steps.descriptive import Descriptive
from kmeans_lab.model.segments.preparing.steps.gaps import Gaps
from kmeans_lab.model.segments.preparing.steps.logs import Logs, LogScale, log_scales
from kmeans_lab.model.segments.preparing.steps.outliers import Outliers
from kmeans_lab.model.segments.preparing.steps.places import Places
from kmeans_lab.model.segments.preparing.steps.sparse import Sparse
from kmeans_lab.model.segments.preparing.steps.standardize import Standardize
from kmeans_lab.model.segments.preparing.steps.summaries import Summaries
from kmeans_lab.model.segments.preparing.wishes import Wishes
from kmeans_presets import Dataset

STEPS: tuple[type[Step], ...] = (
    Sparse,
    Descriptive,
    Summaries,
    Categories,
    Codes,
    Places,
    Logs,
    Outliers,
    ByHand,
    Gaps,
    Standardize,
)
OPTIONS = {option.name: option for step in STEPS for option in step.options}


def steps_for(wishes: Wishes) -> list[type[Step]]:
    """All the steps; or, for a plain preparation, standardizing and any step that an option asks for."""
    return [
        step
        for step in STEPS
        if wishes.prepares or step is Standardize or any(each.adds_step and wishes.of(each) for each in step.options)
    ]


def learned(draft: Draft, steps: Iterable[type[Step]], wishes: Wishes) -> tuple[Draft, list[Finding]]:
    """The draft after each step has learned from it and been applied, and all that they found."""
    findings: list[Finding] = []
    for kind in steps:
        step, found = kind.learn(draft, wishes)
        findings += found
        draft = draft.setting_aside(_without_restored(each, wishes) for each in found if each.rows)
        if "columns" not in wishes:
            left_out = {name for each in found if each.leaves_out for name in each.columns}
            draft = _without_columns(draft, left_out - {*wishes.get("categories", ())})
        draft = cleaned(draft, [step] if step else [])
    return draft, findings


def cleaned(draft: Draft, steps: Iterable[Step]) -> Draft:
    """The draft after steps that have learned already."""
    for step in steps:
        draft = replace(step.clean(draft), steps=(*draft.steps, step))
    return draft


def _without_restored(finding: Finding, wishes: Wishes) -> Finding:
    kept = restored(finding.rows, wishes)
    return replace(finding, rows=tuple(row for row in finding.rows if row not in kept))


def _without_columns(draft: Draft, names: set[str]) -> Draft:
    """Doubtful columns are better than none, so the last ones stay."""
    rest = [name for name in draft.columns if name not in names]
    return Draft.of(draft.table, rest) if names and rest else draft


@dataclass(frozen=True)
class Preparation:
    """Steps that have learned. Its methods take and give arrays with one column for each feature."""

    columns: tuple[str, ...]  # those of the table that it uses
    steps: tuple[Step, ...]

    @staticmethod
    def standardizing(data: Dataset) -> "Preparation":
        """For points that need nothing else."""
        names = tuple(map(str, range(len(data.columns))))
        return Preparation(names, (Standardize.fitted(dict(zip(names, data.points.T, strict=True))),))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        categories = next((step for step in self.steps if isinstance(step, Categories)), Categories({}))
        return tuple(feature for name in self.columns for feature in categories.features(name))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @cached_property
    def log_scales(self) -> Sequence[LogScale | None]:
        """One for each feature."""
        return list(map(log_scales(self.steps).get, self.names))

    @cached_property
    def scales(self) -> Sequence[tuple[float, float]]:
        """What standardizing takes from each feature, and divides it by. Empty if the units are the original ones."""
        return [step.columns[name] for step in self.steps if isinstance(step, Standardize) for name in self.names]

    @property
    def estimates_gaps(self) -> bool:
        return any(isinstance(step, Gaps) for step in self.steps)

    def points(self, values: Floats) -> Floats:
        columns = dict(zip(self.names, values.T, strict=True))
        for step in self.steps:
            columns |= step.transform(columns)
        return np.ascontiguousarray(stacked(columns))

    def original(self, points: Floats) -> Floats:
        """Positions in the original units. On a log scale, a center comes back as a geometric mean."""
        columns = dict(zip(self.names, points.T, strict=True))
        for step in reversed(self.steps):
            columns |= step.inverse(columns)
        return stacked(columns)

    def unscaled(self) -> "Preparation":
        """The same rows and columns, in their original units."""
        return Preparation(self.columns, tuple(step for step in self.steps if not step.rescales))
