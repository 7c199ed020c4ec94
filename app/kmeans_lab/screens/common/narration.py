"""The sentences that say what a run found and what each step did."""

import kmeans_core as km
from kmeans_core.starts import excess
from kmeans_core.support.language import tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.timeline import Moment
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.wording import amount, percent, shortened

FOUND = 0.85  # an adjusted Rand index from here up counts as finding the true groups


def finding(analysis: Analysis) -> str:
    """Return a title that compares the finished run with the true groups, if they are known."""
    space, k = analysis.space, analysis.k
    if analysis.settings.view == "data":
        return trn("{n} segment in {rows:,} rows", "{n} segments in {rows:,} rows", k, rows=space.n)
    if k == 1:
        return tr("One cluster, centered on the mean")
    if space.true_k is None or analysis.settings.is_before_reveal:
        return trn("{n} cluster in {points:,} points", "{n} clusters in {points:,} points", k, points=space.n)
    if space.true_k == 1:
        return trn("{n} cluster where there are no groups", "{n} clusters where there are no groups", k)
    if k != space.true_k:
        return trn(
            "{n} cluster, though there are {groups} groups",
            "{n} clusters, though there are {groups} groups",
            k,
            groups=space.true_k,
        )
    if finds_groups(analysis, analysis.run):
        if analysis.is_own_run:
            return trn("This run finds the {n} group", "This run finds the {n} groups", k)
        return trn("This start finds the {n} group", "This start finds the {n} groups", k)
    if finds_groups(analysis, analysis.starts.best):
        return trn("Converged, but it misses the {n} group", "Converged, but it misses the {n} groups", k)
    return trn("Even the best start misses the {n} group", "Even the best start misses the {n} groups", k)


def about(analysis: Analysis) -> str:
    space = analysis.space
    if space.d > 2:
        return trn(
            "{title}: {n:,} column, seen flat, so clusters may seem to overlap.",
            "{title}: {n:,} columns, seen flat, so clusters may seem to overlap.",
            space.d,
            title=shortened(space.title),
        )
    return tr("{title}: {sentence}", title=space.title, sentence=space.about)


def spoken(title: str, sentence: str) -> str:
    """Return a title and the sentence below it, as a screen reader should say them."""
    return tr("{title}. {sentence}", title=title, sentence=sentence)


def finds_groups(analysis: Analysis, run: km.Run) -> bool:
    return (analysis.space.match(run.labels) or 0) >= FOUND


def standing(analysis: Analysis) -> str:
    """Return a sentence that compares this run, or the dragged centers, with this seeding's best start."""
    gap, run = analysis.excess, analysis.run
    if not run.converged and not analysis.is_held:
        return trn(
            "Unfinished: stopped after {n:,} iteration", "Unfinished: stopped after {n:,} iterations", run.iterations
        )
    if gap < 0:
        return tr("{percent} better than the best start", percent=percent(-gap))
    if gap == 0 and analysis.is_own_run:
        return tr("As good as the best start")
    if gap == 0:
        return tr("None of these {starts} starts does better", starts=STARTS)
    if 1 <= gap < 1e6:
        return tr("{times:,.1f}× worse than the best start", times=gap + 1)
    return tr("{percent} worse than the best start", percent=percent(gap))


def rank(analysis: Analysis) -> str:
    ahead = sum(excess(analysis.reported_wcss, wcss) > 0 for wcss in analysis.starts.wcss.tolist())
    if not ahead and analysis.is_held:
        return tr("None of {starts} starts beats your centers", starts=STARTS)
    if not ahead:
        return tr("None of {starts} starts beats this run", starts=STARTS)
    if analysis.is_held:
        return trn(
            "{n} of {starts} starts beats your centers",
            "{n} of {starts} starts beat your centers",
            ahead,
            starts=STARTS,
        )
    return trn("{n} of {starts} starts beats this run", "{n} of {starts} starts beat this run", ahead, starts=STARTS)


def in_play(analysis: Analysis) -> tuple[str, str]:
    """Return a title and a sentence for a run of the learner's own, in words that need no lesson first."""
    moment, k = analysis.moments[analysis.step], analysis.k
    if analysis.is_placing:
        left = k - len(analysis.settings.taps)
        if left == k:
            title = trn("Tap {n} place on the plot", "Tap {n} places on the plot", k)
        else:
            # Translators: more places on the plot.
            title = trn("Tap {n} more", "Tap {n} more", left)
        return title, tr("Each tap puts down a center.")
    match moment.kind:
        case "seed":
            return trn("{n} center, ready to go", "{n} centers, ready to go", k), tr("No point belongs to one yet.")
        case "assign" if moment.wcss_before is None:
            return tr("Each point joins its nearest center"), tr("It takes that center’s color.")
        case "assign":
            title = trn("{n:,} point changed color", "{n:,} points changed color", moment.changed)
            return title, tr("Another center is now nearer.")
        case "move" if moment.jumped:
            return tr("A center with no points jumps"), tr("It goes to the point that is farthest from its center.")
        case "move":
            return tr("Each center moves to the middle"), tr("That is the mean of its own points.")
        case "end" if analysis.run.converged:
            settled = tr("No point changed color, so the loop has stopped.")
            if analysis.space.true_k != k:
                return tr("Nothing changes any more"), settled
            if finds_groups(analysis, analysis.run):
                return trn("Done: it found the {n} group", "Done: it found the {n} groups", k), settled
            return trn("Stuck: it missed the {n} group", "Stuck: it missed the {n} groups", k), settled
    return describe(analysis, moment)


