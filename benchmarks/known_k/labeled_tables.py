"""Real tables with known classes, under the defaults of `kmeans-lab run`.

They are not ours to ship. Give a folder of CSV files that each have a column `class`:

    python -m benchmarks.known_k.labeled_tables FOLDER
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import kmeans_core as km
from benchmarks.harness import Row
from kmeans_lab.model import segments
from kmeans_presets.tables import read

RECOVERED = 0.75  # the adjusted Rand index from which k-means counts as finding a table's classes


def rows(folder: Path) -> Iterator[Row]:
    """Nothing if the folder has no tables."""
    suggested, best, found = [], [], []
    for path in sorted(folder.glob("*.csv")):
        selection = segments.select(read(path.read_bytes()), None, segments.Wishes(known="class"))
        classes, _ = segments.classes_of(selection, "class")
        verdict = segments.judge(selection)
        runs = {k: segments.cluster(selection.points, k).run for k in range(2, verdict.k_max + 1)}
        scores = {k: km.adjusted_rand(classes, run.labels) for k, run in runs.items()}
        suggested.append(scores[verdict.suggested])
        best.append(max(scores.values()))
        found.append(verdict.k > 1)
    if best:
        title, recovered = f"{len(best)} real tables", np.array(best) >= RECOVERED
        yield Row(f"{title}: 1 − mean adjusted Rand index, suggested k", 1 - float(np.mean(suggested)), "", under=0.54)
        yield Row(f"{title}: the same, best k in hindsight", 1 - float(np.mean(best)), "")
        missed = int((recovered & ~np.array(found)).sum())
        yield Row(f"{title}: no groups found, of {recovered.sum()} that k-means recovers", missed, "missed", under=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for row in rows(parser.parse_args().folder):
        print(*row.cells(), sep=" | ")
