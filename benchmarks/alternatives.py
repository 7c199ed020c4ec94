"""The mixture, DBSCAN and the linkages against scikit-learn's, on round groups that may overlap; and on the page."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from benchmarks.browsing.stopwatch import time_inputs, watched_page
from benchmarks.engine import draw
from benchmarks.harness import Row, side_by_side
from kmeans_core import alternatives
from kmeans_core.alternatives.gaussians import ROUNDS, SETTLED, STARTS
from kmeans_core.support.arrays import Floats
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.serving import Server

K = 5
SLIDERS = [
    ("none", "Number of clusters"),
    ("mixture", "Gaussians"),
    ("density", "Radius"),
    ("density", "Neighbors"),
    ("linkage", "Clusters at the cut"),
]
SLIDER = 33  # milliseconds
METHODS: dict[str, tuple[Callable[[Floats], object], Callable[[Floats], object]]] = {
    "mixture": (
        partial(alternatives.mixture, k=K),
        GaussianMixture(K, tol=SETTLED, max_iter=ROUNDS, n_init=1 + STARTS, random_state=0).fit,
    ),
    "DBSCAN": (partial(alternatives.dbscan, radius=0.5), DBSCAN(0.5).fit),
    **{
        f"{name} linkage": (
            partial(alternatives.linkage, k=K, method=name),
            AgglomerativeClustering(K, linkage=name).fit,
        )
        for name in alternatives.LINKAGES
    },
}


def rows() -> Iterator[Row]:
    points = np.random.default_rng(0).random((5000, 2))
    for name, (run, _) in METHODS.items():
        tracemalloc.start()
        run(points)
        yield Row(f"{name}, 5,000 × 2: peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB", under=300)
        tracemalloc.stop()
    yield from _on_the_page()
    with threadpool_limits(1):
        for n in (1000, 5000):
            sets = [draw("groups", n, 2, K, seed) for seed in range(5)]
            for name, programs in METHODS.items():
                ours, theirs = side_by_side(*(lambda at, run=run, sets=sets: run(sets[at]) for run in programs))
                yield Row(
                    f"{name}, {n:,} × 2", ours, peer="scikit-learn", theirs=theirs, under=SLIDER if n == 1000 else None
                )


def _on_the_page() -> Iterator[Row]:
    """No key press returns to a value that is cached. A new k also refits k-means and repaints all its charts."""
    with Server() as server, sync_playwright() as playwright:
        page = watched_page(launch_chromium(playwright))
        lab = Visitor(page).open(server.url)
        for sample, (beside, slider) in enumerate(SLIDERS, start=100):
            lab.go(f"set=uneven&n=1000&sample={sample}&k=1&beside={beside}").control("slider", slider).focus()
            page.wait_for_timeout(500)
            timing = time_inputs(page, server.process.pid, [partial(page.keyboard.press, "ArrowRight")] * 7)
            yield Row(f"slider to paint, 1,000 points, `beside={beside}`: {slider}", timing.milliseconds, under=100)
        for query in ("mixture", "density&radius=9", *(f"linkage&linkage={name}" for name in alternatives.LINKAGES)):
            lab.go(f"set=noise&n=5000&k=8&beside={query}")
        status = Path(f"/proc/{server.process.pid}/status").read_text(encoding="utf-8")
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1000
        yield Row("the server’s peak after every method at 5,000 points", peak, "MB", under=300)
