"""Names for a table's points, taken from its rows."""

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.segments import Selection
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.row_names import row_titles
from kmeans_lab.model.state.vocabulary import TABLE


def selection_on_show(analysis: Analysis) -> Selection | None:
    held, settings = analysis.snapshot.table, analysis.settings
    return (
        held.selection(settings) if settings.set == TABLE and held and held.shows_names and analysis.space.n else None
    )


def point_names(analysis: Analysis) -> list[str]:
    """Return each point's name. The list is empty if the table has no names, or the points are drawn as an image."""
    if analysis.space.is_large or not (selection := selection_on_show(analysis)):
        return []
    table, rows = selection.table, selection.rows
    return analysis.space.remember("names", lambda: row_titles(table, rows.tolist()) if name_column(table) else [], 12)
