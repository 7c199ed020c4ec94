"""What every benchmark shares: a result row, and fair ways to measure."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple


@dataclass(frozen=True)
class Row:
    """One measurement. Less is better for `ours` and `theirs`."""

    work: str
    ours: float
    unit: str = "ms"
    peer: str = ""
    theirs: float | None = None
    times: float | None = None  # the target: at least this many times better than the peer
    under: float | None = None  # or: at most this

    def cells(self) -> list[str]:
        ratio = None if self.theirs is None else self.theirs / self.ours
        target, met = "", True
        if self.times is not None and ratio is not None:
            target, met = f"{self.times:g}×", ratio >= self.times
        elif self.under is not None:
            target, met = f"≤ {self.under:,g} {self.unit}", self.ours <= self.under
        return [
            self.work,
            self._amount(self.ours),
            "" if self.theirs is None else f"{self.peer} {self._amount(self.theirs)}",
            "" if ratio is None else f"{ratio:.1f}×" if ratio >= 1.1 else f"{ratio:.2f}×",
            target if met else f"{target} **missed**",
        ]

    def _amount(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


def timed(work: Callable[[], object]) -> float:
    """The milliseconds that one call takes."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def side_by_side(*contenders: Callable[[int], object], rounds: int = 5) -> list[float]:
    """Each contender's median milliseconds. They take turns, and are given the round's number to pick a fresh input."""
    timings: list[list[float]] = [[] for _ in contenders]
    for number in range(rounds):
        for contender, spent in zip(contenders, timings, strict=True):
            spent.append(timed(partial(contender, number)))
    return [statistics.median(spent) for spent in timings]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float  # peak resident memory
    output: str


def whole_process(command: Sequence[str]) -> Cost:
    """Run a command to its end."""
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        spent = (time.perf_counter() - began) * 1000
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Cost(spent, usage.ru_maxrss / 1000, output.read())
