"""Every built-in point set, by name."""

import csv
from importlib.resources import files

import numpy as np

from kmeans_core.support.language import translatable
from kmeans_core.support.validation import as_whole
from kmeans_presets.dataset import Dataset
from kmeans_presets.preset import MAIN, TUTORIAL, Preset
from kmeans_presets.shapes import SHAPES

DEFAULT_SIZE = 90
FEWEST_POINTS = 30
MOST_POINTS = 5000

CATALOG: dict[str, Preset] = SHAPES | {
    "three_groups": Preset(
        translatable("Three groups"), TUTORIAL, translatable("Three round groups of equal size."), 3
    ),
    "income_age": Preset(
        translatable("Earners"),
        TUTORIAL,
        translatable("Two groups that differ in both income and age."),
        2,
        unlike_units=True,
    ),
    "two_rings": Preset(translatable("Two rings"), TUTORIAL, translatable("One ring inside another."), 2),
    "customer_segments": Preset(
        translatable("Customers"),
        TUTORIAL,
        translatable("Three kinds of customer, by spending and visits."),
        3,
        unlike_units=True,
    ),
}
# The sets' column names that are words. Files and links keep them in English.
AXIS_NAMES = (
    translatable("income"),
    translatable("age"),
    # Translators: the name of a plot's axis. It needs no underscore.
    translatable("annual_spend"),
    # Translators: the name of a plot's axis. It needs no underscore.
    translatable("visit_frequency"),
)
MAIN_SETS = [name for name, preset in CATALOG.items() if preset.family == MAIN]


def load(name: str, n: int = DEFAULT_SIZE, sample: int = 1) -> Dataset:
    """Return a built-in set.

    Each `sample` is another draw of `n` points; the tutorial's sets are fixed and ignore both.
    """
    if name not in CATALOG:
        raise ValueError(f"unknown point set {name!r}: choose from {', '.join(CATALOG)}")
    preset = CATALOG[name]
    if preset.draw is None:
        return _read(name)
    if not FEWEST_POINTS <= as_whole(n, "n") <= MOST_POINTS:
        raise ValueError(f"n must be from {FEWEST_POINTS} to {MOST_POINTS:,}, not {n:,}")
    points, groups = preset.draw(int(n), preset.first_seed + as_whole(sample, "sample") - 1)
    # Rounding hides the last digit of log and cos, which differs between machines.
    return Dataset(np.ascontiguousarray(points.round(4) + 0.0), groups, preset.columns)


def _read(name: str) -> Dataset:
    text = files(__package__).joinpath("data", f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    names = tuple(dict.fromkeys(row[-1] for row in rows))
    points = np.array([row[:-1] for row in rows], dtype=np.float64)
    return Dataset(points, np.array([names.index(row[-1]) for row in rows]), tuple(header[:-1]), names)
