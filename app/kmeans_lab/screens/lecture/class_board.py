"""The class's results on the projector. Each is computed here, from a phone's starting centers or its vote."""

from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import kmeans_core as km
from kmeans_core.partitions import partition_key
from kmeans_core.starts import excess
from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import slots_by_position
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.state.parameters import Spot
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common.narration import finds_groups
from kmeans_lab.screens.common.thumbnails import clusters
from kmeans_lab.screens.common.wcss_axis import wcss_range
from kmeans_lab.screens.lecture.class_presenter import is_presenter, presenter_of
from kmeans_lab.screens.lecture.class_rounds import question_on_show, round_on_show
from kmeans_lab.screens.lecture.class_tally import tally

MOST_ANSWERS = 3  # that get a picture; the best one, and then the most common

_BLANK: Scene = {
    "board.title": "",
    "board.dots": [],
    "board.ticks": [],
    "board.answers": [],
    "board.votes": [],
    "board.note": "",
}


class Result(NamedTuple):
    start: tuple[Spot, ...]
    run: km.Run
    answer: bytes  # the same for all runs that end in the same clusters
    finds_groups: bool


@part(Turn.TEXT, is_presenter)
def class_board(analysis: Analysis) -> Scene:
    presenter = presenter_of(analysis)
    current = round_on_show(analysis, presenter.repeats)
    values = [entry.value for entry in presenter.entries(current.id).values()]
    scene = _BLANK | {"board.round": current.id, "board.is_tally": current.kind == "vote"}
    if current.kind == "vote" and (question := question_on_show(analysis)):
        # Until Reveal the question needs the room, and the bar has the number of votes.
        votes = trn("{n:,} vote", "{n:,} votes", len(values))
        scene |= {"board.on": current.is_closed and bool(values), "board.count": votes}
        return scene | (tally(analysis, question, current, values) if current.is_closed else {})
    if current.kind != "place":
        return scene | {"board.on": False, "board.count": ""}
    starts = [tuple((float(x), float(y)) for x, y in value) for value in values]
    results = [analysis.space.remember(("entry", start), partial(_result, analysis, start)) for start in starts]
    waiting = {"board.title": tr("No runs yet"), "board.note": tr("Place the centers on your phone, and run them.")}
    scene |= {"board.on": True, "board.count": trn("{n:,} run", "{n:,} runs", len(results))}
    return scene | (_starts(analysis, results) if results else waiting)


def _result(analysis: Analysis, start: tuple[Spot, ...]) -> Result:
    run = km.lloyd(analysis.space.points, start)
    return Result(start, run, partition_key(run.labels), finds_groups(analysis, run))


def _starts(analysis: Analysis, results: list[Result]) -> Scene:
    wcss = [result.run.wcss for result in results]
    best = min(analysis.starts.best.wcss, *wcss)  # the whole class may be stuck
    low, high = wcss_range([best, *wcss])
    is_best = [excess(value, best) == 0 for value in wcss]
    has_groups = analysis.k == analysis.space.true_k and any(result.finds_groups for result in results)
    is_good = [result.finds_groups for result in results] if has_groups else is_best

    def height(value: float) -> str:
        return f"--y:{(value - low) / (high - low):.3f}"

    worst = max(wcss)
    ticks = [best, worst] if worst - best > 0.2 * (high - low) else [best]
    return {
        "board.title": _finding(sum(is_good), len(results) - sum(is_good), analysis.k if has_groups else None),
        "board.ticks": [{"text": amount(value, 3), "place": height(value)} for value in ticks],
        "board.dots": [
            {
                "place": f"--x:{(index + 0.5) / len(results):.3f};{height(result.run.wcss)}",
                "replay": _replay(result),
                "is_stuck": not good,
                "is_current": result.start == analysis.settings.centers,
            }
            for index, (result, good) in enumerate(zip(results, is_good, strict=True))
        ],
        **_answers(analysis, results),
    }


def _finding(good: int, stuck: int, groups: int | None) -> str:
    """Return two lines, each with a count of its own."""
    if not good:
        found = tr("Nobody found the best answer;")
    elif groups:
        # Translators: {n} students. The next line says how many got stuck.
        found = trn("{n} found the {k} groups;", "{n} found the {k} groups;", good, k=groups)
    else:
        # Translators: {n} students. The next line says how many got stuck.
        found = trn("{n} found the best answer;", "{n} found the best answer;", good)
    # Translators: {n} students, whose runs ended in a worse answer.
    return found + "\n" + trn("{n} got stuck", "{n} got stuck", stuck)


def _answers(analysis: Analysis, results: list[Result]) -> Scene:
    by_answer: dict[bytes, list[Result]] = {}
    for result in results:
        by_answer.setdefault(result.answer, []).append(result)
    best, *others = sorted(by_answer.values(), key=lambda reached: reached[0].run.wcss)
    others.sort(key=len, reverse=True)
    shown, rest = [best, *others[: MOST_ANSWERS - 1]], others[MOST_ANSWERS - 1 :]
    if len(rest) > 1:
        # Translators: {n} students. Both numbers are 2 or more.
        note = tr("{n} more reached {answers} other answers.", n=sum(map(len, rest)), answers=len(rest))
    elif rest:
        # Translators: {n} students.
        note = trn("{n} more reached another answer.", "{n} more reached another answer.", len(rest[0]))
    else:
        note = tr("Click a dot to replay that start.")
    return {"board.answers": [_card(analysis, reached) for reached in shown], "board.note": note}


def _card(analysis: Analysis, reached: list[Result]) -> Scene:
    """Return an answer's card. Each press replays the next of the starts that reached it."""
    run, starts, on_show = reached[0].run, [result.start for result in reached], analysis.settings.centers
    following = (starts.index(on_show) + 1) % len(starts) if on_show in starts else 0
    return {
        "count": len(reached),
        "label": trn(
            "{n} reached WCSS {wcss}. Replay this start.",
            "{n} reached WCSS {wcss}. Replay one of these starts.",
            len(reached),
            wcss=amount(run.wcss, 3),
        ),
        "replay": _replay(reached[following]),
        "is_current": on_show in starts,
        "clusters": clusters(analysis.projection, slots_by_position(run.centers)[run.labels]),
    }


def _replay(result: Result) -> str:
    return urlencode({"centers": PARAMETERS["centers"].write(result.start), "step": 1}, safe=",")
