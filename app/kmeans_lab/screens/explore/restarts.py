"""The chart of the best WCSS to expect from 1 to 50 restarts."""

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.trials import CLOSE, MOST_RESTARTS, enough_restarts, pool_of
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common.wcss_axis import wcss_range


@part(Turn.SLOW, showing(view="explore", panel="restarts"), unhidden("restarts"))
def restarts(analysis: Analysis) -> Scene:
    pool = pool_of(analysis)
    counts, best = list(range(1, MOST_RESTARTS + 1)), pool.best.wcss
    expected = [pool.expected_best(number) for number in counts]
    enough = [fewest] if (fewest := enough_restarts(pool)) else []
    low, high = wcss_range([best, *expected])
    if fewest:
        title = trn(
            "Within {share:.0%} of the best takes {n} start",
            "Within {share:.0%} of the best takes {n} starts",
            fewest,
            share=CLOSE,
        )
    else:
        title = tr("Within {share:.0%} of the best takes over {starts} starts", share=CLOSE, starts=MOST_RESTARTS)
    values = (
        trn("{n} start: {wcss}", "{n} starts: {wcss}", n, wcss=amount(expected[n - 1])) for n in (1, 5, 10, 25, 50)
    )
    return {
        "restarts/frame": {"low": (0, low), "high": (MOST_RESTARTS + 1, high)},
        "restarts/curve": {"restarts": counts, "wcss": expected},
        "restarts/best": {"wcss": [best]},
        "restarts/enough": {"restarts": enough, "wcss": [expected[number - 1] for number in enough]},
        "restarts/x_axis": {"axis_label": tr("restarts (estimated from {starts} starts)", starts=len(pool.wcss))},
        "restarts.title": title,
        "restarts.means": tr("What to expect if you keep the best of several."),
        "restarts.text": tr("Expected best WCSS.") + " " + "; ".join(values),
    }
