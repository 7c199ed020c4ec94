"""The best WCSS for each k, the drops between them, and the elbow."""

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_core.support.language import tr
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
    title, marked = tr("This curve has no elbow"), [bend] if bend else []
    means = tr("No k stands out: each extra center still helps.")
    if bend and sharpness:
        is_weak = sharpness < km.WEAK_ELBOW
        title = tr("A weak elbow at k = {k}", k=bend) if is_weak else tr("An elbow at k = {k}", k=bend)
        if sharpness < 1e4:
            # Translators: the drop in WCSS from k − 1 to k, divided by the drop from k to k + 1.
            means = tr("Sharpness {sharpness:,.2f}: the drop into {k} over the drop out.", sharpness=sharpness, k=bend)
        else:
            means = tr("Center {number} hardly helps.", number=bend + 1)
    if excess(analysis.starts.best.wcss, current := wcss[analysis.k - 1]) > 0:
        # Translators: splitting a cluster of the answer for this k gives a lower WCSS than any start does.
        means = tr("A split of k = {k} beats every start: {wcss}.", k=analysis.k - 1, wcss=amount(current))
    spoken = [means]
    if analysis.settings.is_before_reveal:
        marked, spoken = [], []
    values = [f"k = 1: {amount(wcss[0])}"]
    for k, value, drop in zip(ks[1:], wcss[1:], drops, strict=True):
        values.append(tr("k = {k}: {wcss}, down {percent}", k=k, wcss=amount(value), percent=percent(drop)))
    return {
        "elbow/frame": {"low": (0.5, 0), "high": (len(ks) + 0.5, top)},
        "elbow/ticks": {"ticks": ks if len(ks) <= 10 else ks[1::2] if len(ks) <= 14 else ks[4::5]},
        "elbow/curve": {"k": ks, "wcss": wcss},
        "elbow/drops": {"x": [k + 0.5 for k in ks[:-1]], "drop": drops},
        "elbow/current": {"x": [analysis.k], "wcss": [current]},
        "elbow/bend": {
            "k": marked,
            "wcss": [wcss[k - 1] for k in marked],
            "text": [tr("elbow")] * len(marked),
            "shift": [14 if k < 0.8 * len(ks) else -10 for k in marked],
        },
        "elbow.title": title,
        "elbow.means": means,
        "elbow.text": " ".join([tr("Best WCSS for each k."), *spoken, "; ".join(values)]),
    }
