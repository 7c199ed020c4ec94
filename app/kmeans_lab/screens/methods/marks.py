"""What each method draws besides its points: ellipses, the reach of the core points, and a dendrogram."""

import numpy as np

from kmeans_core import alternatives
from kmeans_core.alternatives.gaussians import maximize
from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.compute.colors import UNLABELED
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.screens.plot.plane import marks

DEVIATIONS = (2, 1)  # the ellipses of each Gaussian
DISCS_PER_RADIUS = 3
MOST_MERGES = 200  # the last ones; a chart has no pixels for more


def ellipses(spots: Floats, probabilities: Floats, slots: Indices) -> Scene:
    """The outlines of each Gaussian, projected on the plot's axes."""
    _, means, covariances = maximize(spots, probabilities.T)
    variances, axes = np.linalg.eigh(covariances)
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    outlines = (axes * np.sqrt(variances.clip(0))[:, None]) @ [np.cos(angles), np.sin(angles)]
    xs, ys = np.concatenate([means[:, :, None] + size * outlines for size in DEVIATIONS]).swapaxes(0, 1)
    return {"xs": list(xs), "ys": list(ys), "slot": slots[: len(means)].tolist() * len(DEVIATIONS)}


def discs(spots: Floats, slots: Indices, radius: float) -> Scene:
    """A disc around each of these points, leaving out those that another disc nearly covers."""
    cells = np.rint(spots * (DISCS_PER_RADIUS / radius))
    kept = np.unique(cells[:, 0] + 1j * cells[:, 1], return_index=True)[1]
    return marks(spots[kept], slots[kept]) | {"across": np.full(len(kept), 2 * radius)}


def dendrogram(tree: alternatives.Hierarchy, slots: Indices) -> Scene:
    """Three lines for each merge, colored below the cut. `slots` are the points'."""
    n, first = len(slots), max(0, len(tree.merges) - MOST_MERGES)
    across, up = tree.positions, np.concatenate([np.zeros(n + first), tree.heights[first:]])
    colors = slots[across[:n].argsort()][across.astype(np.intp)]  # a node stands over its own points
    colors[2 * n - tree.k :] = UNLABELED
    (left, right), nodes = tree.merges[first:].T, np.arange(n + first, 2 * n - 1)
    top = 1.06 * up[-1] or 1.0
    return {
        "dendrogram/frame": {"low": [-0.5 - 0.01 * n, 0], "high": [1.01 * n - 0.5, top]},
        "dendrogram/branches": {
            "x": across[np.concatenate([left, right, left])],
            "y": up[np.concatenate([left, right, nodes])],
            "to_x": across[np.concatenate([left, right, right])],
            "to_y": np.tile(up[nodes], 3),
            "slot": colors[np.concatenate([left, right, nodes])].astype(np.int8),
        },
        "dendrogram/cut": {"y": [float(np.append(up, top)[2 * n - tree.k - 1 :][:2].mean())]},
    }
