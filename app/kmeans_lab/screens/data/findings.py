"""The tabs that say what the segments are like, and whether to trust them. The report has the same figures."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.report import profiles as figures
from kmeans_lab.model.report.elements import Node, element
from kmeans_lab.model.report.sensitivity import sensitivity_table
from kmeans_lab.model.report.trust import split_diagram, trust_table
from kmeans_lab.model.segments.findings.sensitivity import Choice
from kmeans_lab.model.segments.findings.trust import NOT_REAL
from kmeans_lab.model.state.links import write_changes
from kmeans_lab.model.state.preparing import as_settings
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.model.visit.hiding import hidden_pieces
from kmeans_lab.screens.data.segmenting import segmentation

MOST_STRIPS = 240  # histograms: columns × segments


@part(Turn.CHARTS, showing(view="data", detail="profiles"))
def profiles(analysis: Analysis) -> Scene:
    found = segmentation(analysis)
    more = (
        figures.other_columns(found, analysis.progress),
        figures.separating_columns(found),
        figures.distributions(found, min(figures.FIGURE_COLUMNS, MOST_STRIPS // len(found.segments))),
        figures.directions(found),
    )
    return {"profiles.means": [figures.heat_map(found)], "profiles.more": list(filter(None, more))}


@part(Turn.SLOW, showing(view="data", detail="trust"))
def trust(analysis: Analysis) -> Scene:
    return {"trust": [trust_table(segmentation(analysis), analysis.progress)], "trust.caution": tr(NOT_REAL)}


@part(Turn.SLOWEST, showing(view="data", detail="trust"))
def sensitivity(analysis: Analysis) -> Scene:
    found, is_fixed = segmentation(analysis), {"k", "columns"} & {*hidden_pieces(analysis.snapshot)}

    def heading(choice: Choice) -> Node | str:
        if is_fixed or choice.k > MOST_K:
            return str(choice)
        query = write_changes(as_settings(found.selection.table, {**choice.changes, "k": choice.k}))
        return element("button.link", str(choice), data_action="change", value=query, data_focus="segment-count")

    figure = sensitivity_table(found, heading, analysis.progress)
    return {"sensitivity": [figure] if figure else []}


@part(Turn.SLOWEST, showing(view="data", detail="trust"))
def splits(analysis: Analysis) -> Scene:
    is_fixed = "k" in hidden_pieces(analysis.snapshot)

    def heading(k: int) -> Node:
        if is_fixed or k > MOST_K:
            return element("b", f"k = {k}")
        return element("button.chip", f"k = {k}", data_action="change", value=f"k={k}", data_focus="segment-count")

    diagram = split_diagram(segmentation(analysis), heading, analysis.progress)
    return {"splits": [diagram] if diagram else []}
