"""Every scene for one point set, seeding and k: each start, finished and at each step."""

from collections.abc import Iterator
from dataclasses import replace

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.lab import Lab
from kmeans_lab.model.parts import parts_for
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.settings import STARTS, TABLE, Settings
from kmeans_lab.publish.single_file.packing import Reel
from kmeans_presets.tables import Table

STEPPING_PARTS = ("scatter", "stepper")  # the others are about the finished answer; the page adds the step to the link


def record(settings: Settings, table: Table | None = None, title: str = "") -> bytes:
    lab, reel = Lab(), Reel()
    if table and settings.set == TABLE:
        lab.hold(table, title)
    for start in range(1, STARTS + 1):
        reel.add(_scenes(lab, replace(settings, start=start)))
    return reel.packed()


def _scenes(lab: Lab, settings: Settings) -> Iterator[Scene]:
    """The finished answer whole, and then what each step replaces of it."""
    lab.settings = settings
    analysis = Analysis(lab)  # one for the run: nothing that it keeps depends on the step
    parts = parts_for(analysis)
    finished = {key: value for part in parts.values() for key, value in part(analysis).items()}
    yield finished | {"link.lacks": ""}  # the table is in the file itself
    for step in range(len(analysis.moments)):
        lab.settings = replace(settings, step=step)
        scene = {key: value for name in STEPPING_PARTS for key, value in parts[name](analysis).items()}
        # Each point's share of the WCSS at each step would be most of the file, so the tooltip does without it.
        del scene["scatter/points"]["share"]
        rows = scene["scatter/hover"]["tooltips"]
        yield scene | {"scatter/hover": {"tooltips": [row for row in rows if "@share" not in row[1]]}}
