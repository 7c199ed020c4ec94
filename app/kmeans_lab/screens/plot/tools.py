"""The steering tools: what can be dragged, and what a click on the plot will do."""

from kmeans_core.support.language import tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import color_of
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, has_plot, part, unhidden
from kmeans_lab.model.state.drawing import MOST_IN_LINK
from kmeans_lab.model.state.vocabulary import DRAWN, OWN, TABLE
from kmeans_lab.model.wording import amount, position

_HINTS = {
    "add": translatable("Click to add a point."),
    "brush": translatable("Drag to spray points."),
    "move": translatable("Drag a point to move it."),
    "erase": translatable("Click or drag to erase points."),
}


@part(Turn.PLOT_CONTROLS, has_plot)
def tools(analysis: Analysis) -> Scene:
    settings, space = analysis.settings, analysis.space
    handles, hint = [], tr(_HINTS[settings.tool]) if settings.tool in _HINTS else ""
    if settings.tool == "centers" and space.n:
        number = analysis.snapshot.turn % analysis.k + 1
        hint = tr("Drag a starting center, or click to place number\u00a0{number}.", number=number)
        if settings.set == TABLE and settings.table == OWN:
            hint += " " + tr("The link does not hold centers placed on your table.")
        handles = [
            _handle(str(slot), str(slot + 1), tr("Starting center {number}", number=slot + 1), spot, color_of(slot))
            for slot, spot in enumerate(analysis.first_run.start[analysis.slots.argsort()].tolist())
        ]
    elif can_drag_centers(analysis):
        handles = [
            _handle(str(slot), "", tr("Center {number}", number=slot + 1), spot, color_of(slot))
            for slot, spot in enumerate(analysis.centers_on_show[analysis.slots.argsort()].tolist())
        ]
    if settings.set == "outlier" and settings.tool in ("none", "centers") and not space.scaled:
        handles.append(_handle("outlier", "", tr("Outlier"), space.points[-1].tolist(), -1))
        if not hint:
            hint = tr("Drag the far point.") if settings.unlabeled else tr("Drag the far point, and watch the centers.")
    if settings.set == DRAWN and not settings.points.fits_in_link:
        hint = trn(
            "The link does not hold this drawing: it has {n:,} point, and {most} fit. Save it as CSV.",
            "The link does not hold this drawing: it has {n:,} points, and {most} fit. Save it as CSV.",
            space.n,
            most=MOST_IN_LINK,
        )
    return {
        "handles": handles,
        "key.can_drag": can_drag_centers(analysis),
        "tool.hint": hint,
        "tool.usable": settings.set != TABLE or (space.n > 0 and space.d == 2),
        "tool.on": settings.tool != "none" or analysis.takes_taps,
        "tool.pressed": str(settings.tool != "none").lower(),
        "tool.toggle": "tool=none" if settings.tool != "none" else "tool=centers" if space.n else "tool=brush",
        "tool.drags": settings.tool in ("brush", "move", "erase"),
    }


def can_drag_centers(analysis: Analysis) -> bool:
    """Return whether the centers can be dragged with no tool chosen. A large table would be too slow for that."""
    settings, space = analysis.settings, analysis.space
    is_offered = settings.view == "explore" and settings.tool == "none" and unhidden("steer")(analysis)
    return is_offered and space.d == 2 and not space.is_large and len(analysis.centers_on_show) == analysis.k


def _handle(name: str, text: str, label: str, spot: list[float], slot: int) -> Scene:
    where = tr(
        "{name} at {position}. Arrow keys move it.",
        name=label,
        position=position(amount(spot[0], 3), amount(spot[1], 3)),
    )
    return {"name": name, "text": text, "label": where, "x": spot[0], "y": spot[1], "slot": slot}
