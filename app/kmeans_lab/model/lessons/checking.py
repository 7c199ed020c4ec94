"""Finds the mistakes in lesson files."""

from pathlib import Path

from kmeans_lab.model.lessons.course import Course


def checked_course(folder: Path | None) -> Course:
    """The course for `--lessons`. A mistake in the folder raises a ValueError that names it."""
    course = Course(folder)
    if folder and not course.own_files():
        raise ValueError(f"{folder} holds no .toml file")
    return course
