"""The one chart that stands beside a slide's plot."""

from collections import Counter
from collections.abc import Iterator

from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.comparisons import seeding_study
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.state.vocabulary import METHODS
from kmeans_lab.model.visit.hiding import hidden_pieces
from kmeans_lab.screens.lecture.clicker import is_held_back, is_presenting, question_of, shows_points

CHARTS = (
    *("elbow", "spread", "answers", "restarts", "seedings", "numbers", "beside", "method"),
    *("rules", "study", "scoreboard", "silhouettes", "verdict", "segments", "bits", "pixels"),
)
_IN_PANEL = {"overview": ("elbow", "spread"), "restarts": ("restarts", "seedings")}
_OUTCOMES = {
    # Translators: the cases in which k-means++ wins against random seeding.
    "win": translatable("Wins"),
    # Translators: the cases in which k-means++ and random seeding do equally well.
    "tie": translatable("Ties"),
    # Translators: the cases in which k-means++ loses against random seeding.
    "loss": translatable("Loses"),
}


def chart_on_slide(analysis: Analysis) -> str:
    """Return one of CHARTS, or "" for none. What Reveal brought in comes before what was there already."""
    if not shows_points(analysis):
        return ""
    settings, hidden, question = analysis.settings, hidden_pieces(analysis.snapshot), question_of(analysis)
    if settings.beside != "none":
        return "method" if settings.beside in METHODS else "beside"
    if settings.unlabeled and not settings.lesson:
        return ""
    pieces = [piece for piece in _pieces_of_view(analysis) if piece not in hidden]
    piece = next((each for each in pieces if question and each in question.reveal), pieces[0] if pieces else "")
    return settings.tab if piece == "rules" else piece


def _pieces_of_view(analysis: Analysis) -> Iterator[str]:
    """Yield the charts that the view has, the most telling first."""
    settings = analysis.settings
    yield from {
        "explore": _IN_PANEL.get(settings.panel, (settings.panel,)),
        "choose": ("rules", "silhouettes", "verdict"),
        "data": ("segments",),
        "picture": ("bits", "pixels"),
    }[settings.view]


@part(Turn.TEXT, is_presenting)
def slide_chart(analysis: Analysis) -> Scene:
    chosen, hide = chart_on_slide(analysis), analysis.settings.hide
    others = [piece for piece in hide if piece not in ("elbow", "spread")]
    ways = {tr("Elbow"): ["spread"], tr("Starts"): ["elbow"], tr("No chart"): ["elbow", "spread"]}
    can_choose = analysis.settings.view == "explore" and not analysis.settings.lesson
    return {
        **{f"slide.shows_{name}": name == chosen for name in CHARTS},
        "slide.charts": [
            {"text": text, "change": f"panel=overview&beside=none&hide={','.join(others + left_out)}"}
            for text, left_out in ways.items()
            if can_choose
        ],
    }


@part(Turn.SLOWEST, is_presenting, lambda analysis: chart_on_slide(analysis) == "study")
def slide_study(analysis: Analysis) -> Scene:
    """The seeding study as three bars, since its grid of cases is too fine for a hall."""
    cases = [] if is_held_back(analysis) else seeding_study(analysis.progress)
    counts = Counter(case.outcome for case in cases)
    rows = (
        {"label": tr(label), "count": counts[outcome] if cases else "?", "share": counts[outcome] / (len(cases) or 1)}
        for outcome, label in _OUTCOMES.items()
    )
    return {"slide.study": list(rows)}
