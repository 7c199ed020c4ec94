import numpy as np
import pytest
from sklearn.datasets import load_iris

import kmeans_core as km
from benchmarks.known_k.clouds import clouds
from benchmarks.known_k.suite import suite
from kmeans_core.choosing import wording
from kmeans_core.choosing.conclusion import conclude
from kmeans_core.choosing.grouping import Grouping, find_groups
from kmeans_core.choosing.suggestion import Basis, Suggestion
from kmeans_core.sampling import covering_sample
from kmeans_presets import CATALOG, load

BLOBS = load("blobs").points
SHAPES = ["ring", "two_rings", "moons", "stretched"]


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def groups(centers, size):
    centers = np.repeat(centers, size, axis=0)
    return centers + noise(*centers.shape)


def evidence(points):
    return find_groups(points, 8, 0, None)


@pytest.mark.parametrize("name", [name for name in CATALOG if name not in SHAPES])
def test_it_counts_the_round_built_in_sets(name):
    preset, points = CATALOG[name], load(name).points
    choice = km.choose_k(km.standardize(points) if preset.unlike_units else points)
    assert (choice.k, choice.other_shape, choice.at_edge, choice.sample_size) == (preset.true_k, False, False, None)
    assert choice.suggested == preset.true_k if preset.true_k > 1 else choice.suggested >= 2
    assert ("natural groups" if preset.true_k > 1 else "convenient slices") in choice.caveat
    assert choice.headline == ("No evidence of groups" if preset.true_k == 1 else f"{preset.true_k} groups")


@pytest.mark.parametrize("name", SHAPES)
def test_it_sees_structure_that_is_not_round(name):
    choice = km.choose_k(load(name).points)
    assert (choice.k, choice.other_shape, choice.headline) == (1, True, "Structure, but not round groups")


def test_a_ring_too_sparse_to_see_gets_a_qualified_answer():
    assert km.choose_k(load("ring", 30).points).headline == "No evidence of round groups in so few points"


@pytest.mark.parametrize("name", ["blobs", "uneven", "lattice", "noise", "ring", "moons", "stretched"])
@pytest.mark.parametrize(("n", "sample"), [(60, 2), (100, 1), (400, 3)])
def test_other_sizes_and_samples(name, n, sample):
    found = evidence(load(name, n, sample).points)
    assert (found.count, found.other_shape) == ((1, True) if name in SHAPES else (CATALOG[name].true_k, False))


def test_a_slice_of_the_suite():
    cases = list(suite(seed=7, repeats=1))
    wrong = [case for case in cases if evidence(case.points).count != case.k]
    assert len(wrong) <= 0.08 * len(cases)
    assert not [case for case in wrong if case.k == 1]


@pytest.mark.parametrize(
    ("points", "k"),
    [
        pytest.param(noise(300), 1, id="one column"),
        pytest.param(np.outer(groups([0, 7, 14], 60), [1, 2, 3]), 3, id="on a line"),
        pytest.param(np.column_stack([BLOBS, np.full(90, 0.1)]), 3, id="constant column"),
        pytest.param(BLOBS + 1.7e9, 3, id="offset"),
        pytest.param(BLOBS * 1e-200, 3, id="tiny"),
        pytest.param(groups(1e9 * np.eye(3), 30), 3, id="far apart"),
        pytest.param(BLOBS.repeat(5, axis=0), 3, id="repeated rows"),
        pytest.param(load("noise", 60).points.repeat(6, axis=0), 1, id="repeated noise"),
        pytest.param([[1, 1]] * 30 + [[4, 4]] * 20, 2, id="two spots"),
        pytest.param(np.random.default_rng(0).integers(1, 6, (300, 2)), 1, id="ratings"),
        pytest.param((0.7 * groups([[2.4] * 4, [6.1] * 4], 100)).round().clip(1, 5), 2, id="two camps of ratings"),
        pytest.param(noise(200, 8) > 0, 1, id="yes or no"),
        pytest.param(groups(14 * np.eye(100)[:3], 15), 3, id="wide"),
        pytest.param(noise(30, 100), 1, id="wide noise"),
        pytest.param(load("income_age").points, 2, id="one column dwarfs the other"),
    ],
)
def test_awkward_points(points, k):
    choice = km.choose_k(points)
    assert (choice.k, choice.other_shape) == (k, False)


