"""The seeding study: random against k-means++ over many sets, sizes and values of k."""

from statistics import mean

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.comparisons import STUDY_KS, STUDY_SIZES, Case, seeding_study
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.state.settings import DEFAULTS, STARTS
from kmeans_lab.model.wording import amount, percent
from kmeans_presets.catalog import CATALOG, MAIN_SETS

SIGNS = {"win": "+", "tie": "=", "loss": "−"}
OUTCOMES = {
    "win": translatable("{title}, {n} points, k = {k}: a win."),
    "tie": translatable("{title}, {n} points, k = {k}: a tie."),
    "loss": translatable("{title}, {n} points, k = {k}: a loss."),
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
        "study.title": tr(
            "k-means++ wins {wins}, ties {ties} and loses {losses} of {cases} cases",
            wins=wins,
            ties=ties,
            losses=losses,
            cases=len(cases),
        ),
        "study.summary": tr(
            "Each case compares the best of {starts} starts. Mean spread: {random} with random, "
            "{plus_plus} with k-means++.",
            starts=STARTS,
            random=spreads[0],
            plus_plus=spreads[1],
        ),
        "study.sets": [
            {
                "title": tr(CATALOG[name].title),
                "ks": [{"k": k} for k in STUDY_KS],
                "sizes": [line(name, n) for n in STUDY_SIZES],
            }
            for name in MAIN_SETS
        ],
        "study.case": _describe(current) if current else tr("Click a case to open it."),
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
    outcome = tr(OUTCOMES[case.outcome], title=tr(CATALOG[case.set].title), n=case.n, k=case.k)
    best = {"plus_plus": amount(case.plus_plus.best), "random": amount(case.random.best)}
    return outcome + " " + tr("Best WCSS {plus_plus} with k-means++, {random} with random.", **best)
