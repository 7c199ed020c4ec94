"""The choice of what the plot shows of a table with more than two columns."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, has_plot, part
from kmeans_lab.model.wording import shortened

MOST_LISTED = 200  # columns; a link can name any


@part(Turn.TEXT, has_plot, lambda analysis: analysis.space.d > 2)
def axes(analysis: Analysis) -> Scene:
    """Return the options of the x and y lists. An option's value is the whole `axes` setting that it chooses."""
    shown = [column + 1 for column in analysis.projection.columns]
    scene: Scene = {"setting.axes": ",".join(map(str, shown))}
    for side, (axis, component) in enumerate((("x", tr("1st component (PCA)")), ("y", tr("2nd component (PCA)")))):
        options = [{"value": "", "text": component}]
        for column, name in enumerate(analysis.space.column_titles, 1):
            if column > MOST_LISTED and column not in shown:
                continue
            other = next(each for each in (*shown[::-1][side:], *shown, 1, 2) if each != column)
            pair = (column, other) if side == 0 else (other, column)
            options.append({"value": f"{pair[0]},{pair[1]}", "text": shortened(name, 60)})
        scene[f"axes.{axis}"] = options
    return scene
