import numpy as np
import pytest

import kmeans_core as km

ENTRANCES = [
    lambda points: km.fit(points, 1),
    lambda points: km.sweep(points, 1),
    lambda points: km.lloyd(points, [[0, 0]]),
    lambda points: km.steps(points, [[0, 0]]),
    km.standardize,
]


@pytest.mark.parametrize("enter", ENTRANCES)
@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[1, 2], [3, np.nan]], "NaN.*row 1, column 1"),
        ([[1, None]], "NaN"),
        ([[1, np.inf]], "infinite"),
        ([[1, 1e200]], "too large"),
        ([], "empty"),
        (np.empty((3, 0)), "empty"),
        ([[1, 2], [3]], "ragged"),
        ([["a", "b"]], "must be numbers"),
        ([[1j, 2]], "complex"),
        (np.ma.masked_equal([[1, 2]], 2), "missing"),
        (np.zeros((2, 2, 2)), "shape"),
    ],
)
def test_bad_points_name_their_cause(enter, points, cause):
    with pytest.raises(ValueError, match=cause):
        enter(points)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 3}, "2 distinct points"),
        ({"k": 10**12}, "2 distinct points"),
        ({"k": 0}, "k must be"),
        ({"k": 1.5}, "k must be"),
        ({"k": 2, "starts": 0}, "starts must be"),
        ({"k": 2, "seed": -1}, "seed must be"),
        ({"k": 2, "seeding": "best"}, "unknown seeding"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        km.fit([[1, 1]] * 3 + [[4, 4]] * 2, **arguments)


def test_centers_must_match_the_points():
    with pytest.raises(ValueError, match="3 columns but points have 2"):
        km.lloyd([[0, 0], [1, 1]], [[0, 0, 0]])


def test_negative_zero_is_not_another_point():
    with pytest.raises(ValueError, match="1 distinct point"):
        km.fit([[0.0], [-0.0]], 2)
