"""The screens' Bokeh figures: built once for each process, empty, and filled in the browser from a scene."""

from functools import cache
from typing import Any

from kmeans_lab import screens
from kmeans_lab.screens.common.view.theme import Figure
from kmeans_lab.shell.internals import bare_document


@cache
def chart_documents() -> dict[str, Any]:
    """Return each figure as a serialized Bokeh document, by its function's name."""
    return {each.build.__name__: bare_document(each.build()) for each in screens.declared(Figure, ".view")}
