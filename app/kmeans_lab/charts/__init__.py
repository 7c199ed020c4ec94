"""The Bokeh charts: built once for each process, empty, and filled in the browser from a scene."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bokeh.embed import json_item

from kmeans_lab.charts.elbow import elbow
from kmeans_lab.charts.profiles import profiles
from kmeans_lab.charts.restarts import restarts
from kmeans_lab.charts.rule import rule
from kmeans_lab.charts.scatter import beside, scatter
from kmeans_lab.charts.seedings import seedings
from kmeans_lab.charts.silhouettes import silhouettes
from kmeans_lab.charts.spread import spread
from kmeans_lab.charts.trace import trace

CHARTS: list[Callable[[], Any]] = [
    scatter,
    beside,
    trace,
    spread,
    elbow,
    seedings,
    restarts,
    rule,
    silhouettes,
    profiles,
]


@cache
def chart_documents() -> dict[str, Any]:
    """Each chart as a serialized Bokeh document, under its function's name."""
    return {build.__name__: json_item(build())["doc"] for build in CHARTS}