@pytest.mark.parametrize(("points", "k_max"), [([5], 1), ([5] * 20, 1), ([1, 2], 2), ([1, 2, 9], 3), ([1, 1, 4, 4], 2)])
def test_tiny_inputs_get_short_curves_and_no_claim(points, k_max):
    choice = km.choose_k(points)
    assert (choice.k, choice.k_max, choice.at_edge) == (1, k_max, False)
    assert choice.headline == ("No groups" if k_max == 1 else "Too few points to tell")
    assert [len(rule.curve) for rule in choice.rules.values()] == [k_max] * 4
    assert all(np.isnan(choice.rules[key].curve[-1]) for key in ("gap", "bic"))


def test_a_small_group_in_a_large_table_is_found_and_the_samples_are_named():
    points = groups([[0, 0], [8, 0], [-15, -15]], [50_000, 50_000, 40])
    choice = km.choose_k(points)
    assert choice.k == 3
    assert 1900 < choice.sample_size < 2500
    assert [rule.sample_size for rule in choice.rules.values()] == [2000, 2000, 500, 2000]
    assert choice.rules["elbow"].curve[0] == pytest.approx(points.var(axis=0).sum() * len(points), rel=0.1)


@pytest.mark.parametrize(("k_max", "headline"), [(1, "More than 1 group"), (2, "More than 2 groups"), (3, "3 groups")])
def test_it_says_when_the_answer_is_at_the_edge(k_max, headline):
    choice = km.choose_k(BLOBS, k_max)
    assert (choice.k, choice.at_edge, choice.headline) == (k_max, True, headline)
    assert "edge of the range" in choice.reason


def test_many_groups_are_not_taken_for_a_few():
    assert evidence(groups(8 * np.indices((5, 5)).reshape(2, -1).T, 30)).count == 25


def test_more_groups_than_can_be_counted_are_still_groups():
    assert evidence(groups(10 * np.indices((10, 10)).reshape(2, -1).T, 20)).count > 40


def test_a_doubtful_valley_is_named():
    choice = km.choose_k(km.standardize(load("households", 90, 5).points))
    assert (choice.k, choice.also, choice.headline) == (2, 3, "Probably 2, though 3 also fits")


def test_progress_rises_in_small_steps_and_can_cancel():
    shares = []
    km.choose_k(BLOBS, progress=shares.append)
    assert shares[-1] == 1
    assert 0 <= np.diff([0, *shares]).min() <= np.diff([0, *shares]).max() < 0.1
    with pytest.raises(ZeroDivisionError):
        km.choose_k(BLOBS, progress=lambda share: 1 / 0)


@pytest.mark.parametrize(
    ("arguments", "cause"), [(([1, np.nan],), "missing"), ((BLOBS, 0), "k_max"), ((BLOBS, 8, -1), "seed")]
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        km.choose_k(*arguments)


@pytest.mark.parametrize(
    ("points", "least", "most"), [(BLOBS, 3, 3), (noise(90, 2), 2, 8), ([1, 2], 2, 2), ([5], 1, 1)]
)
def test_the_suggestion_divides_whatever_can_be_divided(points, least, most):
    assert least <= km.choose_k(points).suggested <= most


def test_a_tight_group_is_told_from_a_wide_and_skewed_one():
    rng = np.random.default_rng(0)
    tight, wide = rng.exponential(0.6, (400, 9)), 3 + rng.gamma(3, 0.8, (220, 9)) + 0.7 * rng.normal(size=(220, 1))
    choice = km.choose_k(km.standardize(np.vstack([tight, wide])))
    assert (choice.k, choice.suggested, choice.other_shape) == (2, 2, False)


@pytest.mark.parametrize("seed", range(3))
def test_two_slabs_with_a_narrow_gap_are_groups(seed):
    slab = np.random.default_rng(seed).random((1000, 2)) * [1, 2] + [0.1, 0]
    choice = km.choose_k(km.standardize(slab * np.repeat([[1, 1], [-1, 1]], 500, axis=0)) * [1.2, 1])
    assert (choice.k, choice.other_shape) == (2, False)


def test_overlapping_species_are_suggested_but_not_called_natural():
    choice = km.choose_k(km.standardize(load_iris().data))
    assert (choice.k, choice.also, choice.suggested) == (2, 3, 3)
    assert choice.caveat.startswith("Partly natural: 2 groups")


@pytest.mark.slow
def test_skewed_and_correlated_clouds_are_seldom_divided():
    found = [evidence(case.points).count > 1 for case in clouds(seed=7, repeats=1) if len(case.points) < 1000]
    assert np.mean(found) <= 0.05


@pytest.mark.parametrize("seed", range(4))
def test_the_sample_of_a_large_table_raises_no_bumps_on_the_fringes(seed):
    points = groups(30 * np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), 50_000)
    assert evidence(covering_sample(points, 2000, seed)).count == 4


