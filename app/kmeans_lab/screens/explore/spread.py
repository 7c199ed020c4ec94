"""The chart of each start's final WCSS."""

from kmeans_core.starts import excess
from kmeans_core.support.language import series, tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.playing import tries_in
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import PARAMETERS, STARTS
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common import narration
from kmeans_lab.screens.common.wcss_axis import wcss_range

MOST_TRIES = 5
FIRST_TRY, TRY_GAP = STARTS + 3.0, 2.0  # where the learner's tries stand, to the right of the starts


@part(Turn.CHARTS, showing(view="explore", panel="overview"), unhidden("spread"))
def spread(analysis: Analysis) -> Scene:
    starts = analysis.starts
    wcss, best = starts.wcss.tolist(), starts.best.wcss
    worse = [excess(value, best) > 0 for value in wcss]
    is_marked = not (analysis.is_midway or analysis.play)  # a mark would give the ending away
    own = [analysis.reported_wcss] if analysis.is_own_run and is_marked else []
    current = [analysis.start] if is_marked and not (analysis.is_own_start or analysis.shows_segments) else []
    tries = _tries(analysis) if analysis.play else []
    places = [FIRST_TRY + TRY_GAP * at for at in range(len(tries))]
    stuck = [excess(value, best) > 0 for value in tries]
    low, high = wcss_range([*wcss, *own, *tries], headroom=0.5 if analysis.play else 0.3 if own else 0.15)
    return {
        "spread/frame": {
            "low": (0.3, low),
            "high": (max([FIRST_TRY, *places]) + 2 if analysis.play else STARTS + 0.7, high),
        },
        "spread/x_axis": {"visible": not analysis.play},  # a player has not met the starts' numbers, or WCSS
        "spread/y_axis": {"axis_label": tr("error") if analysis.play else tr("WCSS")},
        "spread/tries": {"x": places, "wcss": tries, "best": [best] * len(tries), "worse": list(map(int, stuck))},
        "spread/yours": _try_band(places, high) if analysis.play else {"x": [], "left": [], "wcss": [], "text": []},
        "spread/starts": {
            "start": list(range(1, STARTS + 1)),
            "wcss": wcss,
            "best": [best] * STARTS,
            "worse": list(map(int, worse)),
        },
        "spread/current": {"x": current, "wcss": [wcss[start - 1] for start in current]},
        "spread/own": {"wcss": own, "text": [tr("your centers") if analysis.is_held else tr("this run")] * len(own)},
        "spread.title": narration.rank(analysis) if own else _title(analysis, sum(worse)),
        "spread.means": tr("Each dot is one run. Lower is better."),
        "spread.text": _in_words(best, {at + 1: value for at, value in enumerate(wcss) if worse[at]}, tries),
    }


def _title(analysis: Analysis, worse: int) -> str:
    if analysis.play:
        return trn(
            "{n} of {starts} random starts gets stuck", "{n} of {starts} random starts get stuck", worse, starts=STARTS
        )
    if worse:
        return trn(
            "{n} of {starts} starts ends worse than the best",
            "{n} of {starts} starts end worse than the best",
            worse,
            starts=STARTS,
        )
    if analysis.starts.answer_count == 1:
        return tr("All {starts} starts reach the same answer", starts=STARTS)
    return tr("All {starts} starts reach the same WCSS", starts=STARTS)


def _in_words(best: float, worse: dict[int, float], tries: list[float]) -> str:
    sentences = [tr("WCSS for each start. The best is {wcss}.", wcss=amount(best))]
    if worse:
        starts = series(tr("start {start}: {wcss}", start=start, wcss=amount(wcss)) for start, wcss in worse.items())
        sentences.append(tr("Worse: {starts}.", starts=starts))
    if tries:
        sentences.append(tr("Your tries: {values}.", values=series(map(amount, tries))))
    return " ".join(sentences)


def _tries(analysis: Analysis) -> list[float]:
    """Return the final WCSS of the learner's latest runs in this lesson."""
    written = tries_in(analysis.snapshot.lesson_step[0], analysis.snapshot.records)[-MOST_TRIES:]
    starts = [PARAMETERS["centers"].read(text) for text in written]
    fitting = [centers for centers in starts if len(centers) == analysis.k and analysis.space.d == 2]
    return [analysis.at(changed(analysis.settings, centers=centers)).run.wcss for centers in fitting]


def _try_band(places: list[float], top: float) -> Scene:
    """Return the shaded and labeled part of the chart that holds the learner's tries."""
    return {
        "x": [(FIRST_TRY + max([FIRST_TRY, *places])) / 2],
        "left": [FIRST_TRY - 2],
        "wcss": [top],
        "text": [trc("above the learner’s own tries in a chart", "you")],
    }
