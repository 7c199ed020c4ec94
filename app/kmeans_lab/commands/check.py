"""`kmeans-lab check`: the mistakes in an instructor's lessons and translations, and what is not yet translated."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from babel.messages import Message

from kmeans_core.support.language import ENGLISH
from kmeans_lab.commands.messages import all_messages
from kmeans_lab.languages.catalogs import TERM, forms, key_of, mistake_in, read_catalog, translated
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.questions.checking import checked_course
from kmeans_lab.model.wording import count
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted


def check(options: argparse.Namespace) -> None:
    course = checked_course(options.folder, strict=True)
    for lesson in map(course.read, course.own):
        asked = count(sum(step.question is not None for step in lesson.steps), "question")
        print(f"?lesson={quote(lesson.name)}  {lesson.title}: {count(len(lesson.steps), 'step')}, {asked}, no mistakes")
    if course.languages.own:
        _check_translations(course)


def _check_translations(course: Course) -> None:
    messages = {key_of(each): each for each in all_messages(course) if each.id}
    mistakes = [line for tag, file in course.languages.own.items() for line in _mistakes(file, tag, messages)]
    for tag in course.languages.own:
        language, is_english = course.languages.get(tag), tag.partition("-")[0] == ENGLISH.tag
        missing = [] if is_english else [each for key, each in messages.items() if key not in language.messages]
        for each in missing:
            print(f"{tag}: not translated: {_named(each)}")
        terms, left = count(len(language.terms), "term"), count(len(missing), "message")
        print(f"?lang={tag}  {language.name}: {terms} replaced, {left} not translated")
    if mistakes:
        raise Refusal("\n".join([f"{count(len(mistakes), 'mistake')} in the translations", *mistakes]))


def _mistakes(file: Path, tag: str, messages: dict[str, Message]) -> Iterator[str]:
    catalog = read_catalog(file, tag)
    for each in translated(catalog):
        is_known = each.context == TERM or key_of(each) in messages
        if why := mistake_in(each, catalog) or ("" if is_known else "the lab has no such message"):
            yield f"{file}: line {each.lineno}: {_named(each)}: {why}"


def _named(message: Message) -> str:
    return quoted(forms(message.id)[0]) + (f" ({message.context})" if message.context else "")