def describe(analysis: Analysis, moment: Moment) -> tuple[str, str]:
    """Return a title for a moment of the run, and a sentence on what just happened."""
    k, wcss, before = analysis.k, amount(moment.wcss or 0), amount(moment.wcss_before or 0)
    match moment.kind:
        case "points":
            return tr("Points without labels"), trn(
                "All that k-means is given: {n:,} point and k = {k}.",
                "All that k-means is given: {n:,} points and k = {k}.",
                analysis.space.n,
                k=k,
            )
        case "label" if analysis.settings.labels:
            return tr("First labels"), tr("Each point is given its first cluster. There are no centers yet.")
        case "label":
            return tr("First labels"), trn(
                "Each point is given one of {n} cluster at random. There are no centers yet.",
                "Each point is given one of {n} clusters at random. There are no centers yet.",
                k,
            )
        case "pick":
            # Translators: "Seed" names the step that chooses the starting centers.
            title = tr("Seed: center {number} of {k}", number=len(moment.centers), k=k)
            if analysis.space.is_large:
                return title, tr("The next center is picked among the far points.")
            return title, tr(_NEXT_PICK[analysis.settings.seeding])
        case "seed":
            return trn("Seed: {n} center", "Seed: {n} centers", k), _where_centers_start(analysis, moment)
        case "assign" if analysis.is_held:
            title = tr("Your centers: WCSS {wcss}", wcss=wcss)
            return title, tr("Every point joins its nearest center. Can you get WCSS lower?")
        case "assign":
            title = tr("Iteration {number}: assign", number=moment.iteration)
            return title, f"{_who_joined(analysis, moment)} {_wcss_after(moment)}"
        case "move":
            title = tr("Iteration {number}: move", number=moment.iteration)
            return title, f"{_who_moved(moment)} {_wcss_after(moment)}"
        case "end" if not analysis.first_run.converged:
            sentence = tr(
                "The run reached the iteration limit while points still changed cluster. WCSS is {wcss}.", wcss=wcss
            )
            return tr("Unfinished"), sentence
        case "end":
            return (
                trn("Converged after {n:,} iteration", "Converged after {n:,} iterations", moment.iteration - 1),
                tr("No point changed cluster, so the loop stops at WCSS {wcss}.", wcss=wcss),
            )
        case "swap":
            # Translators: "Fix" names the step that repairs a poor answer.
            title = tr("Fix: move a center")
            return title, tr("The least useful center jumps to where a center is most needed.")
        case "kept":
            sentence = tr("Running the loop again lowers WCSS from {before} to {wcss}.", before=before, wcss=wcss)
            return tr("Fix: better, so keep it"), sentence
        case "undone":
            sentence = tr(
                "Running the loop again ends at WCSS {wcss}, against {before} before.", before=before, wcss=wcss
            )
            return tr("Fix: no better, so go back"), sentence
        case "fixed" if moment.wcss == moment.wcss_before:
            return tr("Fix: nothing better found"), tr(
                "No move lowered WCSS from {wcss}, so the answer stays.", wcss=wcss
            )
        case "fixed":
            sentence = tr("WCSS fell from {before} to {wcss}.", before=before, wcss=wcss)
            if analysis.excess > 0:
                sentence += " " + tr("Start {start} is better still.", start=analysis.starts.best_index + 1)
            return tr("Improved"), sentence


def _where_centers_start(analysis: Analysis, moment: Moment) -> str:
    if moment.given is not None:
        return tr("Each center starts at the mean of the points with its label.")
    if analysis.settings.centers:
        return tr("Each center starts where you placed it.")
    return tr("Each center starts on a point that the seeding picked.")


def _who_joined(analysis: Analysis, moment: Moment) -> str:
    if moment.given is not None:
        return trn(
            "Every point joins its nearest center; {n:,} changed.",
            "Every point joins its nearest center; {n:,} changed.",
            moment.changed,
        )
    if moment.wcss_before is None:
        return tr("Every point joins its nearest center.")
    if analysis.space.is_large:
        return trn("{n:,} point changed cluster.", "{n:,} points changed cluster.", moment.changed)
    # Translators: the plot draws a ring around each of these points.
    return trn("{n:,} ringed point changed cluster.", "{n:,} ringed points changed cluster.", moment.changed)


def _who_moved(moment: Moment) -> str:
    if not moment.jumped:
        return tr("Each center moved to the mean of its points.")
    return trn(
        "{n} center with no points jumped to the farthest point.",
        "{n} centers with no points jumped to the farthest point.",
        len(moment.jumped),
    )


def _wcss_after(moment: Moment) -> str:
    wcss = amount(moment.wcss or 0)
    if moment.wcss_before is None or moment.given is not None:
        return tr("WCSS is {wcss}.", wcss=wcss)
    return tr("WCSS: {before} → {wcss}.", before=amount(moment.wcss_before), wcss=wcss)


_NEXT_PICK = {
    "k-means++": translatable("A point’s area shows its chance of being next, which grows with squared distance."),
    "greedy-k-means++": translatable(
        "A point’s area shows its chance of being a candidate; the best candidate is next."
    ),
    "farthest": translatable("The next center will be the large point: the one farthest from all centers so far."),
}
