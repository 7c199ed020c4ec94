"""Real tables with known classes, under the defaults of `kmeans-lab run`.

They are not ours to ship. Give a folder of CSV files that each have a column `class`, such as `held_out.R` writes:

    python -m benchmarks.known_k.labeled_tables FOLDER
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.preprocessing import scale

import kmeans_core as km
from benchmarks.harness import Row
from kmeans_lab.model import segments
from kmeans_presets.tables import read

RECOVERED = 0.75  # the adjusted Rand index from which k-means counts as finding a table's classes
LEVEL = 0.02  # a smaller difference in that index is a tie


def rows(folder: Path) -> Iterator[Row]:
    """Nothing if the folder has no tables."""
    suggested, plain, best, found = [], [], [], []
    for path in sorted(folder.glob("*.csv")):
        selection = segments.select(read(path.read_bytes()), None, segments.Wishes(known="class"))
        classes, _ = segments.classes_of(selection, "class")
        verdict = segments.judge(selection)
        runs = {k: segments.cluster(selection.points, k).run for k in range(2, verdict.k_max + 1)}
        scores = {k: km.adjusted_rand(classes, run.labels) for k, run in runs.items()}
        suggested.append(scores[verdict.suggested])
        plain.append(_by_silhouette(path))
        best.append(max(scores.values()))
        found.append(verdict.k > 1)
    if best:
        title, recovered = f"{len(best)} real tables", np.array(best) >= RECOVERED
        ours, theirs = 1 - float(np.mean(suggested)), 1 - float(np.mean(plain))
        yield Row(
            f"{title}: 1 − mean adjusted Rand index, suggested k", ours, "", "highest silhouette", theirs, times=1
        )
        leads = np.subtract(suggested, plain)
        yield Row(f"{title}: standard error of that difference", float(leads.std(ddof=1) / np.sqrt(len(leads))), "")
        yield Row(
            f"{title}: behind by over {LEVEL} (ahead in {(leads > LEVEL).sum()})", (leads < -LEVEL).sum(), "tables"
        )
        yield Row(f"{title}: the same, best k in hindsight", 1 - float(np.mean(best)), "")
        missed = int((recovered & ~np.array(found)).sum())
        yield Row(f"{title}: no groups found, of {recovered.sum()} that k-means recovers", missed, "missed", under=1)


def _by_silhouette(path: Path) -> float:
    """The adjusted Rand index of the usual recipe: standardize, and take the k from 2 to 8 with the best silhouette."""
    table = pd.read_csv(path).dropna()
    points = scale(table.drop(columns="class").select_dtypes("number"))
    fits = (KMeans(k, n_init=24, random_state=0).fit_predict(points) for k in range(2, 9))
    labels = max(fits, key=lambda each: silhouette_score(points, each, sample_size=5000, random_state=0))
    return float(adjusted_rand_score(table["class"], labels))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for row in rows(parser.parse_args().folder):
        print(*row.cells(), sep=" | ")
