"""The seeding study: random against k-means++ over many sets, sizes and values of k."""

from statistics import mean

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.comparisons import STUDY_KS, STUDY_SIZES, Case, seeding_study
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.state.settings import DEFAULTS, STARTS
from kmeans_lab.model.wording import amount, percent
from kmeans_presets.catalog import CATALOG, MAIN_SETS

SIGNS = {"win": "+", "tie": "=", "loss": "−"}
OUTCOMES = {
    "win": "{title}, {n} points, k = {k}: a win.",
    "tie": "{title}, {n} points, k = {k}: a tie.",
    "loss": "{title}, {n} points, k = {k}: a loss.",
}


@part(Turn.SLOWEST, showing(view="choose", tab="study"))
def study(analysis: Analysis) -> Scene:
    cases, settings = seeding_study(analysis.progress), analysis.settings
    untouched = settings.sample == DEFAULTS.sample and not analysis.space.scaled
    shown = (settings.set, settings.n, settings.k)
    current = next((case for case in cases if untouched and (case.set, case.n, case.k) == shown), None)
    wins, ties, losses = (sum(case.outcome == outcome for case in cases) for outcome in SIGNS)
    spreads = (
        percent(mean(case.random.spread for case in cases)),
        percent(mean(case.plus_plus.spread for case in cases)),
    )

    def line(name: str, n: int) -> Scene:
        return {"n": n, "cases": [_cell(case, case is current) for case in cases if (case.set, case.n) == (name, n)]}

    return {
        "study.title": f"k-means++ wins {wins}, ties {ties} and loses {losses} of {len(cases)} cases",
        "study.summary": f"Each case compares the best of {STARTS} starts. "
        f"Mean spread: {spreads[0]} with random, {spreads[1]} with k-means++.",
        "study.sets": [
            {
                "title": CATALOG[name].title,
                "ks": [{"k": k} for k in STUDY_KS],
                "sizes": [line(name, n) for n in STUDY_SIZES],
            }
            for name in MAIN_SETS
        ],
        "study.case": _describe(current) if current else "Click a case to open it.",
    }


def _cell(case: Case, current: bool) -> Scene:
    return {
        "sign": SIGNS[case.outcome],
        "outcome": case.outcome,
        "label": _describe(case),
        "change": f"set={case.set}&n={case.n}&k={case.k}&seeding=k-means%2B%2B&start={case.plus_plus.best_start}",
        "current": current,
    }


def _describe(case: Case) -> str:
    outcome = OUTCOMES[case.outcome].format(title=CATALOG[case.set].title, n=case.n, k=case.k)
    return f"{outcome} Best WCSS {amount(case.plus_plus.best)} with k-means++, {amount(case.random.best)} with random."
