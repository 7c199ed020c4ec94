"""The chart of each start's final WCSS."""

from kmeans_core.starts import excess
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common import narration
from kmeans_lab.screens.common.wcss_axis import wcss_range


@part(Turn.CHARTS, showing(view="explore", panel="overview"), unhidden("spread"))
def spread(analysis: Analysis) -> Scene:
    starts = analysis.starts
    wcss, best = starts.wcss.tolist(), starts.best.wcss
    worse = [excess(value, best) > 0 for value in wcss]
    own = [analysis.reported_wcss] if analysis.is_own_run else []
    current = [] if analysis.is_own_start else [analysis.start]
    low, high = wcss_range([*wcss, *own], headroom=0.3 if own else 0.15)
    if own:
        title = narration.rank(analysis)
    elif any(worse):
        title = f"{sum(worse)} of {STARTS} starts {'ends' if sum(worse) == 1 else 'end'} worse than the best"
    else:
        title = f"All {STARTS} starts reach the same {'answer' if starts.answer_count == 1 else 'WCSS'}"
    listed = ", ".join(f"start {index}: {amount(value)}" for index, value in enumerate(wcss, 1) if worse[index - 1])
    return {
        "spread/frame": {"low": (0.3, low), "high": (STARTS + 0.7, high)},
        "spread/starts": {
            "start": list(range(1, STARTS + 1)),
            "wcss": wcss,
            "best": [best] * STARTS,
            "worse": list(map(int, worse)),
        },
        "spread/current": {"x": current, "wcss": [wcss[start - 1] for start in current]},
        "spread/own": {"wcss": own, "text": [narration.whose(analysis)] * len(own)},
        "spread.title": title,
        "spread.means": "Each dot is a run from its own starting centers.",
        "spread.text": f"WCSS for each start. The best is {amount(best)}. " + (f"Worse: {listed}." if listed else ""),
    }
