"""The engine against scikit-learn, faiss and R, through its public functions, on a fresh input in every round.

Every program has one thread, except in the rows that say "default threads".
"""

import statistics
import sys
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

import kmeans_core as km
from benchmarks.harness import Row, side_by_side, timed, whole_process
from benchmarks.peers import OTHERS, SCIKIT_LEARN, Job, Program, scikit_learn
from kmeans_core.starts import THREADS_FROM
from kmeans_core.support.arrays import Floats

GREEDY = "greedy-k-means++"
SHAPES = ("groups", "noise")


class Case(NamedTuple):
    n: int
    d: int
    k: int  # the number of true groups, and of centers unless it is a sweep
    starts: int
    rounds: int
    times: float  # the target against scikit-learn
    sweep: bool = False

    def job(self, shape: str, seeding: str, seed: int) -> Job:
        ks = range(1, 9) if self.sweep else range(self.k, self.k + 1)
        return Job(draw(shape, self.n, self.d, self.k, seed), ks, self.starts, seeding, seed)

    def __str__(self) -> str:
        work, k = ("sweep", "1…8") if self.sweep else ("fit", self.k)
        return f"`{work}`, {self.n:,} × {self.d}, k = {k}, {self.starts} starts"


CASES = (
    Case(90, 2, k=3, starts=24, rounds=5, times=15, sweep=True),
    Case(1000, 2, k=3, starts=24, rounds=3, times=2, sweep=True),
    Case(5000, 2, k=15, starts=24, rounds=3, times=2),
    Case(100_000, 2, k=8, starts=8, rounds=1, times=5),
    Case(1_000_000, 2, k=8, starts=2, rounds=1, times=5),
    Case(20_000, 8, k=8, starts=8, rounds=3, times=2),
    Case(15_000, 24, k=6, starts=24, rounds=3, times=2),
    Case(20_000, 32, k=10, starts=8, rounds=1, times=2),
)
OVERLAPPING = (Case(15_000, 24, k=6, starts=12, rounds=7, times=2), Case(30_000, 6, k=6, starts=12, rounds=7, times=2))
# How far from the origin a group's center may lie in each column, in units of the groups' spread.
APART = {"groups": 10, "close groups": 2, "overlapping groups": 1, "merged groups": 0.5}
MANY_ROWS = Case(700_000, 5, k=5, starts=24, rounds=3, times=2)


def draw(shape: str, n: int, d: int, k: int, seed: int) -> Floats:
    """Round groups at random places, which may overlap, or uniform noise."""
    rng = np.random.default_rng([seed, n, d])
    if shape == "noise":
        return rng.uniform(size=(n, d))
    return rng.uniform(-APART[shape], APART[shape], (k, d))[rng.integers(k, size=n)] + rng.normal(size=(n, d))


def rows() -> Iterator[Row]:
    yield _peak_memory()  # first, because a child process's peak begins at its parent's
    for program in (ours, *SCIKIT_LEARN.values(), *OTHERS.values()):  # loads their code and their thread pools
        program(CASES[0].job("noise", "random", seed=99))
    with threadpool_limits(1):
        for case in CASES:
            for shape in SHAPES:
                yield from _against_peers(case, shape, "random")
                yield from _against_peers(case, shape, GREEDY)
        yield from _overlapping()
        yield from _other_features()
        yield from _scaling()
    for case in CASES:
        mine, theirs = _medians(case, "groups", GREEDY, [ours, scikit_learn])
        yield Row(f"{case}, groups, {GREEDY}, default threads", mine, peer="scikit-learn Lloyd", theirs=theirs, times=2)
    for case in (case for case in (*CASES, MANY_ROWS) if case.n >= THREADS_FROM):
        one, two, theirs = _medians(
            case, "groups", GREEDY, [*(partial(_on_threads, count=n) for n in (1, 2)), scikit_learn]
        )
        work = f"{case}, groups, {GREEDY}, `threads=2` ({one:,.0f} ms on one)"
        yield Row(work, two, peer="scikit-learn Lloyd, default threads", theirs=theirs, times=2)


def ours(job: Job) -> float:
    options = {"starts": job.starts, "seeding": job.seeding, "seed": job.seed}
    if len(job.ks) > 1:
        return timed(lambda: km.sweep(job.points, job.ks[-1], **options).wcss)
    return timed(lambda: km.fit(job.points, job.ks[0], **options).best)


