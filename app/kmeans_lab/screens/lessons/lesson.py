"""The step of a lesson that is open: its text, its question, and the feedback on the latest answer."""

from kmeans_core.support.language import tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.lessons.course import PLAY_FIRST
from kmeans_lab.model.lessons.format import Lesson, Question
from kmeans_lab.model.lessons.records import Record
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.questions.facts import Facts, kind_of
from kmeans_lab.model.questions.judging import as_shown
from kmeans_lab.screens.lessons.contents import link_to
from kmeans_lab.screens.lessons.feedback import feedback_on

_STEP, _DONE_STEP = translatable("Step {number}: {title}"), translatable("Step {number}: {title} (done)")
_LABELS = {"choice": translatable("Question"), "number": translatable("Question"), "goal": translatable("Task")}


@part(Turn.TEXT, lambda analysis: bool(analysis.settings.lesson))
def lesson(analysis: Analysis) -> Scene:
    now, page = analysis.snapshot, analysis.settings.page
    opened, step = now.lesson_step
    facts = Facts(opened, page, analysis)
    place = tr("Step {step} of {steps}:", step=page, steps=len(opened.steps))
    return {
        "lesson.title": opened.title,
        "lesson.place": place + " " if len(opened.steps) > 1 else "",
        "lesson.step": step.title,
        "lesson.language": opened.language,
        "lesson.key": f"{opened.name}/{page}/{step.variant}",
        "lesson.text": facts.written(step.text),
        "lesson.is_sheet": len(opened.steps) == 1 and not step.lab and not step.question,
        "lesson.is_play_first": opened.name == PLAY_FIRST,
        "lesson.can_deal": bool(step.vary),
        "lesson.asks": step.question is not None,
        **(_question(step.question, now.records.of(opened, step), facts) if step.question else {"feedback": []}),
        **_navigation(now, now.course.read(opened.name), page),
        "progress": now.records.stored,
    }


def _question(question: Question, record: Record, facts: Facts) -> Scene:
    feedback = feedback_on(question, record, facts)
    mark, chosen = feedback and feedback["mark"], question.choice(record.answer)
    return {
        "quiz.label": tr("Predict") if question.then or question.reveal else tr(_LABELS[question.kind]),
        "quiz.ask": facts.written(question.ask),
        "quiz.choices": [
            {
                "text": facts.written(choice.text, inline=True),
                "value": choice.id,
                "pressed": str(choice is chosen).lower(),
                "mark": mark if choice is chosen else None,
            }
            for choice in question.choices
        ],
        "quiz.is_number": question.kind == "number",
        "quiz.is_task": question.kind == "goal" and not facts.step.play,
        "quiz.unit": kind_of(question.number).unit if question.number else "",
        "quiz.given": as_shown(record.answer) if question.number else "",
        "quiz.can_solve": question.kind == "goal" and bool(record.answer),
        "feedback": [feedback] if feedback else [],
    }


def _navigation(now: Snapshot, opened: Lesson, page: int) -> Scene:
    records = now.records.progress_in(opened)
    asked = [record for record, step in zip(records, opened.steps, strict=True) if step.question]
    is_last, alone = page == len(records), now.settings.embed
    is_before_course, course = opened.name == PLAY_FIRST, [] if alone or not is_last else now.course.lessons
    later = course[course.index(opened) + 1 :] if opened in course else course
    next_text = tr("Next lesson") if later and later[0].minutes else tr("Next")
    onward = link_to(later[0]) if later else link_to(opened, page + 1)
    return {
        "lesson.pages": [
            link_to(opened, number)
            | {"label": tr(_DONE_STEP if record.done else _STEP, number=number, title=step.title)}
            | {"done": record.done, "current": number == page and "step"}
            for number, (step, record) in enumerate(zip(opened.steps, records, strict=True), 1)
        ]
        if len(records) > 1
        else [],
        "lesson.back": page > 1 and link_to(opened, page - 1)["go"],
        "lesson.next": bool(later or not is_last) and onward["go"],
        "lesson.next_text": tr("Start lesson 1") if is_before_course and later else next_text,
        "lesson.can_skip": is_before_course and not is_last and not alone,
        "lesson.can_explore": is_before_course and is_last and not alone,
        "lesson.next_is_due": records[page - 1].done,
        "lesson.score": _score(asked) if is_last and any(record.tries for record in asked) else "",
    }


def _score(asked: list[Record]) -> str:
    solved, at_once = sum(each.done for each in asked), sum(each.done and each.tries == 1 for each in asked)
    return trn(
        "You have solved {solved} of {n} question, {at_once} at the first try.",
        "You have solved {solved} of {n} questions, {at_once} at the first try.",
        len(asked),
        solved=solved,
        at_once=at_once,
    )
