"""Runs in Pyodide: files that are downloaded when Python first opens them. splitting.py decides which these are.

Each begins as an empty file, so imports and folder listings find it. An audit hook fills it just before it is opened.
"""

import importlib
import io
import json
import sys
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path("/lab")
INDEX = "lazy_files.json"  # the paths in each archive, by its name


def on_open(listener: Callable[[str], None]) -> None:
    """Call `listener` with the path of each file that Python is about to open, including extension modules."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            listener(str(arguments[0]))
        elif event == "import" and arguments[1]:
            listener(arguments[1])

    sys.addaudithook(hook)


def install(download: Callable[[str], Any], root: Path = ROOT) -> None:
    """Create the empty files. `download` returns an archive's bytes by its name, or None if the network fails."""
    index: dict[str, list[str]] = json.loads((root / INDEX).read_bytes())
    waiting = {f"{root}/{name}": archive for archive, names in index.items() for name in names}
    for folder in {path.rpartition("/")[0] for path in waiting}:
        Path(folder).mkdir(parents=True, exist_ok=True)
    for path in waiting:
        io.FileIO(path, "w").close()
    importlib.invalidate_caches()

    def fill(path: str) -> None:
        if archive := waiting.get(path):
            if not (packed := download(archive)):
                raise ConnectionError(f"{archive} could not be downloaded")
            opened = zipfile.ZipFile(io.BytesIO(zlib.decompress(bytes(packed), wbits=31)))
            for name in index[archive]:
                del waiting[f"{root}/{name}"]
            opened.extractall(root)

    on_open(fill)