def _on_threads(job: Job, count: int) -> float:
    with threadpool_limits(1):
        return timed(lambda: km.fit(job.points, job.ks[0], job.starts, job.seeding, job.seed, threads=count).best)


def _medians(case: Case, shape: str, seeding: str, programs: list[Program]) -> list[float]:
    jobs = (case.job(shape, seeding, seed) for seed in range(case.rounds))
    rounds = [[program(job) for program in programs] for job in jobs]
    return [statistics.median(spent) for spent in zip(*rounds, strict=True)]


def _against_peers(case: Case, shape: str, seeding: str) -> Iterator[Row]:
    """One row against scikit-learn and one against the others. Each names all its peers, and rates the fastest."""
    # Peers that would take minutes are left out: on smaller inputs they are already the slowest.
    others = OTHERS if seeding == "random" and case.n * case.d <= 200_000 else {}
    lloyd_only = {"scikit-learn Lloyd": scikit_learn}
    main = SCIKIT_LEARN if case.n < 1_000_000 else lloyd_only
    peers = main | others
    mine, *theirs = _medians(case, shape, seeding, [ours, *peers.values()])
    spent = dict(zip(peers, theirs, strict=True))
    for group, times in ((main, case.times), (others, 2 if case.sweep else None)):
        if group:
            *slower, fastest = sorted(group, key=spent.__getitem__, reverse=True)
            names = "".join(f"{name} {spent[name]:,.0f} ms; " for name in slower) + fastest
            yield Row(f"{case}, {shape}, {seeding}", mine, peer=names, theirs=spent[fastest], times=times)


def _overlapping() -> Iterator[Row]:
    for case in OVERLAPPING:
        for shape in [name for name in APART if name not in SHAPES]:
            mine, *theirs = _medians(case, shape, "random", [ours, *SCIKIT_LEARN.values()])
            yield Row(f"{case}, {shape}, random", mine, peer="scikit-learn", theirs=min(theirs), times=case.times)


def _peak_memory() -> Row:
    points = "numpy.random.default_rng(0).random((1_000_000, 2))"
    code = f"import numpy, kmeans_core; kmeans_core.fit({points}, 8, max_iterations=30).runs"
    megabytes = whole_process([sys.executable, "-c", code]).megabytes
    return Row("`fit`, 1,000,000 × 2, k = 8, 24 starts of 30 iterations, whole process", megabytes, "MB", under=500)


def _other_features() -> Iterator[Row]:
    for n, d, k in ((90, 2, 3), (100_000, 8, 5)):
        yield from _features_at(n, d, k)


def _features_at(n: int, d: int, k: int) -> Iterator[Row]:
    sets = [draw("groups", n, d, k, seed) for seed in range(3)]
    runs = [km.fit(points, k, 1, "random").best for points in sets]
    works: dict[str, Callable[[int], object]] = {
        **{
            f"`fit`, 24 starts, {name}": lambda at, name=name: km.fit(sets[at], k, 24, name).best
            for name in km.SEEDINGS
        },
        "`steps`, all of one random start": lambda at: deque(km.steps(sets[at], runs[at].start), maxlen=0),
        "`refine` of one random start": lambda at: km.refine(sets[at], runs[at]),
    }
    for work, spent in zip(works, side_by_side(*works.values(), rounds=len(sets)), strict=True):
        yield Row(f"{work}, {n:,} × {d}, k = {k}, groups", spent)


def _scaling() -> Iterator[Row]:
    """Iterations are capped, because more points also need more of them."""
    for d in (2, 8):
        costs = []
        for n in (100_000, 1_000_000):
            points = draw("noise", n, d, 8, seed=1)
            tracemalloc.start()
            spent = timed(lambda points=points: km.fit(points, 8, starts=8, max_iterations=20).best)
            costs.append(np.array([spent, tracemalloc.get_traced_memory()[1]]))
            tracemalloc.stop()
        for measure, growth in zip(("time", "memory"), costs[1] / costs[0], strict=True):
            yield Row(f"`fit`, {measure} for ten times 100,000 × {d}, 20 iterations", growth, "×", under=13)
