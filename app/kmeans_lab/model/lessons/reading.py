"""From the text of a file to a lesson. Reading goes on past a mistake, so that an author is told of them all."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from kmeans_lab.model.languages.offered import TAG
from kmeans_lab.model.lessons.fields import QUOTES_ADVICE, Fields, unknown
from kmeans_lab.model.lessons.format import PLAYS, SHOWABLE, Alternative, Kind, Lesson, LessonStep, Mistake, Question
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions

FORMAT = 1
OWN_SECTION = "More lessons"

_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%")
_FOR_KIND: dict[Kind, tuple[str, ...]] = {
    "choice": (),
    "number": ("within", "right", "wrong", "mistake"),
    "goal": ("solution", "right", "wrong", "mistake"),
}
_ANY_QUESTION = ("ask", "then", "reveal")
_QUESTION = (*_ANY_QUESTION, *_FOR_KIND, "within", "solution", "right", "wrong", "mistake")
_ONLY_STEP = ("lab", "show", "claims", "vary", "play", "axis_names", *_QUESTION)
_LESSON = ("format", "title", "about", "language", "cover", "minutes", "section", "order", "table", "reading", "step")


class Draft(NamedTuple):
    """A lesson as far as it could be read."""

    lesson: Lesson
    mistakes: list[list[str]]  # those above the first step, and then each step's


def read_draft(name: str, source: str) -> Draft:
    """Return the lesson and its mistakes. Raises a Refusal only if nothing can be read."""
    try:
        table = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        advice = f"; {QUOTES_ADVICE}" if "escape" in str(error).lower() or "hex" in str(error) else ""
        raise Refusal(f"this is not valid TOML: {error}{advice}") from None
    if isinstance(table.get("format"), int) and table["format"] > FORMAT:
        raise Refusal("format: it needs a newer k-means lab")
    fields = Fields(table, _LESSON, [])
    if fields.table.get("format") != FORMAT:
        fields.note(f"format: begin with format = {FORMAT}")
    if not TAG.fullmatch(language := fields.text("language") or "en"):
        fields.note('language: it must be a language tag, such as "de" or "pt-BR"')
    if not fields.table.get("step"):
        fields.note("step: a lesson needs at least one [[step]]")
    pages = [
        Fields(each, ("id", "title", "text", *_ONLY_STEP), [], f"step {page}: ")
        for page, each in enumerate(fields.tables("step", "step"), 1)
    ]
    steps = tuple(map(_step, pages))
    for at, step in enumerate(steps):
        if step.id and step.id in (earlier.id for earlier in steps[:at]):
            field = "id" if pages[at].text("id") else "title"
            pages[at].note(f"{field}: an earlier step has it too; give each an id of its own, to keep progress under")
    lesson = Lesson(
        name=name,
        title=fields.text("title", required=True),
        about=fields.text("about"),
        language=language,
        cover=fields.text("cover") or next((step.lab for step in steps if step.lab), ""),
        minutes=fields.get("minutes", 0),
        section=fields.text("section") or OWN_SECTION,
        order=fields.get("order", 50.0),
        table=fields.text("table"),
        reading=_reading(fields),
        steps=steps,
    )
    return Draft(lesson, [each.mistakes for each in (fields, *pages)])


def _reading(lesson: Fields) -> ReadOptions:
    fields, kinds = (
        lesson.inner("reading", lesson.get("reading", {}), vars(ReadOptions())),
        {"header": 0, "transpose": False},
    )
    said: dict[str, Any] = {name: fields.get(name, kinds.get(name, "")) for name in fields.table}
    try:
        return ReadOptions(**said)
    except Refusal as mistake:
        fields.note(str(mistake))
        return ReadOptions()


def _step(fields: Fields) -> LessonStep:
    needs_lab = [
        name for name in ("show", "vary", "play", "axis_names", "goal", "then", "reveal") if name in fields.table
    ]
    if needs_lab and not fields.text("lab"):
        fields.note(f"{needs_lab[0]}: a step without “lab” is text alone, so give it one")
    if fields.text("play") not in ("", *PLAYS):
        fields.note(f"play: {unknown('way to play', fields.text('play'), PLAYS)}")
    if len(fields.texts("axis_names")) not in (0, 2):
        fields.note('axis_names: give two, as in ["length", "width"]')
    return LessonStep(
        id=fields.text("id") or fields.text("title"),
        title=fields.text("title", required=True),
        text=fields.text("text"),
        lab=fields.text("lab"),
        show=_pieces(fields, "show"),
        claims=fields.texts("claims"),
        question=_question(fields) if fields.table.keys() & set(_QUESTION) else None,
        vary=fields.texts("vary"),
        play=fields.text("play"),
        axis_names=fields.texts("axis_names"),
    )


def _pieces(fields: Fields, name: str) -> tuple[str, ...]:
    for piece in fields.texts(name):
        if piece not in SHOWABLE:
            fields.note(f"{name}: {unknown('piece', piece, SHOWABLE)}")
    return fields.texts(name)


def _question(fields: Fields) -> Question | None:
    kinds = [kind for kind in _FOR_KIND if fields.table.get(kind, "") not in ("", [])]
    choices, mistakes = tuple(_choices(fields)), tuple(_mistakes(fields))
    if len(kinds) != 1:
        fields.note("ask: a question needs exactly one of [[step.choice]], number and goal")
        return None
    kind = kinds[0]
    for name in _QUESTION:
        if name in fields.table and name not in (kind, *_ANY_QUESTION, *_FOR_KIND[kind]):
            fields.note(f"{name}: it has no use in a question with a {kind}")
    percent = _PERCENT.fullmatch(str(fields.table.get("within")))
    return Question(
        kind=kind,
        ask=fields.text("ask", required=True),
        then=fields.text("then"),
        reveal=_pieces(fields, "reveal"),
        choices=choices,
        number=fields.term("number"),
        within=float(percent[1]) if percent else abs(fields.get("within", 0.0)),
        is_relative=bool(percent),
        goal=fields.texts("goal"),
        solutions=fields.texts("solution", required=kind == "goal"),
        right=fields.text("right", required=kind != "choice"),
        wrong=fields.text("wrong", required=kind != "choice"),
        mistakes=mistakes,
    )


def _entries(step: Fields, name: str, known: tuple[str, ...]) -> Iterator[Fields]:
    """Yield each [[step.NAME]] entry. TOML puts a step's field in the entry above it, which is noted as a mistake."""
    for number, table in enumerate(step.tables(name, f"step.{name}"), 1):
        strays = [key for key in table if key in _ONLY_STEP and key not in known]
        fields = step.inner(f"{name} {number}", {key: table[key] for key in table if key not in strays}, known)
        for key in strays:
            fields.note(f"{key}: it belongs to the step, so move it above the first [[step.{name}]]")
        yield fields


def _choices(step: Fields) -> Iterator[Alternative]:
    for fields in _entries(step, "choice", ("id", "text", "why", "right")):
        right = fields.table.get("right", False)
        yield Alternative(
            id=fields.text("id") or fields.text("text"),
            text=fields.text("text", required=True),
            why=fields.text("why", required=True),
            right=right if isinstance(right, bool) else fields.texts("right") or False,
        )


def _mistakes(step: Fields) -> Iterator[Mistake]:
    for fields in _entries(step, "mistake", ("when", "why")):
        yield Mistake(fields.texts("when", required=True), fields.text("why", required=True))
