"""Variants of a step: the same question on another sample, from another start, or about other typed points."""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.randomness import uniform
from kmeans_lab.model.lessons.fields import unknown
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.setups import lab_of
from kmeans_lab.model.state.drawing import Drawing
from kmeans_lab.model.state.links import query_in, texts_in
from kmeans_lab.model.state.settings import PARAMETERS, STARTS, Settings
from kmeans_presets.catalog import CATALOG
from kmeans_presets.refusal import Refusal

WAYS = ("sample", "start", "points")
SAMPLES = 99_999  # few enough digits to copy from paper


@lru_cache(maxsize=256)
def varied(lesson: Lesson, page: int, variant: int) -> Lesson:
    """Return the lesson with that step's set-up redrawn from `variant`, a seed.

    Whether the result is fair is not checked.
    """
    step = lesson.steps[page - 1]
    if not (variant and step.vary):
        return lesson
    query = texts_in(query_in(step.lab))
    lists = [way.partition("=") for way in step.vary if way not in WAYS]
    for (name, equals, values), draw in zip(lists, uniform(variant, 0, len(lists))[0], strict=True):
        if not equals:
            raise unknown("way to vary", name, WAYS)
        options = values.split("|")
        query[name.strip()] = options[int(draw * len(options))].strip()
    changes = _redrawn(lab_of(lesson, urlencode(query)), step.vary, query, variant)
    # Further solutions are the author's examples for the set-up as written.
    question = step.question and replace(step.question, solutions=step.question.solutions[:1])
    step = replace(step, lab=urlencode(query | changes, safe=","), question=question, variant=variant, known={})
    return lesson.with_step(page, step)


def _redrawn(settings: Settings, ways: tuple[str, ...], query: dict[str, str], seed: int) -> dict[str, str]:
    sample, start = uniform(seed, 1, 2)[0]
    changes, points = {}, settings.points.points
    if "sample" in ways:
        if not (settings.set in CATALOG and CATALOG[settings.set].draw):
            raise Refusal("only a generated point set has other samples")
        changes["sample"] = str(2 + int(sample * (SAMPLES - 1)))
    if "points" in ways:
        if not settings.has_typed_points:
            raise Refusal("only typed points can be redrawn; write them as set=drawn&points=1,4,1,3,…")
        points = _whole_points(points, seed)
        changes["points"] = Drawing.typed(points, settings.points.columns).text
    if settings.has_typed_points and (settings.centers or settings.labels) and {"points", "start"} & set(ways):
        order = uniform(seed, 2, len(points))[0].argsort()
        if settings.centers:
            return changes | {"centers": _listed(points[np.sort(order[: settings.k])])}
        return changes | {"labels": PARAMETERS["labels"].write(tuple((order % settings.k + 1).tolist()))}
    if "start" in ways:
        if settings.centers or settings.labels or (settings.best and "best" in query):
            raise Refusal("another start changes nothing beside best=1 or placed centers")
        changes["start"] = str(1 + int(start * STARTS))
    return changes


def _whole_points(like: Floats, seed: int) -> Floats:
    """Return as many points, with whole coordinates in the same ranges. They are all different, where there is room."""
    low, high = np.floor(like.min(axis=0)), np.ceil(like.max(axis=0))
    draws = low + np.floor(uniform(seed, [3, 4], 20 * len(like)).T * (high - low + 1))
    return np.resize(list(dict.fromkeys(map(tuple, draws.tolist()))), like.shape)


def _listed(spots: Floats) -> str:
    return ",".join(f"{number:.15g}" for number in spots.ravel())
