"""What `run` and `apply` print: progress, wrapped notes and columns of numbers."""

import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kmeans_core.support.progress import Progress
from kmeans_lab.outputs import for_messages

PATIENCE = 2.0  # seconds before progress is shown


@contextmanager
def showing_progress(stage: str, began: float) -> Iterator[Progress]:
    """One line that updates on a terminal, and a line for each quarter in a log."""
    live, shown = sys.stderr.isatty(), -1

    def show(share: float) -> None:
        nonlocal shown
        step = int(share * (100 if live else 4))
        if step > shown and time.monotonic() - began > PATIENCE:
            shown = step
            print(f"{stage}: {share:.0%}", end="\r" if live else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if live and shown >= 0:
            print(" " * len(f"{stage}: 100%"), end="\r", file=sys.stderr, flush=True)


def say(lines: Iterable[str], outputs: Iterable[Path | None]) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), file=for_messages(outputs))


def aligned(grid: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    first, *widths = (max(map(len, cells)) for cells in zip(*grid, strict=True))
    for name, *cells in grid:
        yield name.ljust(first) + "".join(cell.rjust(width + 3) for cell, width in zip(cells, widths, strict=True))


def wrapped(text: str, lead: str) -> str:
    return textwrap.fill(text, 100, initial_indent=lead, subsequent_indent=" " * len(lead))
