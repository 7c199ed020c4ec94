"""A learner's way through a lesson: arriving at a step, answering, and starting over."""

from dataclasses import replace

from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.lab import Lab
from kmeans_lab.model.lessons.facts import Facts
from kmeans_lab.model.lessons.format import SHOWABLE, Lesson, Question, Step
from kmeans_lab.model.lessons.judging import judge
from kmeans_lab.model.lessons.records import Record
from kmeans_lab.model.lessons.setups import applied, lend_table, names_in, set_up
from kmeans_lab.model.query import read_query, write_query
from kmeans_lab.model.scene import Message
from kmeans_lab.model.settings import LESSONS, Settings
from kmeans_lab.model.wording import count, shortened


def follow(lab: Lab, query: str, base: Settings) -> tuple[Settings, list[str]]:
    """Apply a query to `base`. One that leads to another step starts from that step's set-up.

    A query that names a point set describes the whole lab, as the page's own address does, and is taken as it is.
    """
    settings, notices = read_query(query, base)
    if not settings.lesson or (settings.lesson, settings.page) == (base.lesson, base.page):
        return settings, notices
    lesson = lab.course.find(settings.lesson)
    if lesson is None:
        notice = f"Ignored lesson={shortened(settings.lesson)} in the link: there is no such lesson here."
        return settings.changed(view=LESSONS), [*notices, notice]
    if settings.page > len(lesson.steps):
        notices.append(f"Ignored page={settings.page} in the link: this lesson has {count(len(lesson.steps), 'step')}.")
    page = settings.page if settings.page <= len(lesson.steps) else 1
    if not lesson.steps[page - 1].question:
        lab.records.keep(lesson, lesson.steps[page - 1], Record(done=True))
    lend_table(lab, lesson)
    if "set" not in names_in(query):
        settings = read_query(query, _opening(lab, lesson, page, settings))[0]
    lab.turn = 0
    return replace(settings, lesson=lesson.name, page=page), notices


def current(lab: Lab) -> tuple[Lesson, Step]:
    lesson = lab.course.find(lab.settings.lesson)
    if lesson is None:
        raise ValueError("No lesson is open.")
    return lesson, lesson.steps[lab.settings.page - 1]


def _opening(lab: Lab, lesson: Lesson, page: int, frame: Settings) -> Settings:
    """A step's set-up, with what an answer has already revealed."""
    step, settings = lesson.steps[page - 1], set_up(lesson, page, frame)
    return applied(step.question.then, settings) if step.question and lab.records.of(lesson, step).tries else settings


def reopened(lab: Lab) -> Settings:
    return _opening(lab, current(lab)[0], lab.settings.page, lab.settings)


def link(lab: Lab) -> str:
    """The page's address. An untouched step has a short one, which stays right when its lesson is revised."""
    settings = lab.settings
    if settings.lesson and settings == lab.twin(reopened(lab)).settings:
        return write_query(settings, only=("lesson", "page", "embed", "hide"))
    return write_query(settings)


def left_out(lab: Lab) -> tuple[str, ...]:
    """The pieces that the link hides, and in a lesson those that the step does not ask for."""
    if not lab.settings.lesson:
        return lab.settings.hide
    lesson, step = current(lab)
    shown = step.show + (step.question.reveal if step.question and lab.records.of(lesson, step).tries else ())
    return (*lab.settings.hide, *(piece for piece in SHOWABLE if piece not in shown))


def answer(analysis: Analysis, message: Message) -> None:
    lab = analysis.lab
    lesson, step, question = _asking(lab)
    given = write_query(lab.settings) if question.kind == "goal" else message["value"]
    right = judge(question, given, Facts(lesson, lab.settings.page, analysis)).right
    before = lab.records.of(lesson, step)
    lab.records.keep(lesson, step, Record(before.done or right, before.tries + (not before.done), given))
    if not before.tries:
        lab.settings = applied(question.then, lab.settings)


def solve(analysis: Analysis, message: Message) -> None:
    """Show one way to meet a task."""
    lab = analysis.lab
    lesson, _, question = _asking(lab)
    lab.settings = applied(question.solution, set_up(lesson, lab.settings.page, lab.settings))
    answer(analysis, message)


def start_over(analysis: Analysis, message: Message) -> None:
    lab = analysis.lab
    lesson = current(lab)[0]
    lab.records.forget(lesson)
    lab.settings = follow(lab, "page=1", replace(lab.settings, page=0))[0]


def restore(analysis: Analysis, message: Message) -> None:
    """Take in the progress that the browser has kept."""
    analysis.lab.records.stored = {str(key): str(text) for key, text in dict(message["value"]).items()}


def _asking(lab: Lab) -> tuple[Lesson, Step, Question]:
    lesson, step = current(lab)
    if step.question is None:
        raise ValueError("This step asks no question.")
    return lesson, step, step.question