def test_one_value_that_drowns_the_others_is_no_obstacle():
    choice = km.choose_k([1, 2, 3, 4, 5, 6, 7, 8, 9, 1e20])
    assert (choice.k, choice.suggested, choice.k_max) == (1, 2, 8)
    assert km.choose_k(np.vstack([BLOBS, [1e20, 0]])).k == 3


def test_a_wide_table_keeps_its_wcss():
    points = groups(30 * np.eye(300)[:3], 6)
    assert km.choose_k(points).rules["elbow"].curve[:3] == pytest.approx(km.sweep(points, 3).wcss)


@pytest.mark.parametrize("seed", range(25))
def test_any_small_table_gets_a_suggestion_that_agrees_with_a_clear_verdict(seed):
    rng = np.random.default_rng(seed)
    n, d, k_max = rng.integers(2, 70), rng.integers(1, 5), rng.integers(2, 6)
    points = (rng.normal(size=(n, d)) * rng.choice([0.2, 1, 30]) + 9 * rng.integers(3, size=(n, 1))).round()
    choice = km.choose_k(points, k_max)
    assert min(2, choice.k_max) <= choice.suggested <= choice.k_max
    assert choice.k == 1 or choice.also or choice.at_edge or choice.suggested == choice.k


@pytest.mark.parametrize(
    ("found", "suggested", "outcome", "naturalness", "remarks"),
    [
        (Grouping(1), 1, "one_point", "no_groups", ()),
        (Grouping(1, strands=True), 2, "strands", "no_groups", ()),
        (Grouping(3), 3, "groups", "natural", ()),
        (Grouping(3, also=2), 3, "probably_groups", "probably_natural", ("maybe_fewer",)),
        (Grouping(3, also=2), 4, "probably_groups", "probably_split", ("maybe_fewer",)),
        (Grouping(3, also=4, strays=0.02), 4, "probably_groups", "split", ("maybe_more", "outliers")),
        (Grouping(8, k_means_agrees=False), 2, "groups", "other_borders", ("end_of_range", "other_borders")),
        (Grouping(12, also=11), 8, "more_groups_than_tried", "merged", ("past_range",)),
    ],
)
def test_a_conclusion_is_codes_from_which_the_sentences_follow(found, suggested, outcome, naturalness, remarks):
    conclusion = conclude(found, Suggestion(suggested, Basis.GROUPS, ()), np.ones(8), k_max=8, examined=90)
    assert (conclusion.outcome, conclusion.naturalness, conclusion.remarks) == (outcome, naturalness, remarks)
    assert wording.caveat(conclusion).endswith(".") and not wording.headline(conclusion).endswith(".")
    assert wording.reason(conclusion).count(". ") >= len(remarks)


@pytest.mark.parametrize("basis", [Basis.GROUPS, Basis.BEND])
def test_a_level_silhouette_is_not_said_to_oppose_the_suggested_k(basis):
    said = wording.why(conclude(Grouping(3), Suggestion(3, basis, (2, 3)), np.ones(8), k_max=8, examined=90))
    assert "cannot tell k = 2, 3 apart." in said and "overrules" not in said and "favors" not in said
