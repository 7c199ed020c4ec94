"""What lies under the pointer in a large table's image, which holds no rows for the browser to look up."""

import numpy as np

from kmeans_core.support.language import localized, series, tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import action, has_plot
from kmeans_lab.model.segments.row_names import row_titles
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import shortened
from kmeans_lab.screens.data.segmenting import segmentation
from kmeans_lab.screens.plot.naming import selection_on_show
from kmeans_lab.screens.plot.scatter import hovered_columns

REACH = 3  # pixels of the image


@action("hover", has_plot)
def hover(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    view, selection = analysis.projection, selection_on_show(analysis)
    if not (view.raster and selection):
        return {"hover": []}
    away = np.hypot(
        *((view.spots[view.raster.rows] - [float(message["x"]), float(message["y"])]) / view.raster.pixel).T
    )
    if not away[pixel := int(away.argmin())] <= REACH:
        return {"hover": []}
    point, data = int(view.raster.rows[pixel]), analysis.space.data
    lines = [(tr("row"), row_titles(selection.table, [int(selection.rows[point])])[0])]
    if analysis.settings.view == "data":
        found = segmentation(analysis)
        lines.append((tr("segment"), shortened(found.segments[found.labels[point]].name, 40)))
    lines += [
        (shortened(data.columns[at], 32), localized(f"{data.points[point, at]:,.8g}"))
        for at in hovered_columns(analysis)
    ]
    if lacked := selection.estimated_in(point):
        lines.append(
            (trc("before the columns whose values were estimated", "estimated"), shortened(series(lacked), 40))
        )
    lines.append((tr("at this spot"), trn("{n:,} row", "{n:,} rows", int(view.raster.counts[pixel]))))
    return {"hover": [{"label": label, "text": text} for label, text in lines]}
