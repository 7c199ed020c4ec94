"""The screens' Bokeh figures: built once for each language, empty, and filled in the browser from a scene."""

from typing import Any

from kmeans_lab import screens
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.screens.common.view.theme import Figure
from kmeans_lab.shell.internals import bare_document


@per_language
def chart_documents() -> dict[str, Any]:
    """Return each figure as a serialized Bokeh document, by its function's name."""
    return {each.build.__name__: bare_document(each.build()) for each in screens.declared(Figure, ".view")}
