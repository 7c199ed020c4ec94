"""The run as the frames of an animation. The browser draws each with the plot's own figure, and joins them in a GIF."""

import json
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kmeans_core.support.progress import reporting
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene, encode
from kmeans_lab.model.protocol.screen import action, showing
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.plot.scatter import scatter

MOST_STEPS = 40  # a longer run skips from there to its end
STEP_MS, END_MS = 1100, 3500
GLIDE_MS, GLIDE_FRAMES = 60, 5
_HOVER_ONLY = ("scatter/hover", "scatter/points/share", "scatter/points/name", "scatter/points/value_")


@action("animation", showing(view="explore"))
def animation(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    return {"animation": list(_frames(analysis.at(replace(analysis.settings, unlabeled=False))))}


def _frames(analysis: Analysis) -> Iterator[Scene]:
    """Yield each frame's caption, its length in milliseconds, and what changes in the plot since the frame before."""
    last, shown = len(analysis.moments) - 1, dict[str, str]()
    for step in reporting([*range(min(last, MOST_STEPS)), last], analysis.progress):
        scene = scatter.draw(analysis.at_step(step))
        caption = {"title": scene["scatter.title"], "sentence": scene["scatter.sentence"]}
        if analysis.moments[step].kind == "move":
            yield from (caption | {"ms": GLIDE_MS, "plot": plot} for plot in _glide(analysis, step))
        plot = {key: text for key, text in encode(scene).items() if "/" in key and not key.startswith(_HOVER_ONLY)}
        changes = {key: json.loads(text) for key, text in plot.items() if shown.get(key) != text}
        yield caption | {"ms": END_MS if step == last else STEP_MS, "plot": changes}
        shown = {key: text for key, text in plot.items() if not key.startswith(("scatter/centers", "scatter/tags"))}


def _glide(analysis: Analysis, step: int) -> Iterator[Scene]:
    """Yield the centers at places on their way to this step."""
    before, after = (analysis.projection.flatten(analysis.moments[at].centers) for at in (step - 1, step))
    no_tags: Scene = {f"scatter/tags/{column}": [] for column in ("x", "y", "text")}
    for x, y in np.linspace(before.T, after.T, GLIDE_FRAMES + 2)[1:-1]:
        yield no_tags | {"scatter/centers/x": x, "scatter/centers/y": y}
