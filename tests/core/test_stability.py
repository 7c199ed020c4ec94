"""The bootstrap's mean Jaccard overlap, against R's fpc::clusterboot."""

import json
from pathlib import Path

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model.segments import Wishes, select
from kmeans_presets import load, tables

R = json.loads((Path(__file__).parents[1] / "data" / "r_stability.json").read_text())["tables"]


@pytest.mark.parametrize("name", R)
def test_it_agrees_with_r_within_sampling_error(name):
    points = select(tables.load_sample(name), wishes=Wishes(prepare=False)).points
    ours = km.stability(points, list(R[name]["labels"]), resamples=400)
    error = np.array(R[name]["sds"]) * np.sqrt(1 / 400 + 1 / 1000)
    assert (np.abs(ours - R[name]["means"]) < 3 * error).all()


def test_stable_does_not_mean_real():
    """The page says so of the lattice's quarters."""
    points = load("lattice", 100).points
    assert km.stability(points, km.fit(points, 4).best.labels).min() > 0.85


def test_slices_of_a_ring_are_not_stable_and_many_real_groups_are():
    angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert km.stability(ring, km.fit(ring, 4).best.labels).max() < 0.7
    groups = np.arange(300) % 15
    points = np.random.default_rng(0).normal(size=(300, 2)) + 30 * np.column_stack(np.divmod(groups, 4))
    assert km.stability(points, groups, resamples=10).tolist() == [1] * 15


def test_many_slices_of_one_cloud_are_not_flattered():
    """A resample that started from the slices' own centers would keep them."""
    points = np.random.default_rng(0).normal(size=(250, 6))
    assert km.stability(points, km.refine(points, km.fit(points, 10).best).labels, resamples=20).mean() < 0.6


@pytest.mark.parametrize(
    ("points", "labels"),
    [([0], [0]), ([0, 1], [0, 1]), ([0] * 30 + [1, 2], [0] * 30 + [1, 2]), (np.eye(6, 40), [0, 0, 0, 1, 1, 1])],
)
def test_few_repeated_and_wide_points(points, labels):
    found = km.stability(points, labels)
    assert found.shape == (len(set(labels)),) and ((found > 0) & (found <= 1)).all()


def test_bad_labels_are_refused():
    with pytest.raises(ValueError, match="one value for each"):
        km.stability([0, 1, 2], [0, 1])
