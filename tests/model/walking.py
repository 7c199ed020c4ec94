"""What the random walks choose from, and what they compare the page with."""

import kmeans_core as km
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.state.vocabulary import BESIDE, DETAILS, DRAWN, LINKAGE_TITLES, PANELS, TABS, TOOLS, VIEWS
from kmeans_lab.model.wording import amount
from kmeans_presets import CATALOG
from kmeans_presets.tables import SAMPLES
from tests.model import Page

CHOICES = {
    "view": VIEWS,
    "set": [*CATALOG, DRAWN],
    "n": (30, 57, 90, 150),
    "sample": (1, 2, 3),
    "k": range(1, 9),
    "kmax": (3, 5, 8, 10),
    "start": range(1, STARTS + 1),
    "seeding": km.SEEDINGS,
    "step": range(12),
    "beside": BESIDE,
    "radius": ("", 0.001, 0.1, 50),
    "linkage": LINKAGE_TITLES,
    "panel": PANELS,
    "tab": TABS,
    "detail": DETAILS,
    "tool": ("none", *TOOLS),
    "table": ("own", *SAMPLES),
    "columns": ("", "0", "3,4", "3"),
    "known": range(4),
    **dict.fromkeys(("categories", "log", "aside"), ("", "2", "3")),
    "axes": ("", "3,4", "4,5"),
    **dict.fromkeys(("scale", "prepare", "auto", "best", "territories", "trails", "lines", "unlabeled"), (0, 1)),
    **dict.fromkeys(("partition", "fill"), (0, 1)),
}


def opened(link, progress):
    fresh = Page()
    fresh.session.lab.records = Records(progress)
    fresh.scene.clear()
    fresh.session.forget_shown()
    fresh.send("open", link)
    return fresh


def engines_wcss(lab):
    """The figure that the page should show, from the library alone, with nothing cached."""
    settings, points = lab.settings, lab.space.points
    k = km.choose_k(points, settings.kmax).suggested if settings.auto else settings.k
    k = min(k, len({*map(tuple, points)}))
    if settings.centers and settings.dragged and settings.step == 2:  # still in the hand
        return amount(next(km.steps(points, settings.centers[:k])).wcss)
    if (analysis := lab.analysis()).is_midway:
        moment = analysis.moment
        if moment.claimed_by is None:
            return "–"
        labels = next(km.steps(points, moment.claimed_by)).labels
        centers = moment.centers if moment.kind == "move" else moment.claimed_by
        return amount(((points - centers[labels]) ** 2).sum())
    if settings.centers:
        run = km.lloyd(points, settings.centers[:k])
    elif (labels := lab.analysis().first_labels) is not None:
        run = km.lloyd(points, [points[labels == label].mean(axis=0) for label in range(k)])
    else:
        starts = km.fit(points, k, STARTS, settings.seeding)
        run = starts.best if settings.best else starts.runs[settings.start - 1]
    return amount((km.refine(points, run) if settings.fix else run).wcss)
