"""A learner's actions: answering, asking to be shown, and starting over."""

from dataclasses import replace
from itertools import count
from random import randrange

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import Lesson, LessonStep, Question
from kmeans_lab.model.lessons.records import Record, Records
from kmeans_lab.model.lessons.setups import applied, set_up
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import as_kept, judge
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.refusal import Refusal


@action("answer")
def answer(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Judge and record an answer. The first one applies `then`; a later one also undoes the feedback's buttons."""
    lesson, step, question = _asking(analysis)
    facts, before = Facts(lesson, lab.settings.page, analysis), lab.records.of(lesson, step)
    link, is_task = write_query(lab.settings), question.kind == "goal"
    given = link if is_task else str(message["value"])
    given = as_kept(given) if question.number else given
    right = judge(question, given, facts).right
    if not before.answer:
        lab.settings = applied(question.then, lab.settings)
    elif not is_task:
        from kmeans_lab.model.questions.feedback_links import undone  # slow to import

        restored = undone(question, facts)
        if judge(question, given, restored).right == right:  # or the learner has answered about the lab as it is
            lab.settings, link = restored.live.snapshot.settings, write_query(restored.live.settings)
    chosen, asked_at = question.choice(given), link if question.is_live and not is_task else ""
    record = Record(before.done or right, before.tries + (not before.done), chosen.id if chosen else given, asked_at)
    lab.records = lab.records.keeping(lesson, step, record)


@action("solve")
def solve(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Show a task's solution, with `then` applied if the goal still holds. It does not count as solving."""
    lesson, step, question = _asking(analysis)
    if not question.solutions:
        raise Refusal(tr("Only a task has a solution to show."))
    page = lab.settings.page
    plain = set_up(lesson, page, lab.settings)
    ways = [applied(question.solutions[0], base) for base in (applied(question.then, plain), plain)]
    lab.settings = next((way for way in ways if Facts(lesson, page, analysis.at(way)).hold(question.goal)), ways[0])
    before = lab.records.of(lesson, step)
    shown = replace(before, tries=max(1, before.tries), answer=write_query(lab.settings), lab="", shown=True)
    lab.records = lab.records.keeping(lesson, step, shown)


@action("deal")
def deal(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Open another variant of this step."""
    from kmeans_lab.model.questions.dealing import dealt  # slow to import

    (opened, step), page = analysis.snapshot.lesson_step, lab.settings.page
    variants = dealt(analysis, lab.course.read(opened.name), page, count(randrange(1, 10**6)))
    fresh = next((facts for facts in variants if facts.step.lab != step.lab), None)
    if fresh is None:
        raise Refusal(tr("This question has no other variant."))
    lab.settings = follow(lab, {"variant": fresh.step.variant}, lab.settings)[0]


@action("start over")
def start_over(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.records = lab.records.without(analysis.snapshot.lesson_step[0])
    lab.settings = follow(lab, {"page": 1}, replace(lab.settings, page=0))[0]


@action("progress")
def restore(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Take in the progress that the browser has kept."""
    lab.records = Records({str(key): str(text) for key, text in dict(message["value"]).items()})


def _asking(analysis: Analysis) -> tuple[Lesson, LessonStep, Question]:
    lesson, step = analysis.snapshot.lesson_step
    if step.question is None:
        raise Refusal(tr("This step asks no question."))
    return lesson, step, step.question
