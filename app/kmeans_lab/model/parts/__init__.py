"""The parts of the page. Each is a function from an analysis to its share of the scene."""

from collections.abc import Callable
from typing import TypeAlias

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.lessons.actions import left_out
from kmeans_lab.model.parts.answers import answers
from kmeans_lab.model.parts.axes import axes
from kmeans_lab.model.parts.beside import beside
from kmeans_lab.model.parts.contents import contents
from kmeans_lab.model.parts.controls import controls
from kmeans_lab.model.parts.elbow import elbow
from kmeans_lab.model.parts.lesson import lesson
from kmeans_lab.model.parts.picks import picks
from kmeans_lab.model.parts.readout import readout
from kmeans_lab.model.parts.restarts import restarts
from kmeans_lab.model.parts.scatter import scatter, trails
from kmeans_lab.model.parts.scoreboard import scoreboard
from kmeans_lab.model.parts.seedings import seedings
from kmeans_lab.model.parts.segments import advice, labels, profiles, segments
from kmeans_lab.model.parts.silhouettes import silhouettes
from kmeans_lab.model.parts.source import arrival, source
from kmeans_lab.model.parts.spread import spread
from kmeans_lab.model.parts.stepper import stepper
from kmeans_lab.model.parts.study import study
from kmeans_lab.model.parts.tools import tools
from kmeans_lab.model.parts.verdict import verdict
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.settings import LESSONS, Settings

Part: TypeAlias = Callable[[Analysis], Scene]

_PANELS: dict[str, list[Part]] = {"overview": [spread, elbow], "answers": [answers], "restarts": [seedings, restarts]}
_TABS: dict[str, list[Part]] = {"rules": [], "scoreboard": [scoreboard], "study": [study]}
_DETAILS: dict[str, list[Part]] = {"names": [], "profiles": [profiles], "labels": [labels]}
_CHARTS = {"spread", "elbow", "answers", "seedings", "restarts", "silhouettes"}  # each fills only the piece of its name
_VIEWS: dict[str, Callable[[Settings], list[Part]]] = {
    "explore": lambda settings: [readout, beside, stepper, *_PANELS[settings.panel]],
    "choose": lambda settings: [readout, beside, silhouettes, verdict, *_TABS[settings.tab]],
    "data": lambda settings: [segments, *_DETAILS[settings.detail], beside, advice],
}


def parts_for(analysis: Analysis) -> dict[str, Part]:
    """The parts on show, by name, in the order in which to compute them: the plot first, slow ones last."""
    parts: list[Part] = [controls, arrival, *[lesson] * bool(analysis.settings.lesson), *_of_view(analysis)]
    unseen = _CHARTS.intersection(left_out(analysis.lab))
    return {part.__name__: part for part in parts if part.__name__ not in unseen}


def _of_view(analysis: Analysis) -> list[Part]:
    settings = analysis.settings
    if settings.view == LESSONS:
        return [] if settings.lesson else [contents]
    parts: list[Part] = [source] if settings.view == "data" else []
    if parts and not analysis.lab.table:
        return parts
    parts += [*[axes] * (analysis.space.d > 2), scatter, picks, tools]
    if analysis.space.n:
        parts += _VIEWS[settings.view](settings)
    if analysis.space.is_large and stepper in parts:
        parts.insert(parts.index(stepper) + 1, trails)
    return parts
