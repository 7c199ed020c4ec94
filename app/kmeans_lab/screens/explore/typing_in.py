"""The form that takes points, starting centers and first labels, as a student copies them from a book."""

import numpy as np

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.state.drawing import UNNAMED, Drawing
from kmeans_lab.model.state.vocabulary import DRAWN
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.explore.exercise import read_centers, read_labels, read_points
from kmeans_lab.screens.explore.typed_numbers import written
from kmeans_presets.refusal import Refusal

# The six points of an exercise in An Introduction to Statistical Learning.
EXAMPLE = ((1, 4), (1, 3), (0, 4), (5, 1), (6, 2), (4, 0))


@action("type")
def type_in(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """Plot what was typed. A problem goes back to the form, which then stays open."""
    try:
        changes = _changes(message)
    except Refusal as refusal:
        return {"typed.problem": str(refusal)}
    keeps_partition = analysis.settings.partition and not changes.keys() & {"centers", "labels"}
    lab.change(set=DRAWN, partition=keeps_partition, tool="none", unlabeled=False, step=1, **changes)
    return {"typed.problem": ""}


def form_fields(analysis: Analysis) -> Scene:
    """What the form opens with."""
    settings = analysis.settings
    if settings.set != DRAWN or not settings.points.fits_in_link:
        return {"typed.points": "\n".join(map(written, EXAMPLE)), "typed.centers": "", "typed.labels": ""}
    points, centers = (
        "\n".join(map(written, spots))
        for spots in (settings.points.points.tolist(), () if settings.scale else settings.centers)
    )
    if settings.points.columns != UNNAMED:
        points = "\t".join(settings.points.columns) + "\n" + points
    return {"typed.points": points, "typed.centers": centers, "typed.labels": " ".join(map(str, settings.labels))}


def _changes(message: Message) -> dict[str, object]:
    points = read_points(message["points"])
    centers, labels = read_centers(message["centers"], points), read_labels(message["labels"], points)
    if len(centers) and labels:
        raise Refusal(tr("Give starting centers or first labels, not both."))
    if max(len(centers), len(set(labels))) > (distinct := len(np.unique(points.values, axis=0))):
        raise Refusal(
            trn(
                "There cannot be more clusters than the {n:,} different point.",
                "There cannot be more clusters than the {n:,} different points.",
                distinct,
            )
        )
    changes: dict[str, object] = {"points": Drawing.typed(points.positions, points.columns)}
    if len(centers):
        return changes | {"centers": tuple(map(tuple, centers.tolist()))}
    return changes | {"labels": labels} if labels else changes
