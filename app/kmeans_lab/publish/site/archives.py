"""The files that the browser's Python needs, gathered in memory."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import kmeans_core
import kmeans_lab
import kmeans_presets
from kmeans_core.support.language import Language
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.publish.site.downloads import PYODIDE, WHEELS, fetch
from kmeans_lab.publish.site.languages import packed

Files: TypeAlias = dict[str, bytes]

_UNUSED = re.compile(
    r"/tests/|^numpy/(f2py|_core/include|_core/lib|random/lib|random/_examples)/|_tests\.|\.pyi$|RECORD$"
)
_OURS = re.compile(
    r"kmeans_(core|presets)/|kmeans_lab/(model/|screens/(?!.*/view/)|lessons/|__init__"
    r"|publish/(__init__|site/(__init__|worker|languages|lazy_files|trial_run)\.py))"
)


def runtime() -> Files:
    """Return the files of Pyodide's npm package."""
    return {Path(name).name: data for name, data in _untarred(fetch(*PYODIDE)).items()}


def packages(course: Course, languages: Iterable[Language] = ()) -> Files:
    """Return the Python packages that compute scenes, and the instructor's lessons. Bokeh is not needed for that."""
    files: Files = {}
    for wheel in WHEELS:
        files |= {name: data for name, data in unzipped(fetch(*wheel).read_bytes()).items() if not _UNUSED.search(name)}
    for package in (kmeans_core, kmeans_presets, kmeans_lab):
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and _OURS.match(name) and "__pycache__" not in name:
                files[name] = path.read_bytes()
    if course.folder:
        files |= {f"own_lessons/{path.as_posix()}": (course.folder / path).read_bytes() for path in course.own_files()}
    return files | packed(languages)


def _untarred(path: Path) -> Files:
    with tarfile.open(path) as package:
        return {entry.name: file.read() for entry in package if (file := package.extractfile(entry))}


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """Return an uncompressed zip. The browser unpacks the gzip around it much faster than Pyodide could unzip it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in files.items():
            opened.writestr(zipfile.ZipInfo(name), data)  # with no date, so that a rebuild changes nothing
    return archive.getvalue()
