"""The answer on show as named segments, and the action that names them."""

from dataclasses import replace

from kmeans_core.support.language import tr
from kmeans_lab.model import segments
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.segments import Segmentation
from kmeans_lab.model.state.links import read_query, write_query
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.returning import OF_A_TABLE
from kmeans_presets.refusal import Refusal


def segmentation(analysis: Analysis) -> Segmentation:
    selection, space = table_on_show(analysis).selection(analysis.settings), analysis.space
    found = space.remember(
        ("segmentation", analysis.run.centers.tobytes()),
        lambda: Segmentation.of(selection, analysis.run),
        arrays=6,
    )
    # The same points can come from a selection that differs in its reasons.
    return replace(
        found, selection=selection, segments=_names(analysis).applied(found.segments, selection, found.labels)
    )


@action("rename")
def rename(lab: Lab, analysis: Analysis, message: Message) -> None:
    """The name goes to the rows that the visitor was looking at, whatever has been computed since."""
    label, _, seen = message["name"].partition(" ")
    then = analysis.at(read_query(seen)[0]) if seen else analysis
    if seen and seen != as_seen(then):
        raise Refusal(tr("That name was for a table that has since been replaced."))
    found = segmentation(then)
    lab.names[then.settings.table] = _names(then).renamed(found.selection, found.labels, int(label), message["value"])


def as_seen(analysis: Analysis) -> str:
    """What tells one segmentation from another, as a query that leads to it."""
    file = analysis.snapshot.files.get(analysis.settings.table)
    rows = table_on_show(analysis).table.row_count
    query = write_query(analysis.settings, only=("view", "set", "table", *OF_A_TABLE))
    return f"{query}&file={file.ticket if file else 0},{rows}"


def _names(analysis: Analysis) -> segments.Names:
    return analysis.snapshot.names.get(analysis.settings.table, segments.Names())


def table_on_show(analysis: Analysis) -> HeldTable:
    if not analysis.snapshot.table or analysis.settings.set != TABLE:
        raise Refusal(tr("Load a table first."))
    return analysis.snapshot.table
