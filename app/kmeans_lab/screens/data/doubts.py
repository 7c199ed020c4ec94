"""The doubt about a table that matters, with a button for each reading."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.segments.findings import doubts as finding
from kmeans_lab.model.state.links import write_changes
from kmeans_lab.model.state.preparing import as_settings
from kmeans_lab.screens.data.segmenting import segmentation


@part(Turn.SLOW, showing(view="data"))
def doubts(analysis: Analysis) -> Scene:
    """One at a time, since settling it may settle the others. A page that hides the columns asks nothing."""
    found, may_ask = segmentation(analysis), unhidden("columns")(analysis)
    open_ones = finding.doubts(found, not analysis.settings.auto, analysis.progress) if may_ask else []
    shown = [
        {
            "question": doubt.question,
            "readings": [
                {
                    "answer": each.answer,
                    "gives": each.gives if at else tr("As now: {result}", result=each.gives),
                    "value": write_changes(as_settings(found.selection.table, each.changes)),
                }
                for at, each in enumerate(doubt.readings)
            ],
        }
        for doubt in open_ones[:1]
    ]
    return {"doubts": shown}
