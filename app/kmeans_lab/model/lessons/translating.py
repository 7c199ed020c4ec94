"""A lesson in other words. Its ids, set-ups, claims and answers are those of its file, so progress carries over."""

from collections.abc import Callable
from dataclasses import replace

from kmeans_core.support.language import Language, message_key
from kmeans_lab.model.lessons.format import Lesson, LessonStep, Question

Reword = Callable[[str], str]

SECTION = "section of the lessons"  # a context that all lessons share; their other words have the lesson's name


def translated(lesson: Lesson, language: Language) -> Lesson:
    if not language.messages and not language.terms:
        return lesson
    has_translation = message_key(lesson.title, context=lesson.name) in language.messages
    return replace(
        _reworded(lesson, lambda text: text and language.text(text, lesson.name)),
        section=language.text(lesson.section, SECTION),
        language=language.tag if has_translation else lesson.language,
    )


def messages_of(lesson: Lesson) -> list[tuple[str, str]]:
    """Return the context and the text of each of the lesson's messages, in the order of reading."""
    texts: list[str] = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    _reworded(lesson, collect)
    return [(SECTION, lesson.section), *((lesson.name, text) for text in dict.fromkeys(texts) if text)]


def _reworded(lesson: Lesson, new: Reword) -> Lesson:
    title, about = new(lesson.title), new(lesson.about)
    return replace(lesson, title=title, about=about, steps=tuple(_step(each, new) for each in lesson.steps))


def _step(step: LessonStep, new: Reword) -> LessonStep:
    return replace(
        step,
        title=new(step.title),
        text=new(step.text),
        axis_names=tuple(map(new, step.axis_names)),
        question=step.question and _question(step.question, new),
    )


def _question(question: Question, new: Reword) -> Question:
    return replace(
        question,
        ask=new(question.ask),
        choices=tuple(replace(each, text=new(each.text), why=new(each.why)) for each in question.choices),
        right=new(question.right),
        wrong=new(question.wrong),
        mistakes=tuple(replace(each, why=new(each.why)) for each in question.mistakes),
    )
