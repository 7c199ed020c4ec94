"""The k and the start in use, which the lab may have to work out first."""

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.scene import Scene


def picks(analysis: Analysis) -> Scene:
    return {"setting.k": analysis.k, "setting.start": analysis.start, "start.text": start_text(analysis)}


def start_text(analysis: Analysis) -> str:
    return "yours" if analysis.settings.centers else str(analysis.start)
