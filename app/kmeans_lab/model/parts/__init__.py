"""The parts of the page. Each is a function from an analysis to its share of the scene."""

from collections.abc import Callable
from typing import TypeAlias

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.parts.answers import answers
from kmeans_lab.model.parts.beside import beside
from kmeans_lab.model.parts.controls import controls
from kmeans_lab.model.parts.elbow import elbow
from kmeans_lab.model.parts.readout import readout
from kmeans_lab.model.parts.restarts import restarts
from kmeans_lab.model.parts.scatter import scatter
from kmeans_lab.model.parts.seedings import seedings
from kmeans_lab.model.parts.spread import spread
from kmeans_lab.model.parts.stepper import stepper
from kmeans_lab.model.parts.tools import tools
from kmeans_lab.model.scene import Scene

Part: TypeAlias = Callable[[Analysis], Scene]

_PANELS: dict[str, list[Part]] = {"overview": [spread, elbow], "answers": [answers], "restarts": [seedings, restarts]}


def parts_for(analysis: Analysis) -> dict[str, Part]:
    """The parts on show, by name, in the order in which to compute them: the plot first, slow ones last."""
    parts: list[Part] = [controls, scatter, tools]
    if analysis.space.n:
        parts += [readout, beside, stepper, *_PANELS[analysis.settings.panel]]
    return {part.__name__: part for part in parts}
