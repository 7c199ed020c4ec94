"""Divides Python's files between the archives that it starts with and those that are downloaded later.

No library is named here. The build runs the lab once, and whatever that run did not open comes later.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from kmeans_lab.publish.site.archives import Files
from kmeans_lab.publish.site.lazy_files import INDEX

# Pictures and languages. A visitor needs few of them, so each has its own archive, fetched only if opened.
_ONE_BY_ONE = re.compile(r"\.(png|pickle)$")
_OURS = ("kmeans_", "own_lessons/")
_PYODIDES = ("pyodide", "_pyodide")  # in a browser it imports more of these than in Node.js
SMALL_BYTES = 200_000  # smaller packages share an archive, to save round trips


@dataclass(frozen=True)
class Split:
    at_start: dict[str, Files]  # each of the three has archives by name
    when_idle: dict[str, Files]
    when_needed: dict[str, Files]


def split(library: Files, packages: Files, opened: Collection[str] | None) -> Split:
    """Return the archives for the standard library and the packages.

    `opened` names the files that the trial run opened, or is None if there was no such run.
    """
    # A package of the standard library stays whole, since Python cannot join a zip's half of it with a folder's.
    needed = {*_PYODIDES, *(_package(name) for name in library if opened is None or name in opened)}
    first_library = {name: data for name, data in library.items() if _package(name) in needed}
    first, later, single = {}, {name: data for name, data in library.items() if name not in first_library}, {}
    for name, data in packages.items():
        if _ONE_BY_ONE.search(name) and name not in (opened or ()):
            single[name.replace("/", "-")] = {name: data}
        elif opened is None or name in opened or name.startswith(_OURS):
            first[name] = data
        else:
            later[name] = data
    grouped = _grouped(later)
    first[INDEX] = json.dumps({archive: list(files) for archive, files in (grouped | single).items()}).encode()
    numpy = {name: first.pop(name) for name in list(first) if _package(name) == "numpy"}  # imported sooner
    return Split({"python_stdlib.zip": first_library, "numpy.zip": numpy, "packages.zip": first}, grouped, single)


def _package(name: str) -> str:
    return re.split(r"[/.]", name)[0]


def _grouped(files: Files) -> dict[str, Files]:
    """Return an archive for each large package, one for the small ones that the lab imports, and one more."""
    packages: dict[str, Files] = defaultdict(dict)
    for name, data in files.items():
        packages[_package(name)][name] = data
    archives: dict[str, Files] = defaultdict(dict)
    for package, members in packages.items():
        shared = "common" if any(name.endswith(".pyc") for name in members) else "rare"
        archives[f"later-{package if sum(map(len, members.values())) > SMALL_BYTES else shared}.zip"] |= members
    return dict(archives)
