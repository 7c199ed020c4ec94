"""Points, starting centers and first labels as a student copies them from a book."""

import re

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.state.drawing import MOST_IN_LINK, Drawing
from kmeans_lab.model.state.parameters import FARTHEST_SPOT
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.model.state.vocabulary import DRAWN
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import count, exactly, shortened
from kmeans_presets.refusal import Refusal

# The six points of an exercise in An Introduction to Statistical Learning.
EXAMPLE = "1, 4\n1, 3\n0, 4\n5, 1\n6, 2\n4, 0"
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d]\w*")  # of a point or a column, such as A1 or x


@action("type")
def type_in(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    """A problem goes back to the form, which stays open with what was typed."""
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
        return {"typed.points": EXAMPLE, "typed.centers": "", "typed.labels": ""}
    points, centers = (
        "\n".join(", ".join(map(exactly, spot)) for spot in spots)
        for spots in (settings.points.points.tolist(), () if settings.scale else settings.centers)
    )
    return {"typed.points": points, "typed.centers": centers, "typed.labels": " ".join(map(str, settings.labels))}


def _changes(message: Message) -> dict[str, object]:
    points, centers = (
        read_spots(message["points"], "point", MOST_IN_LINK),
        read_spots(message["centers"], "center", MOST_K),
    )
    labels = [number for line in message["labels"].splitlines() for number in _numbers(line)]
    if not len(points):
        raise Refusal("Type at least one point.")
    if len(centers) and labels:
        raise Refusal("Give starting centers or first labels, not both.")
    if max(len(centers), len(set(labels))) > (distinct := len(np.unique(points, axis=0))):
        raise Refusal(f"There cannot be more clusters than the {count(distinct, 'different point')}.")
    changes: dict[str, object] = {"points": Drawing.typed(points)}
    if len(centers):
        return changes | {"centers": tuple(map(tuple, centers.tolist()))}
    if not labels:
        return changes
    if len(labels) != len(points):
        raise Refusal(f"Give one label for each point: that makes {len(points)}, not {len(labels)}.")
    if set(labels) != set(range(1, min(len(set(labels)), MOST_K) + 1)):
        raise Refusal(f"Number the clusters 1, 2, 3 and so on, up to {MOST_K}, with none left out.")
    return changes | {"labels": tuple(map(int, labels))}


def read_spots(text: str, noun: str, most: int) -> Floats:
    """One on each line, or each in parentheses. A lone value is an x. Names and row numbers are passed over."""
    lines = [line for line in re.split(r"[\n)\]]", text) if line.strip()]
    rows = [(line, numbers) for line in lines if (numbers := _numbers(line))]
    if len(rows) > most:
        raise Refusal(f"Up to {most} {noun}s can be typed. A longer table belongs under Your data.")
    if all(len(numbers) == 3 and numbers[0] == at for at, (_, numbers) in enumerate(rows, 1)):
        rows = [(line, numbers[1:]) for line, numbers in rows]
    for line, numbers in rows:
        if len(numbers) > 2 or len(numbers) != len(rows[0][1]):
            raise Refusal(
                f"“{shortened(line.strip())}” has {count(len(numbers), 'number')}. "
                f"Give each {noun} a line with its x and y, such as 1.5, 4."
            )
    return np.array([[*numbers, 0.0][:2] for _, numbers in rows]).reshape(-1, 2)


def _numbers(line: str) -> list[float]:
    words = [word for word in re.split(r"[\s,;:=(\[{}]+", re.sub("[−–]", "-", line)) if word.strip(".")]
    if not any(map(_NUMBER.fullmatch, words)) and all(_NAME.fullmatch(word.rstrip(".")) for word in words):
        return []  # a heading
    if _NAME.fullmatch(words[0]):
        del words[0]
    for word in words:
        if not _NUMBER.fullmatch(word) or abs(float(word)) > FARTHEST_SPOT:
            raise Refusal(f"“{shortened(word)}” in “{shortened(line.strip())}” is not a number that can be plotted.")
    return [float(word) for word in words]
