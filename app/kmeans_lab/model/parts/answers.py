"""A thumbnail for each different answer that the starts reached."""

import numpy as np

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.colors import slots_by_position
from kmeans_lab.model.scene import Scene
from kmeans_lab.model.settings import STARTS
from kmeans_lab.model.thumbnails import clusters
from kmeans_lab.model.wording import amount, count


def answers(analysis: Analysis) -> Scene:
    space, starts, settings = analysis.space, analysis.starts, analysis.settings

    def cards() -> list[Scene]:
        return [_card(analysis, reached) for reached in starts.answers]

    current = None if analysis.is_own_run else settings.start - 1
    drawn = space.remember(("answers", analysis.k, settings.seeding), cards, arrays=int(np.ceil(10_000 / space.n)))
    return {
        "answers.title": f"{STARTS} starts, {count(starts.answer_count, 'answer')}",
        "answers": [
            card | {"current": current in reached} for card, reached in zip(drawn, starts.answers, strict=True)
        ],
    }


def _card(analysis: Analysis, reached: tuple[int, ...]) -> Scene:
    run, space = analysis.starts.runs[reached[0]], analysis.space
    return {
        "change": f"start={reached[0] + 1}",
        "wcss": amount(run.wcss),
        "reached": count(len(reached), "start"),
        "clusters": clusters(space.points, slots_by_position(run.centers)[run.labels], space.box),
    }
