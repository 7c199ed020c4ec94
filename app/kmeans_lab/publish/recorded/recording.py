"""Records a pack for each point set, seeding and k. It holds every start's result and each of its steps."""

import os
import signal
import zlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from kmeans_core.support.language import Language, current_language, speaking
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.scene_pack import ScenePack
from kmeans_lab.model.protocol.screen import Part
from kmeans_lab.model.state.settings import STARTS, Settings
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.recorded.coarsening import Coarsener
from kmeans_lab.publish.recorded.naming import patterns, scene_name
from kmeans_lab.screens import all_screens
from kmeans_presets.tables import Table

# Nothing recorded can be dragged, and the clusters in words at each step would be too long.
LEFT_OUT: Scene = {"handles": [], "words.clusters": ""}
_THIS_PROCESS: dict[str, Language] = {}  # each job brings a copy, and caches tell languages apart by identity


def record_all(packs: Mapping[str, Settings], table: Table | None = None, title: str = "") -> dict[str, bytes]:
    return in_parallel({name: partial(record, settings, table, title) for name, settings in packs.items()})


def in_parallel(jobs: Mapping[str, Callable[[], bytes]]) -> dict[str, bytes]:
    """Return each job's pack. The jobs run in other processes, under a progress bar."""
    leave_interrupts_to_parent = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn"), leave_interrupts_to_parent) as pool:
        packed = pool.map(partial(_run, current_language()), jobs.values())
        progress = tqdm(packed, "Recording", len(jobs), mininterval=1, bar_format="{l_bar}{bar:30}| {remaining} left")
        return {name: pack for pack, name in zip(progress, jobs, strict=True)}


def _run(language: Language, job: Callable[[], bytes]) -> bytes:
    with speaking(_THIS_PROCESS.setdefault(language.tag, language)):
        return job()


def record(settings: Settings, table: Table | None = None, title: str = "") -> bytes:
    lab, pack, coarsener = Lab(), ScenePack(), Coarsener()
    if table:  # also under a built-in set, whose list of sets must offer it
        lab.hold(table, title)
        lab.tables[OWN].shows_names = False  # the file is published, and was asked only for some columns
    stepping = None
    for start in range(1, STARTS + 1):
        lab.settings = replace(settings, start=start)
        analysis = lab.analysis()
        parts = all_screens().parts_for(analysis)
        moments = [analysis.at_step(step) for step in range(len(analysis.moments))]
        stepping = stepping or [part for part in parts if _varies(part, [analysis, *moments])]
        finished = scene_of(analysis, parts) | {"next": patterns(analysis.settings)}
        pack.add(scene_name(analysis.settings), coarsener.changes(finished))
        for moment in moments:
            pack.add(scene_name(moment.settings), coarsener.changes(_without_shares(scene_of(moment, stepping))))
    return deflated(pack)


def deflated(pack: ScenePack) -> bytes:
    deflate = zlib.compressobj(9, memLevel=5)  # short blocks, so that digits and words each get codes of their own
    return deflate.compress(pack.to_json().encode()) + deflate.flush()


def scene_of(analysis: Analysis, parts: Iterable[Part]) -> Scene:
    return {key: LEFT_OUT.get(key, value) for part in parts for key, value in part.draw(analysis).items()}


def _varies(part: Part, analyses: list[Analysis]) -> bool:
    coarsener = Coarsener()
    changes = (coarsener.changes(scene_of(analysis, [part])) for analysis in analyses)
    next(changes)
    return any(changes)


def _without_shares(scene: Scene) -> Scene:
    """Return the scene without each point's share of the WCSS, which would take up most of a pack."""
    del scene["scatter/points"]["share"]
    rows = scene["scatter/hover"]["tooltips"]
    return scene | {"scatter/hover": {"tooltips": [row for row in rows if "@share" not in row[1]]}}
