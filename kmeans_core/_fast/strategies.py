"""The ways to take Lloyd's two steps, by name, and which is quickest when. All give the same run, to the last bit."""

from kmeans_core._fast.batch import Batch, Search
from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.hamerly import Hamerly
from kmeans_core._fast.nearest import nearest, nearest_in_own_set
from kmeans_core._fast.tiles import Tiles
from kmeans_core.iteration import Plain, Strategy
from kmeans_core.support.arrays import Floats, Indices

STRATEGIES = ("auto", "plain", "matrix", "hamerly", "tiles")

PLAIN_UP_TO = 2000  # points × centers × columns of a single start
PLAIN_STEPS_UP_TO = 20_000  # for a run that is watched; it then takes about a millisecond more
TILES_FROM = 20_000  # points
HAMERLY_FROM = 60_000  # points × centers, and five times that in all; for fewer, keeping track costs more than it saves


def as_strategy(name: object, cloud: Cloud) -> str:
    if not isinstance(name, str) or name not in STRATEGIES:
        raise ValueError(f"unknown strategy {name!r}: choose from {', '.join(STRATEGIES)}")
    if name == "tiles" and cloud.d != 2:
        raise ValueError(f"the tiles strategy needs points with 2 columns, not {cloud.d}")
    if name == "plain" and cloud.weights is not None:
        raise ValueError("the plain strategy takes no weights")
    return name


def make_strategy(name: str, cloud: Cloud, centers: Floats, ks: Indices, stepping: bool = False) -> Strategy:
    """Return the strategy of that name. It uses its shortcut at once, or under "auto" only when that saves time.

    From the first iteration, tiles or bounds are up to 30% slower on runs that end soon.
    """
    starts, k, _ = centers.shape
    eager, name = name != "auto", _suitable(cloud, starts, k, stepping) if name == "auto" else name
    if name == "plain":
        return Plain(cloud.points, cloud.sums.pieces(), k)
    if name == "tiles":
        return Batch(cloud, k, ks, Tiles(cloud, centers, eager).nearest)
    if name == "hamerly":
        return Batch(cloud, k, ks, Hamerly(cloud, centers, eager).nearest)
    return Batch(cloud, k, ks, _by_matrix(cloud, ks))


def _suitable(cloud: Cloud, starts: int, k: int, stepping: bool) -> str:
    if cloud.sets > 1:
        return "matrix"
    small = cloud.n * k * cloud.d <= (PLAIN_STEPS_UP_TO if stepping else PLAIN_UP_TO)
    if small and starts == 1 and cloud.weights is None:
        return "plain"
    if cloud.d == 2 and cloud.n >= TILES_FROM:
        return "tiles"
    return "hamerly" if cloud.n * k * min(starts / 5, 1) >= HAMERLY_FROM else "matrix"


def _by_matrix(cloud: Cloud, ks: Indices) -> Search:
    if cloud.sets > 1:
        set_indices = cloud.set_indices(len(ks))
        return lambda starts, centers: nearest_in_own_set(cloud, centers, set_indices[starts])
    return lambda starts, centers: nearest(cloud, centers, ks[starts])
