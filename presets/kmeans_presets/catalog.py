"""Every built-in point set. To add one, add an entry to CATALOG."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from kmeans_core.validation import as_whole
from kmeans_presets import shapes
from kmeans_presets.dataset import Dataset

DEFAULT_SIZE = 90
FEWEST_POINTS = 30
MOST_POINTS = 5000


@dataclass(frozen=True)
class Preset:
    title: str
    family: str
    about: str
    true_k: int  # 1 means that there are no groups
    draw: Callable[[int, int], shapes.Drawn] | None = None  # None for a fixed set, read from data/NAME.csv
    first_seed: int = 0  # chosen so that sample 1 shows the set's finding
    columns: tuple[str, ...] = ("x", "y")
    unlike_units: bool = False


MAIN, FAILURES, TUTORIAL = "Main sets", "Where it fails", "From the tutorial"

CATALOG: dict[str, Preset] = {
    "blobs": Preset("Blobs", MAIN, "Three round, equal, separate groups.", 3, shapes.blobs, 12),
    "lattice": Preset("Lattice", MAIN, "A regular grid, with no groups at all.", 1, shapes.lattice, 1536),
    "ring": Preset("Ring", MAIN, "Two groups: a ring, and a cluster inside it.", 2, shapes.ring, 6),
    "uneven": Preset("Uneven", MAIN, "Three groups of unlike size and spread.", 3, shapes.uneven, 22),
    "stretched": Preset("Stretched", FAILURES, "Three long, thin groups, side by side.", 3, shapes.stretched, 2),
    "moons": Preset("Moons", FAILURES, "Two curved groups that reach into each other.", 2, shapes.moons),
    "outlier": Preset("Outlier", FAILURES, "Two groups and one far point, which you can drag.", 2, shapes.outlier, 11),
    "noise": Preset("Noise", FAILURES, "Points scattered evenly at random, with no groups.", 1, shapes.noise),
    "households": Preset(
        "Income and age",
        FAILURES,
        "Two age groups. Dollars dwarf years unless you standardize.",
        2,
        shapes.households,
        columns=("income", "age"),
        unlike_units=True,
    ),
    "three_groups": Preset("Three groups", TUTORIAL, "Three round groups of equal size.", 3),
    "income_age": Preset("Earners", TUTORIAL, "Two groups that differ in both income and age.", 2, unlike_units=True),
    "two_rings": Preset("Two rings", TUTORIAL, "One ring inside another.", 2),
    "customer_segments": Preset(
        "Customers", TUTORIAL, "Three kinds of customer, by spending and visits.", 3, unlike_units=True
    ),
}


def load(name: str, n: int = DEFAULT_SIZE, sample: int = 1) -> Dataset:
    """A built-in set. Each `sample` is another draw of `n` points; the tutorial's sets are fixed and ignore both."""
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
