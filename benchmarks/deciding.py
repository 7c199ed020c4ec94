"""From segments to a decision: stability beside R, the tabs and the report of a large table, and `apply`."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import kmeans_core as km
from benchmarks.harness import Row, side_by_side, timed, whole_process
from benchmarks.tables import OURS, write_table
from kmeans_lab.model import segments
from kmeans_presets import tables
from tests.model import Page

READ_ONLY = """
import gc, os, sys
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)
from kmeans_presets.tables import read
read(open(sys.argv[1], "rb").read())
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        yield from applying(Path(name))  # first, since a child's peak memory starts from this process's
        if shutil.which("Rscript"):
            yield from stability(Path(name))
        yield from sensitivity(Path(name))
        yield from tabs(Path(name))


def applying(folder: Path) -> Iterator[Row]:
    file, saved = write_table(folder, 1_000_000, 4, apart=6, seed=0), folder / "saved.json"
    selection = segments.select(tables.read("\n".join(file.read_text().split("\n", 5001)[:-1])))
    found = segments.Segmentation.of(selection, segments.cluster(selection.points, 5).as_found)
    saved.write_bytes(segments.write_saved(segments.to_saved(found)))
    ours, reading = side_by_side(
        lambda _: whole_process([sys.executable, "-c", OURS, "apply", str(saved), str(file)]),
        lambda _: whole_process([sys.executable, "-c", READ_ONLY, str(file)]),
        rounds=3,
    )
    yield Row("apply, 1,000,000 × 4", ours, peer="reading alone", theirs=reading)


def stability(folder: Path) -> Iterator[Row]:
    """100 resamples of 24 starts each, for both."""
    tall = tables.read(write_table(folder, 2000, 8, apart=2, seed=1).read_bytes())
    samples = {name: tables.load_sample(name) for name in ("iris", "faithful", "penguins")}
    for (name, table), k in zip((samples | {"overlapping groups": tall}).items(), (3, 4, 5, 5), strict=True):
        points = segments.select(table).points
        points.tofile(folder / "points")
        script, job = Path(__file__).with_name("peers") / "clusterboot.R", (*points.shape, k, 100, 24)
        theirs = json.loads(subprocess.check_output(["Rscript", script, folder / "points", *map(str, job)]))
        (ours,) = side_by_side(lambda seed, at=(points, theirs["labels"]): km.stability(*at, seed=seed), rounds=3)
        work = f"stability, {name}, {len(points):,} × {points.shape[1]}, k = {k}"
        yield Row(work, ours, peer="fpc", theirs=theirs["ms"], times=5)


def sensitivity(folder: Path) -> Iterator[Row]:
    """The whole process, with and without the option."""
    for kind, apart in ("groups", 6), ("no groups", 0):
        command = [sys.executable, "-c", OURS, "run", str(write_table(folder, 100_000, 8, apart, seed=3))]
        ours, plain = side_by_side(
            lambda _, command=command: whole_process([*command, "--sensitivity"]),
            lambda _, command=command: whole_process(command),
            rounds=3,
        )
        yield Row(f"run --sensitivity, 100,000 × 8, {kind}", ours, peer="without it", theirs=plain, under=3000)


def tabs(folder: Path) -> Iterator[Row]:
    """From the message to the finished scene, with nothing cached but the clustering."""
    lines = write_table(folder, 100_000, 8, apart=2, seed=8).read_text().splitlines()
    regions = np.random.default_rng(0).choice(["north", "south", "east", "west"], len(lines))
    named = (f"Customer {at},{regions[at]},{line}" for at, line in enumerate(lines[1:]))
    table = tables.read("\n".join([f"name,region,{lines[0]}", *named]))
    yield Row("prepare 100,000 × 8", timed(lambda: segments.select(table)))

    def opened() -> Page:
        page = Page("view=data")
        page.session.lab.hold(table)
        page.send("change", "k=5")
        return page

    page = opened()
    for query in ("detail=members", "find=customer 77", "member=778", "detail=profiles", "detail=trust"):
        yield Row(f"{query}, 100,000 × 8", timed(lambda query=query: page.send("change", query)), under=2000)
    page = opened()
    yield Row("report, 100,000 × 8", timed(lambda: page.send("export", "report")), under=5000)
    yield Row("workbook, 100,000 × 8", timed(lambda: page.send("export", "workbook")))
