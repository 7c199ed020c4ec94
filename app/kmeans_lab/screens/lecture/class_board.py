"""The class's results on the projector. Each is computed here, from a phone's starting centers or its vote."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import kmeans_core as km
from kmeans_core.partitions import partition_key
from kmeans_core.starts import excess
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import slots_by_position
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.questions.judging import judge
from kmeans_lab.model.state.parameters import Spot
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.wording import amount, count
from kmeans_lab.screens.common.narration import FOUND
from kmeans_lab.screens.common.thumbnails import clusters
from kmeans_lab.screens.common.wcss_axis import wcss_range
from kmeans_lab.screens.lecture.class_presenter import is_presenter, presenter_of
from kmeans_lab.screens.lecture.class_rounds import facts_on_show, question_on_show, round_on_show
from kmeans_lab.screens.lecture.room import Round
from kmeans_presets.refusal import Refusal

MOST_ANSWERS = 3  # that get a picture; the best one, and then the most common
MOST_NUMBERS = 5  # that get a bar of their own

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
        scene |= {"board.on": current.is_closed and bool(values), "board.count": count(len(values), "vote")}
        return scene | (_tally(analysis, question, current, values) if current.is_closed else {})
    if current.kind != "place":
        return scene | {"board.on": False, "board.count": ""}
    starts = [tuple((float(x), float(y)) for x, y in value) for value in values]
    results = [analysis.space.remember(("entry", start), partial(_result, analysis, start)) for start in starts]
    waiting = {"board.title": "No runs yet", "board.note": "Place the centers on your phone, and run them."}
    scene |= {"board.on": True, "board.count": count(len(results), "run")}
    return scene | (_starts(analysis, results) if results else waiting)


def _result(analysis: Analysis, start: tuple[Spot, ...]) -> Result:
    run = km.lloyd(analysis.space.points, start)
    return Result(start, run, partition_key(run.labels), (analysis.space.match(run.labels) or 0) >= FOUND)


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
    if not good:
        return f"Nobody found the best answer;\n{stuck} got stuck"
    if groups:
        return f"{good} found the {groups} groups;\n{stuck} got stuck"
    return f"{good} found the best answer;\n{stuck} got stuck"


def _answers(analysis: Analysis, results: list[Result]) -> Scene:
    by_answer: dict[bytes, list[Result]] = {}
    for result in results:
        by_answer.setdefault(result.answer, []).append(result)
    best, *others = sorted(by_answer.values(), key=lambda reached: reached[0].run.wcss)
    others.sort(key=len, reverse=True)
    shown, rest = [best, *others[: MOST_ANSWERS - 1]], others[MOST_ANSWERS - 1 :]
    if len(rest) > 1:
        note = f"{sum(map(len, rest))} more reached {len(rest)} other answers."
    else:
        note = f"{len(rest[0])} more reached another answer." if rest else "Click a dot to replay that start."
    return {"board.answers": [_card(analysis, reached) for reached in shown], "board.note": note}


def _card(analysis: Analysis, reached: list[Result]) -> Scene:
    """Return an answer's card. Each press replays the next of the starts that reached it."""
    run, starts, on_show = reached[0].run, [result.start for result in reached], analysis.settings.centers
    following = (starts.index(on_show) + 1) % len(starts) if on_show in starts else 0
    return {
        "count": len(reached),
        "label": f"{len(reached)} reached WCSS {amount(run.wcss, 3)}. Replay one of these starts.",
        "replay": _replay(reached[following]),
        "is_current": on_show in starts,
        "clusters": clusters(analysis.projection, slots_by_position(run.centers)[run.labels]),
    }


def _replay(result: Result) -> str:
    return urlencode({"centers": PARAMETERS["centers"].write(result.start), "step": 1}, safe=",")


def _tally(analysis: Analysis, question: Question, current: Round, votes: list[str]) -> Scene:
    counts, facts = Counter(votes), facts_on_show(analysis)
    texts = {choice["value"]: choice["text"] for choice in current.choices}

    def is_right(vote: str) -> bool:
        with suppress(Refusal):
            return judge(question, vote, facts).right
        return False

    texts = texts or {vote: [f"{vote}{current.unit}"] for vote, _ in counts.most_common(MOST_NUMBERS)}
    bars = [(text, counts[vote], is_right(vote)) for vote, text in texts.items()]
    if others := sum(times for vote, times in counts.items() if vote not in texts):
        bars.append((["Other numbers"], others, False))
    right = sum(times for vote, times in counts.items() if is_right(vote))
    return {
        "board.title": f"{right:,} of {len(votes):,} voted right",
        "board.votes": [
            {"text": text, "count": times, "is_right": is_so, "share": f"--share:{times / (len(votes) or 1):.3f}"}
            for text, times, is_so in bars
        ],
    }
