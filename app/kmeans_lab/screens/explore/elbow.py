"""The best WCSS for each k, the drops between them, and the elbow."""

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.wording import amount, percent


@part(Turn.SLOW, showing(view="explore", panel="overview"), unhidden("elbow"))
def elbow(analysis: Analysis) -> Scene:
    sweep = analysis.sweep
    wcss, drops = sweep.wcss.tolist(), sweep.drops.tolist()
    ks, top = list(range(1, len(wcss) + 1)), 1.1 * wcss[0] or 1.0
    bend, sharpness = km.find_elbow(wcss)
    title, marked = "This curve has no elbow", [bend] if bend else []
    means = "No k stands out: extra centers keep paying off."
    if analysis.settings.is_before_reveal:
        marked = []
    if bend and sharpness:
        kind = "A weak elbow" if sharpness < km.WEAK_ELBOW else "An elbow"
        title = f"{kind} at k = {bend}"
        means = (
            f"Sharpness {sharpness:,.2f}: the drop into {bend} over the drop out."
            if sharpness < 1e4
            else f"Center {bend + 1} hardly helps."
        )
    if excess(analysis.starts.best.wcss, wcss[analysis.k - 1]) > 0:
        means = f"A split of k = {analysis.k - 1} beats every start: {amount(wcss[analysis.k - 1])}."
    return {
        "elbow/frame": {"low": (0.5, 0), "high": (len(ks) + 0.5, top)},
        "elbow/ticks": {"ticks": ks if len(ks) <= 10 else ks[1::2] if len(ks) <= 14 else ks[4::5]},
        "elbow/curve": {"k": ks, "wcss": wcss},
        "elbow/drops": {"x": [k + 0.5 for k in ks[:-1]], "drop": drops},
        "elbow/current": {"x": [analysis.k], "wcss": [wcss[analysis.k - 1]]},
        "elbow/bend": {
            "k": marked,
            "wcss": [wcss[k - 1] for k in marked],
            "text": ["elbow"] * len(marked),
            "shift": [14 if k < 0.8 * len(ks) else -10 for k in marked],
        },
        "elbow.title": title,
        "elbow.means": means,
        "elbow.text": f"Best WCSS for each k. {means} "
        + "; ".join(
            f"k = {k}: {amount(value)}" + (f", down {percent(drops[k - 2])}" if k > 1 else "")
            for k, value in enumerate(wcss, 1)
        ),
    }
