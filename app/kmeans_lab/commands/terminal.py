"""What `run` and `apply` print: progress, wrapped notes and columns of numbers."""

import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kmeans_core.support.language import localized
from kmeans_core.support.progress import Progress
from kmeans_lab.outputs import for_messages

PATIENCE = 2.0  # seconds before progress is shown


@contextmanager
def showing_progress(stage: str, began: float) -> Iterator[Progress]:
    """Yield a callback that shows a bar on a terminal, and a line for each quarter in a log."""
    if sys.stderr.isatty():
        from tqdm import tqdm  # slow to import

        delay = max(0, began + PATIENCE - time.monotonic())
        with tqdm(desc=stage, total=1, bar_format="{l_bar}{bar:30}|", delay=delay, miniters=0, leave=False) as bar:

            def move(share: float) -> None:
                bar.update(share - bar.n)

            yield move
        return
    shown = -1

    def log(share: float) -> None:
        nonlocal shown
        if int(4 * share) > shown and time.monotonic() - began > PATIENCE:
            shown = int(4 * share)
            print(f"{stage}:", localized(f"{share:.0%}"), file=sys.stderr, flush=True)

    yield log


def say(lines: Iterable[str], outputs: Iterable[Path | None]) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), file=for_messages(outputs))


def aligned(grid: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield the rows, with the first column aligned left and the others aligned right."""
    first, *widths = (max(map(_width, cells)) for cells in zip(*grid, strict=True))
    for name, *cells in grid:
        padded = (" " * (width + 3 - _width(cell)) + cell for cell, width in zip(cells, widths, strict=True))
        yield name + " " * (first - _width(name)) + "".join(padded)


def _width(text: str) -> int:
    """Return the places that the text takes in a terminal, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def wrapped(text: str, lead: str) -> str:
    return textwrap.fill(text, 100, initial_indent=lead, subsequent_indent=" " * len(lead))
