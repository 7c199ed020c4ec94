"""The starts of every seeding, side by side."""

import numpy as np

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_core.support.language import tr, trn
from kmeans_core.support.progress import part as stage
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing, unhidden
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.wording import amount, seeding_name
from kmeans_lab.screens.common.wcss_axis import wcss_range


@part(Turn.CHARTS, showing(view="explore", panel="restarts"), unhidden("seedings"))
def seedings(analysis: Analysis) -> Scene:
    names = list(km.SEEDINGS)
    stages = [stage(analysis.progress, at / len(names), (at + 1) / len(names)) for at in range(len(names))]
    fits = [analysis.space.fit(analysis.k, name, progress) for name, progress in zip(names, stages, strict=True)]
    wcss = np.sort([fit.wcss for fit in fits], axis=1)
    worse = np.array([[excess(value, wcss.min()) > 0 for value in row] for row in wcss.tolist()])
    hits = (STARTS - worse.sum(axis=1)).tolist()
    leaders = [seeding_name(name) for name, hit in zip(names, hits, strict=True) if hit == max(hits)]
    columns = np.arange(1, len(names) + 1)
    low, high = wcss_range(wcss.ravel().tolist(), headroom=0.45)
    if len(leaders) == 1:
        title = tr("{seeding} does best", seeding=leaders[0])
    else:
        title = trn("{n} seeding shares first place", "{n} seedings share first place", len(leaders))
    return {
        "seedings/frame": {"low": (0.5, low), "high": (len(names) + 0.5, high)},
        "seedings/starts": {
            "x": (columns[:, None] + np.linspace(-0.36, 0.36, STARTS)).ravel(),
            "wcss": wcss.ravel(),
            "worse": worse.ravel().astype(np.int8),
        },
        "seedings/hits": {"x": columns, "y": [high] * len(names), "text": [f"{hit}/{STARTS}" for hit in hits]},
        "seedings/current": {"x": [names.index(analysis.settings.seeding) + 1]},
        "seedings.title": title,
        "seedings.means": tr("Starts that reach the lowest of all, {wcss}.", wcss=amount(wcss.min())),
        "seedings.text": " ".join(
            trn(
                "{seeding}: {n} of {starts} reaches the lowest; WCSS {low} to {high}.",
                "{seeding}: {n} of {starts} reach the lowest; WCSS {low} to {high}.",
                hit,
                seeding=seeding_name(name),
                starts=STARTS,
                low=amount(row[0]),
                high=amount(row[-1]),
            )
            for name, hit, row in zip(names, hits, wcss.tolist(), strict=True)
        ),
    }
