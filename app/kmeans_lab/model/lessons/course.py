"""The lessons on offer: the built-in ones, and an instructor's folder. Nothing is read until a page shows a lesson."""

from collections.abc import Iterable
from copy import copy
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from kmeans_core.support.language import Language, current_language
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.languages.offered import Languages
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.reading import Draft, read_draft
from kmeans_lab.model.lessons.translating import translated
from kmeans_presets import tables
from kmeans_presets.refusal import Refusal

PLAY_FIRST = "play-first"  # the lesson that a first visit is invited to; it comes before the course
CLASS_ROUND = "class-round"  # the lesson that a phone shows in a class
UNLISTED = (PLAY_FIRST, CLASS_ROUND, "lecture")  # the lecture is for the instructor, who opens it by its link
_SUFFIX = ".toml"


class Course:
    """The lessons, which visitors can share. A file in `folder` replaces the built-in one of the same name."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._drafts: dict[str, Draft] = {}
        self._translated: dict[tuple[str, Language], Lesson] = {}
        self._tables: dict[Lesson, tables.Table] = {}

    @cached_property
    def own(self) -> dict[str, Traversable]:
        """The folder's lesson files, by name."""
        return _lesson_files(self.folder) if self.folder else {}

    @cached_property
    def sources(self) -> dict[str, Traversable]:
        return _lesson_files(files("kmeans_lab") / "lessons") | self.own

    @cached_property
    def languages(self) -> Languages:
        return Languages(self.folder)

    @property
    def lessons(self) -> list[Lesson]:
        return [self.read(name) for name in self._listed]

    @cached_property
    def _listed(self) -> list[str]:
        """The lessons' names in the order of the contents: by `order`, with each section kept together."""
        ordered = sorted(
            (self.read(name) for name in self.sources if name not in UNLISTED), key=lambda lesson: lesson.order
        )
        sections = [lesson.section for lesson in ordered]
        return [each.name for each in sorted(ordered, key=lambda lesson: sections.index(lesson.section))]

    def only(self, names: Iterable[str]) -> "Course":
        """Return a course that lists just these lessons, in this order. A link still opens any of the others."""
        narrowed = copy(self)
        narrowed._listed = [self.read(name).name for name in dict.fromkeys(names)]
        return narrowed

    def find(self, name: str) -> Lesson | None:
        return self.read(name.lower()) if name.lower() in self.sources else None

    def read(self, name: str) -> Lesson:
        """Return the lesson in the reader's language."""
        if (key := (name, current_language())) not in self._translated:
            lesson, mistakes = self.draft(name)
            if any(mistakes):
                raise Refusal(next(filter(None, mistakes))[0])
            self._translated.setdefault(key, translated(lesson, current_language()))
        return self._translated[key]

    def draft(self, name: str) -> Draft:
        if name not in self._drafts:
            try:
                self._drafts[name] = read_draft(name, self.sources[name].read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                raise Refusal("a TOML file must be saved as UTF-8, and this one is not") from None
        return self._drafts[name]

    def table_of(self, lesson: Lesson) -> tables.Table:
        """Return the lesson's table. Visitors can download it, so it must lie inside the folder."""
        if lesson not in self._tables:
            name = Path(lesson.table)
            if not self.folder or name.anchor or ".." in name.parts or not _stays_in(self.folder, name):
                raise Refusal(f"“{lesson.table}” must lie inside the lessons’ folder, and be named from there")
            if not (file := self.folder / name).is_file():
                raise Refusal(f"there is no file “{lesson.table}” in the lessons’ folder")
            self._tables[lesson] = _read_table(file, lesson.reading)
        return self._tables[lesson]

    def own_files(self) -> list[Path]:
        """Return what a copy of `folder` must hold: its lessons and their tables, relative to it, and nothing else."""
        used = {Path(table) for name in self.own if (table := self.read(name).table)}
        return [*(Path(file.name) for file in self.own.values()), *sorted(used)]


def _read_table(file: Path, options: tables.ReadOptions) -> tables.Table:
    tables.check_size(file.stat().st_size)
    try:
        return tables.read(file.read_bytes(), options)
    except tables.AmbiguousTable as question:
        ways = (f"\n  reading = {{ {question.option} = {way!r} }}  # {label}" for way, label in question.choices)
        raise Refusal(f"{question} Add one of these under “table”:{''.join(ways)}") from None


def _stays_in(folder: Path, name: Path) -> bool:
    """Return whether the file is inside the folder, after following any symbolic link."""
    return (folder / name).resolve().is_relative_to(folder.resolve())


def _lesson_files(folder: Traversable) -> dict[str, Traversable]:
    found = (file for file in folder.iterdir() if file.name.lower().endswith(_SUFFIX) and file.name[0] != ".")
    return {file.name[: -len(_SUFFIX)].lower(): file for file in sorted(found, key=lambda file: file.name)}


BUILT_IN = Course()
