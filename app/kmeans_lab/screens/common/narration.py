"""The sentences that say what a run found and what each step did."""

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.timeline import Moment
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.wording import amount, count, percent, shortened

FOUND = 0.85  # an adjusted Rand index from here up counts as finding the true groups


def finding(analysis: Analysis) -> str:
    """Return a title that compares the finished run with the true groups, if they are known."""
    space, k = analysis.space, analysis.k
    if analysis.settings.view == "data":
        return f"{count(k, 'segment')} in {count(space.n, 'row')}"
    if k == 1:
        return "One cluster, centered on the mean"
    if space.true_k is None or analysis.settings.is_before_reveal:
        return f"{k} clusters in {count(space.n, 'point')}"
    if space.true_k == 1:
        return f"{k} clusters where there are no groups"
    if k != space.true_k:
        return f"{k} clusters, though there are {space.true_k} groups"
    if _finds_groups(analysis, analysis.run):
        return f"This {'run' if analysis.is_own_run else 'start'} finds the {k} groups"
    if _finds_groups(analysis, analysis.starts.best):
        return f"Converged, but it misses the {k} groups"
    return f"Even the best start misses the {k} groups"


def about(analysis: Analysis) -> str:
    space = analysis.space
    if space.d > 2:
        return f"{shortened(space.title)}: {space.d:,} columns, seen flat, so clusters may seem to overlap."
    return f"{space.title}: {space.about[0].lower()}{space.about[1:]}"


def _finds_groups(analysis: Analysis, run: km.Run) -> bool:
    return (analysis.space.match(run.labels) or 0) >= FOUND


def standing(analysis: Analysis) -> str:
    """Return a sentence that compares this run, or the dragged centers, with this seeding's best start."""
    gap = analysis.excess
    if not analysis.run.converged and not analysis.is_held:
        return f"Unfinished: stopped after {count(analysis.run.iterations, 'iteration')}"
    if gap < 0:
        return f"{percent(-gap)} better than the best start"
    if gap == 0:
        return "As good as the best start" if analysis.is_own_run else f"None of these {STARTS} starts does better"
    return (
        f"{gap + 1:,.1f}× worse than the best start" if 1 <= gap < 1e6 else f"{percent(gap)} worse than the best start"
    )


def rank(analysis: Analysis) -> str:
    ahead = sum(excess(analysis.reported_wcss, wcss) > 0 for wcss in analysis.starts.wcss.tolist())
    return f"{ahead or 'None'} of {STARTS} starts {'beats' if ahead <= 1 else 'beat'} {whose(analysis)}"


def whose(analysis: Analysis) -> str:
    return "your centers" if analysis.is_held else "this run"


def in_play(analysis: Analysis) -> tuple[str, str]:
    """Return a title and a sentence for a run of the learner's own, in words that need no lesson first."""
    moment, k = analysis.moments[analysis.step], analysis.k
    if analysis.is_placing:
        left = k - len(analysis.settings.taps)
        title = f"Tap {count(k, 'place')} on the plot" if left == k else f"Tap {left} more"
        return title, "Each tap puts down a center."
    match moment.kind:
        case "seed":
            return f"{count(k, 'center')}, ready to go", "No point belongs to one yet."
        case "assign" if moment.wcss_before is None:
            return "Each point joins its nearest center", "It takes that center’s color."
        case "assign":
            return f"{count(moment.changed, 'point')} changed color", "Another center is now nearer."
        case "move" if moment.jumped:
            return "A center with no points jumps", "It goes to the point that is farthest from its center."
        case "move":
            return "Each center moves to the middle", "That is the mean of its own points."
        case "end" if analysis.run.converged:
            settled = "No point changed color, so the loop has stopped."
            if analysis.space.true_k != k:
                return "Nothing changes any more", settled
            is_found = _finds_groups(analysis, analysis.run)
            return f"Done: it found the {k} groups" if is_found else f"Stuck: it missed the {k} groups", settled
    return describe(analysis, moment)


def describe(analysis: Analysis, moment: Moment) -> tuple[str, str]:
    """Return a title for a moment of the run, and a sentence on what just happened."""
    k, wcss, before = analysis.k, amount(moment.wcss or 0), amount(moment.wcss_before or 0)
    match moment.kind:
        case "points":
            return (
                "Points without labels",
                f"All that k-means is given: {count(analysis.space.n, 'point')} and k = {k}.",
            )
        case "label":
            how = "its first cluster" if analysis.settings.labels else f"one of {count(k, 'cluster')} at random"
            return "First labels", f"Each point is given {how}. There are no centers yet."
        case "seed" if moment.given is not None:
            return f"Seed: {count(k, 'center')}", "Each center starts at the mean of the points with its label."
        case "pick" if analysis.space.is_large:
            return f"Seed: center {len(moment.centers)} of {k}", "The next center is picked among the far points."
        case "pick":
            return f"Seed: center {len(moment.centers)} of {k}", _NEXT_PICK[analysis.settings.seeding]
        case "seed":
            where = "where you placed it" if analysis.settings.centers else "on a point that the seeding picked"
            return f"Seed: {count(k, 'center')}", f"Each center starts {where}."
        case "assign" if analysis.is_held:
            return (
                f"Your centers: WCSS {wcss}",
                "Every point joins its nearest center. Can you get WCSS lower?",
            )
        case "assign" if moment.given is not None:
            return (
                "Iteration 1: assign",
                f"Every point joins its nearest center; {moment.changed:,} changed. WCSS is {wcss}.",
            )
        case "assign" if moment.wcss_before is None:
            return "Iteration 1: assign", f"Every point joins its nearest center. WCSS is {wcss}."
        case "assign":
            switched = (
                f"{count(moment.changed, 'point' if analysis.space.is_large else 'ringed point')} changed cluster"
            )
            return f"Iteration {moment.iteration}: assign", f"{switched}. WCSS: {before} → {wcss}."
        case "move" if moment.jumped:
            empty = f"{count(len(moment.jumped), 'center')} with no points jumped to the farthest point"
            return (
                f"Iteration {moment.iteration}: move",
                f"{empty}. WCSS: {before} → {wcss}.",
            )
        case "move":
            return (
                f"Iteration {moment.iteration}: move",
                f"Each center moved to the mean of its points. WCSS: {before} → {wcss}.",
            )
        case "end" if not analysis.first_run.converged:
            return "Unfinished", f"The run reached the iteration cap with points still switching. WCSS is {wcss}."
        case "end":
            return (
                f"Converged after {count(moment.iteration - 1, 'iteration')}",
                f"No point changed cluster, so the loop stops at WCSS {wcss}.",
            )
        case "swap":
            return "Fix: move a center", "The least useful center jumps to where a center is most needed."
        case "kept":
            return "Fix: better, so keep it", f"Running the loop again lowers WCSS from {before} to {wcss}."
        case "undone":
            return "Fix: no better, so go back", f"Running the loop again ends at WCSS {wcss}, against {before} before."
        case "fixed" if moment.wcss == moment.wcss_before:
            return "Fix: nothing better found", f"No move lowered WCSS from {wcss}, so the answer stays."
        case "fixed":
            better = f" Start {analysis.starts.best_index + 1} is better still." if analysis.excess > 0 else ""
            return "Improved", f"WCSS fell from {before} to {wcss}.{better}"


_NEXT_PICK = {
    "k-means++": "A point’s area shows its chance of being next, which grows with squared distance.",
    "greedy-k-means++": "A point’s area shows its chance of being a candidate; the best candidate is next.",
    "farthest": "The next center will be the large point: the one farthest from all centers so far.",
}
