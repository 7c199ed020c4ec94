import json
import shutil
import subprocess
from pathlib import Path

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.publish.site import archives
from tests.publish import tour

RUN = """import { readFileSync } from "node:fs"
import { loadPyodide } from "./pyodide.mjs"
const python = await loadPyodide()
python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip")
console.log(python.pyimport("tour").tour())"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_sites_python_words_everything_as_ours_does(tmp_path):
    packages = archives.packages(BUILT_IN) | {"tour.py": Path(tour.__file__).read_bytes()}
    files = archives.runtime() | {"packages.zip": archives.zipped(packages), "run.mjs": RUN.encode()}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    theirs = subprocess.run(["node", "run.mjs"], cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout
    stops = [*tour.QUERIES, "the files"]
    for query, there, here in zip(stops, json.loads(theirs), json.loads(tour.tour()), strict=True):
        assert there == here and not here["notices"], query
