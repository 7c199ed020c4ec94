"""A walk through the lab that runs alike in CPython and in Pyodide, where integers have 32 bits."""

import base64
import json
import re

import numpy as np

from kmeans_lab.model import segments
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens import new_session
from kmeans_presets.tables import ReadOptions, load_sample, read

QUERIES = [
    *(f"set={name}&view=choose" for name in ("blobs", "lattice", "ring", "noise", "moons")),
    *(f"set=uneven&k=6&start=9&seeding={name}&step=3" for name in ("k-means++", "greedy-k-means++", "farthest")),
    "start=17&fix=1&beside=truth&panel=answers",
    "set=households&beside=scaling&panel=restarts",
    "set=table&table=penguins&view=data",
    "set=table&table=own&view=data&k=3&kmax=3",
    *(f"set=moons&n=300&k=2&beside={name}" for name in ("mixture", "density", "linkage")),
    "lesson=wcss&page=2",
    "lesson=practice&page=4&variant=987654",
    "view=lessons",
    "lesson=summary",
]


def tour():
    """The text on the page at each stop, as JSON."""
    scene, stops = {}, []
    lab = Lab()
    rows = np.arange(20_000.0)
    lab.hold(
        "x,y\n"
        + "".join(f"{x:.3f},{y:.3f}\n" for x, y in zip(rows % 3 * 9 + np.sin(rows), np.cos(7 * rows), strict=True))
    )
    session = new_session(lambda changes: scene.update(json.loads(changes)), lab)
    for query in QUERIES:
        session.post([{"action": "open", "value": query}])
        session.work()
        stops.append({key: value for key, value in scene.items() if isinstance(value, str) or key == "notices"})
    return json.dumps([*stops, handed_over(session, scene)])


def handed_over(session, scene):
    """The files of Your data, and the saved one applied again."""
    files = {}
    session.post([{"action": "open", "value": "view=data&table=penguins&k=3&aside=1"}])
    for name in ("report", "workbook", "saved"):
        session.post([{"action": "export", "value": name}])
        session.work()
        files[name] = base64.b64decode(scene["download"]["base64"])
    applied = segments.apply(segments.read_saved(files["saved"]), load_sample("penguins"))
    return {
        "report": re.sub("<[^>]*>", "", files["report"].decode()),
        "workbook": read(files["workbook"], ReadOptions(sheet="Rows")).preview(20),
        "labels": applied.labels.tolist(),
        "fingerprints": sorted(applied.saved.set_aside),
        "notices": scene["notices"],
    }
