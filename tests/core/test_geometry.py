import numpy as np
import pytest

import kmeans_core as km


def area(polygon):
    x, y = polygon.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize("seed", range(10))
def test_territories_tile_the_box_and_each_corner_is_nearest_its_own_center(seed):
    centers = np.random.default_rng(seed).uniform(size=(seed + 1, 2))
    polygons = km.territories(centers, (-1, 0), (2, 1))
    assert sum(map(area, polygons)) == pytest.approx(3)
    for index, polygon in enumerate(polygons):
        distances = ((polygon[:, None] - centers) ** 2).sum(axis=2)
        np.testing.assert_allclose(distances[:, index], distances.min(axis=1))


def test_the_later_of_two_centers_on_one_spot_has_no_territory():
    assert [area(part) for part in km.territories([[0, 0], [0, 0], [2, 0]], (0, 0), (2, 1))] == [1, 0, 1]


def test_standardize_divides_by_n_minus_one():
    np.testing.assert_allclose(km.standardize([[1], [2], [3]]).ravel(), [-1, 0, 1], atol=1e-15)


def test_standardize_tells_a_constant_column_from_a_tiny_one():
    scaled = km.standardize([[0.1, 1e-15, 1e-200], [0.1, 2e-15, 2e-200], [0.1, 9e-15, 9e-200]])
    assert scaled[:, 0].tolist() == [0, 0, 0]
    np.testing.assert_allclose(scaled[:, 1:].std(axis=0, ddof=1), 1)
    assert km.standardize([[3, 4]]).tolist() == [[0, 0]]
