"""The class's votes on the projector, once the answer is revealed."""

from collections import Counter
from contextlib import suppress

from kmeans_core.support.language import localized, tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.questions.judging import judge
from kmeans_lab.screens.lecture.ballot import ballot_of
from kmeans_lab.screens.lecture.class_rounds import facts_on_show
from kmeans_lab.screens.lecture.room import Round
from kmeans_presets.refusal import Refusal

MOST_NUMBERS = 5  # that get a bar of their own


def tally(analysis: Analysis, question: Question, current: Round, votes: list[str]) -> Scene:
    """Return a bar for each choice, or for each of the most common numbers."""
    counts, facts = Counter(votes), facts_on_show(analysis)
    ballot = ballot_of(analysis.snapshot.course, current)

    def is_right(vote: str) -> bool:
        with suppress(Refusal):
            return judge(question, vote, facts).right
        return False

    common = [vote for vote, _ in counts.most_common(MOST_NUMBERS)]
    texts = ballot.choices or {vote: [localized(vote) + ballot.unit] for vote in common}
    bars = [(text, counts[vote], is_right(vote)) for vote, text in texts.items()]
    if others := sum(times for vote, times in counts.items() if vote not in texts):
        bars.append(([tr("Other numbers")], others, False))
    right = sum(times for vote, times in counts.items() if is_right(vote))
    return {
        "board.title": trn("{n:,} of {all:,} voted right", "{n:,} of {all:,} voted right", right, all=len(votes)),
        "board.votes": [
            {"text": text, "count": times, "is_right": is_so, "share": f"--share:{times / (len(votes) or 1):.3f}"}
            for text, times, is_so in bars
        ],
    }
