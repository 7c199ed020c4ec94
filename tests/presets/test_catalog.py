"""A link must show the same picture in every release, so the points and the answers are pinned by fingerprint."""

import hashlib

import numpy as np
import pytest

import kmeans_core as km
from kmeans_presets import CATALOG, load

POINTS = {
    "blobs": "ea4efb2b910e",
    "lattice": "255ffb04d876",
    "ring": "91d9ef4379a1",
    "uneven": "b17382823d61",
    "stretched": "aacad79b576a",
    "moons": "18187b15d938",
    "outlier": "db61aac38fbc",
    "noise": "9a4035238c0b",
    "households": "57a0ac022fd9",
    "three_groups": "6269dfec7389",
    "income_age": "53afd3eb4f3f",
    "two_rings": "a033c2100c41",
    "customer_segments": "8fae6c6c335a",
}
ANSWERS = {
    ("blobs", 90): "3b69d03bbfe4",
    ("lattice", 90): "2a72d6858456",
    ("lattice", 400): "a43ecd5f6928",
    ("ring", 90): "6ff5f7bb5440",
    ("uneven", 90): "d2cb2f89002c",
    ("households", 90): "6425a100764a",
    ("noise", 2000): "bd0213b9ff6f",
}


def digest(arrays):
    return hashlib.sha256(b"".join(np.ascontiguousarray(array, "<f8").tobytes() for array in arrays)).hexdigest()[:12]


@pytest.mark.parametrize("name", CATALOG)
def test_points_are_pinned(name):
    assert digest([load(name).points, load(name, 5000, sample=2).points]) == POINTS[name]


@pytest.mark.parametrize(("name", "n"), ANSWERS)
def test_every_start_and_answer_is_pinned(name, n):
    points = load(name, n).points
    seedings = ("random", "k-means++", "greedy-k-means++", "farthest")
    runs = [run for seeding in seedings for fit in km.sweep(points, seeding=seeding).fits for run in fit.runs]
    assert digest(part for run in runs for part in (run.labels, run.start, [run.iterations])) == ANSWERS[name, n]


@pytest.mark.parametrize("name", [name for name, preset in CATALOG.items() if preset.draw])
@pytest.mark.parametrize("n", [30, 31, 97, 5000])
def test_any_size_gives_that_many_points(name, n):
    data = load(name, n)
    assert data.points.shape == (n, 2)
    assert (data.groups is None) == (CATALOG[name].true_k == 1)


@pytest.mark.parametrize(("arguments", "cause"), [(["nope"], "unknown point set"), (["blobs", 29], "from 30 to 5,000")])
def test_bad_requests_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        load(*arguments)
