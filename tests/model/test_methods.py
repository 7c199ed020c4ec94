"""Another method beside k-means: its picture against scikit-learn's answer, and points that are awkward for it."""

import base64

import numpy as np
import pytest
from scipy.cluster import hierarchy
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from kmeans_lab.model.state.vocabulary import METHODS
from kmeans_presets import Dataset, load
from tests.model import Page

each_method = pytest.mark.parametrize("name", METHODS)


def column(scene, key):
    def unpacked(packed):
        return np.frombuffer(base64.b64decode(packed["base64"]), packed["dtype"])

    return unpacked(scene[key]) if isinstance(scene[key], dict) else np.array([unpacked(each) for each in scene[key]])


def with_table(points, query):
    page = Page()
    page.session.lab.hold(Dataset(points, None, tuple(f"c{at}" for at in range(points.shape[1]))))
    return page.send("change", f"view=explore&k=3&kmax=3&{query}")


def test_dbscan_shows_scikit_learns_clusters_noise_and_score():
    data, scene = load("moons", 300), Page("set=moons&n=300&beside=density&radius=0.03&neighbors=6").scene
    found = DBSCAN(0.03, min_samples=6).fit(data.points)
    noise, slots, sizes = found.labels_ < 0, column(scene, "method/points/slot"), column(scene, "method/points/size")
    assert adjusted_rand_score(slots, found.labels_[~noise]) == 1
    np.testing.assert_array_equal(column(scene, "method/noise/x"), data.points[noise, 0])
    np.testing.assert_array_equal(np.flatnonzero(~noise)[sizes == sizes.max()], found.core_sample_indices_)
    score = adjusted_rand_score(data.groups, np.where(noise, 1000 + np.arange(300), found.labels_))
    said = f"{found.labels_.max() + 1} clusters, {noise.sum()} as noise\nMatch to true groups: {score:.2f}"
    assert scene["method.text"] == said


def test_the_ellipses_lie_at_two_and_one_standard_deviations():
    scene, fitted = Page("set=uneven&beside=mixture").scene, GaussianMixture(3, n_init=5, random_state=0, tol=1e-7)
    fitted.fit(load("uneven").points)
    outlines = np.stack([column(scene, f"method/ellipses/{axis}") for axis in ("xs", "ys")], axis=2)
    for outline, deviations in zip(outlines, [2, 2, 2, 1, 1, 1], strict=True):
        own = fitted.predict(outline.mean(axis=0)[None])[0]
        distances = np.linalg.norm((outline - fitted.means_[own]) @ fitted.precisions_cholesky_[own], axis=1)
        np.testing.assert_allclose(distances, deviations, rtol=0.01)


@pytest.mark.parametrize(("linkage", "n", "k"), [("ward", 90, 3), ("single", 400, 5), ("average", 90, 1)])
def test_the_cut_crosses_one_branch_for_each_cluster_in_its_color(linkage, n, k):
    scene = Page(f"set=uneven&n={n}&k={k}&beside=linkage&linkage={linkage}").scene
    tree, slots = hierarchy.linkage(load("uneven", n).points, linkage), column(scene, "method/points/slot")
    low, high, colors = (column(scene, f"dendrogram/branches/{name}") for name in ("y", "to_y", "slot"))
    (cut,) = scene["dendrogram/cut/y"]
    assert adjusted_rand_score(slots, hierarchy.fcluster(tree, cut, "distance")) == 1 and len(set(slots)) == k
    assert sorted(colors[(low < cut) & (cut < high)]) == (sorted(set(slots)) if k > 1 else [])
    np.testing.assert_allclose(np.unique(high), np.unique(tree[-200:, 2]))


@each_method
def test_clusters_that_agree_with_k_means_have_its_colors(name):
    scene = Page(f"beside={name}&radius=0.15&start=2").scene
    np.testing.assert_array_equal(column(scene, "method/points/slot"), column(scene, "scatter/points/slot"))


@each_method
@pytest.mark.parametrize(
    "query",
    [
        *(f"set=drawn&points={points}" for points in ("1,1", "1,1,1,1,1,1", "0,0,1,1,2,2,9,9")),
        "set=lattice&k=20&radius=1e-150&neighbors=1",
        "set=households&scale=0&radius=1e150",
        "set=table&table=penguins&columns=3",
        "view=data&set=table&table=penguins&known=1",
    ],
)
def test_every_point_is_drawn_whatever_the_points(name, query):
    scene = Page(f"{query}&beside={name}").scene
    drawn = len(column(scene, "method/points/x")) + len(column(scene, "method/noise/x"))
    assert (scene["notices"], drawn, scene["method.sample"]) == ([], scene["setting.n"], "")


def test_a_large_table_is_sampled_and_the_page_says_so():
    points = np.random.default_rng(0).normal(size=(12_000, 2)) + 9 * (np.arange(12_000) // 4000)[:, None]
    scene = with_table(points, "beside=mixture")
    assert "5,000 of the 12,000 rows" in scene["method.sample"] and "Match to k-means: 1.00" in scene["method.text"]
    np.testing.assert_allclose(np.bincount(column(scene, "method/points/slot")), 5000 / 3, rtol=0.06)


def test_the_mixture_names_its_limit_on_columns():
    scene = with_table(np.random.default_rng(0).normal(size=(60, 31)), "beside=mixture")
    assert "up to 30 columns" in scene["method.text"] and scene["notices"] == []


def test_a_radius_lasts_as_long_as_its_units():
    page = Page("beside=density&radius=0.02")
    assert "radius=0.02" in page.send("change", "n=200&neighbors=3")["link"]
    assert "radius" not in page.send("change", "scale=1")["link"]
    assert "above 0" in page.send("change", "radius=nan")["notices"][0]["text"]
