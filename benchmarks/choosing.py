"""Choosing k: how fast its parts are, and how often the verdict is right."""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import silhouette_samples

import kmeans_core as km
import kmeans_presets
from benchmarks.harness import Row, side_by_side, whole_process
from benchmarks.known_k import labeled_tables
from benchmarks.known_k.clouds import clouds
from benchmarks.known_k.other_suite import other_suite
from benchmarks.known_k.scoring import VERDICT, mistakes
from benchmarks.known_k.suite import Case, suite
from kmeans_core.support.arrays import Floats

REPORT_SEED = 2027  # the verdict was designed on seed 1
TABLES = Path(__file__).parents[2] / "shared" / "labeled-tables"  # skipped if it is not there
REFERENCES, STARTS = 100, 24
CLUS_GAP = """
x <- as.matrix(read.table(commandArgs(TRUE)[1]))
lloyd <- function(x, k) suppressWarnings(kmeans(x, k, iter.max = 1000, nstart = {starts}, algorithm = "Lloyd"))
cat(1000 * system.time(cluster::clusGap(x, lloyd, 8, B = {references}, d.power = 2, verbose = FALSE))[["elapsed"]])
"""
IN_FRESH_PROCESS = """
import numpy as np, kmeans_core as km
groups = np.arange({n}) % 5
points = np.random.default_rng(0).normal(size=({n}, 8)) + 6 * np.eye(8)[groups]
km.{call}
"""


def rows() -> Iterator[Row]:
    # First, because a child's peak memory starts at its parent's.
    for n, call, limit in (20_000, "silhouette(points, groups)", 300), (100_000, "choose_k(points)", 500):
        cost = whole_process([sys.executable, "-c", IN_FRESH_PROCESS.format(n=n, call=call)])
        yield Row(f"{call.partition('(')[0]}, {n:,} × 8, whole process", cost.megabytes, "MB", under=limit)
    for n, d in (1000, 2), (20_000, 2), (20_000, 32):
        yield _silhouette(n, d)
    yield _choose_k("90 × 2", kmeans_presets.load("blobs").points, under=300)
    yield _choose_k("100,000 × 8, five groups", _groups(100_000, 8, k=5), under=5000)
    yield _choose_k("100,000 × 8, no groups", _groups(100_000, 8, k=1), under=5000)
    yield _choose_k("1,000,000 × 8", _groups(1_000_000, 8, k=5))
    yield _choose_k("2,000 × 100", _groups(2000, 100, k=5))
    yield _choose_k("200 × 20,000", _groups(200, 20_000, k=3))
    if shutil.which("Rscript"):
        yield from map(_gap, (90, 200, 1000))
    yield from _accuracy("main suite", list(suite(REPORT_SEED)))
    yield from _accuracy("second suite", list(other_suite(REPORT_SEED)))
    invented = [km.choose_k(case.points).k > 1 for case in clouds(REPORT_SEED)]
    yield Row(f"groups invented in {len(invented)} single clouds", 100 * float(np.mean(invented)), "%", under=5)
    yield from labeled_tables.rows(TABLES)


def _groups(n: int, d: int, k: int, seed: int = 0) -> Floats:
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, d)) + 5 * rng.normal(size=(k, d))[np.arange(n) % k]


def _silhouette(n: int, d: int) -> Row:
    rounds, labels = 15 if n <= 1000 else 3, np.arange(n) % 5
    inputs = [_groups(n, d, 5, seed) for seed in range(rounds)]
    ours, theirs = side_by_side(
        lambda i: km.silhouette(inputs[i], labels), lambda i: silhouette_samples(inputs[i], labels), rounds=rounds
    )
    return Row(f"silhouette, {n:,} × {d}", ours, peer="scikit-learn", theirs=theirs, times=2)


def _choose_k(size: str, points: Floats, under: float | None = None) -> Row:
    began = time.process_time()
    km.choose_k(points)
    return Row(f"choose_k, {size}, CPU", (time.process_time() - began) * 1000, under=under)


def _gap(n: int) -> Row:
    points = _groups(n, 2, k=3)
    (ours,) = side_by_side(lambda _: km.gap_statistic(points, references=REFERENCES, starts=STARTS), rounds=1)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "points.txt"), points)
        script = CLUS_GAP.format(starts=STARTS, references=REFERENCES)
        theirs = float(whole_process(["Rscript", "-e", script, str(path)]).output)
    return Row(f"gap, {n:,} × 2, B = {REFERENCES}, {STARTS} starts", ours, peer="clusGap", theirs=theirs, times=3)


def _accuracy(title: str, cases: list[Case]) -> Iterator[Row]:
    wrong = mistakes(cases)
    ours, ungrouped = wrong.pop(VERDICT), sum(case.k == 1 for case in cases)
    best = min(map(len, wrong.values()))
    yield Row(f"{title}, {len(cases)} sets: verdict", 100 * len(ours) / len(cases), "% wrong", under=8)
    yield Row(f"{title}: verdict, against half the best rule", len(ours), "wrong", under=best / 2)
    invented = sum(case.k == 1 for case in ours)
    yield Row(f"{title}: groups invented in {ungrouped} sets without", 100 * invented / ungrouped, "%", under=5)
    for name, missed in wrong.items():
        yield Row(f"{title}: {name} ({sum(case.k == 1 for case in missed)} invented)", len(missed), "wrong")
