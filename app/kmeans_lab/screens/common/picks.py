"""The k and the start in use, which the lab computes when they are set to automatic."""

from kmeans_core.support.language import trc
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, has_plot, part


@part(Turn.PLOT_CONTROLS, has_plot, sent_at_once=lambda analysis: analysis.space.is_large)
def picks(analysis: Analysis) -> Scene:
    """Return the k and the start. For a large table they are sent at once, because the parts after them are slow."""
    return {"setting.k": analysis.k, "setting.start": analysis.start, "start.text": start_text(analysis)}


def start_text(analysis: Analysis) -> str:
    return (
        trc("in place of the start’s number", "yours")
        if analysis.settings.centers or analysis.settings.labels
        else str(analysis.start)
    )
