"""The lessons on offer: the built-in ones, and an instructor's folder. Nothing is read until a page shows a lesson."""

from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


class Course:
    """Give one to each `Lab`; visitors can share it. A file in `folder` replaces the built-in one of the same name."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    @cached_property
    def sources(self) -> dict[str, Traversable]:
        """Each lesson's file, by name."""
        return _lesson_files(files("kmeans_lab") / "lessons") | (_lesson_files(self.folder) if self.folder else {})

    def own_files(self) -> list[Path]:
        """What a copy of `folder` must hold: its lessons and their tables, relative to it, and nothing else."""
        return [Path(file.name) for file in _lesson_files(self.folder).values()] if self.folder else []


def _lesson_files(folder: Traversable) -> dict[str, Traversable]:
    found = (file for file in folder.iterdir() if file.name.lower().endswith(".toml") and file.name[0] != ".")
    return {file.name[: -len(".toml")]: file for file in sorted(found, key=lambda file: file.name)}


BUILT_IN = Course()
