"""A thumbnail for each different answer that the starts reached."""

import numpy as np

from kmeans_core.support.language import trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import slots_by_position
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common.thumbnails import clusters


@part(Turn.CHARTS, showing(view="explore", panel="answers"), unhidden("answers"))
def answers(analysis: Analysis) -> Scene:
    space, starts, settings = analysis.space, analysis.starts, analysis.settings

    def cards() -> list[Scene]:
        return [_card(analysis, reached) for reached in starts.answers]

    current = None if analysis.is_own_run else analysis.start - 1
    key = ("answers", analysis.k, settings.seeding, analysis.projection.columns)
    drawn = space.remember(key, cards, arrays=int(np.ceil(10_000 / space.n)))
    return {
        "answers.title": trn(
            "{starts} starts, {n} answer", "{starts} starts, {n} answers", starts.answer_count, starts=STARTS
        ),
        "answers": [
            card | {"current": current in reached} for card, reached in zip(drawn, starts.answers, strict=True)
        ],
    }


def _card(analysis: Analysis, reached: tuple[int, ...]) -> Scene:
    run = analysis.starts.run(reached[0])
    return {
        "change": f"start={reached[0] + 1}",
        "wcss": amount(run.wcss),
        "reached": trn("{n} start", "{n} starts", len(reached)),
        "clusters": clusters(analysis.projection, slots_by_position(run.centers)[run.labels]),
    }
