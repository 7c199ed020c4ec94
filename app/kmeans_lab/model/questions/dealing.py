"""Dealing variants of a question. One with a mistake, or with more than one defensible answer, is dropped."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.timeline import depends_on_convention
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.variants import varied
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.step_checks import step_mistakes

MOST_MISSES = 300  # in a row; there are then taken to be no more variants


def dealt(analysis: Analysis, lesson: Lesson, page: int, seeds: Iterable[int]) -> Iterator[Facts]:
    """Yield the fair variants that these seeds give, all different. `analysis` is of a lab with the lesson's table."""
    seen, misses = set(), 0
    for seed in seeds:
        facts, misses = Facts.as_set_up(analysis, varied(lesson, page, seed), page), misses + 1
        if facts.step.lab not in seen:
            seen.add(facts.step.lab)
            if not objection(facts):
                misses = 0
                yield facts
        if misses == MOST_MISSES:
            return


def objection(facts: Facts) -> str:
    """Return why this variant cannot be asked; empty if it can."""
    if mistake := next(step_mistakes(facts), None):
        return mistake.text
    if facts.live.settings.has_typed_points and depends_on_convention(facts.live.space, facts.live.first_run, None):
        return "a point is equally near two centers, or a cluster runs empty"
    if question := facts.step.question:
        if len({str(facts.written(choice.text, inline=True)) for choice in question.choices}) < len(question.choices):
            return "two choices read the same"
        rightly = replace(facts, answer=facts.value(question.number)) if question.number else None
        if rightly and any(rightly.hold(mistake.when) for mistake in question.mistakes):
            return "a mistake leads to the right answer"
    return ""
