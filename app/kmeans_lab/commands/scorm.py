"""`kmeans-lab scorm`: write the package."""

import argparse
from pathlib import Path

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.marks import mark
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.questions.checking import checked_course
from kmeans_lab.model.wording import count
from kmeans_lab.outputs import write_outputs
from kmeans_lab.publish.scorm.build import scorm_package
from kmeans_presets.refusal import Refusal


def scorm(options: argparse.Namespace) -> None:
    target: Path = options.target
    if target.suffix.lower() != ".zip" or target.is_dir() or not target.parent.is_dir():
        raise Refusal(f"{target} cannot be written: name a .zip file in a folder that exists.")
    course = checked_course(options.lessons)
    if options.only is not None:
        course = course.only(_lesson_names(options.only, course))
    package = scorm_package(course)
    write_outputs({target: package})
    lessons, questions = count(len(course.lessons), "lesson"), count(mark(course.lessons, Records()).asked, "question")
    print(f"Wrote {target} ({len(package) / 1e6:.1f} MB): {lessons}, {questions}. Upload it as a SCORM package.")
    print("The student's browser reports the score, so use it for practice. For exams, use `kmeans-lab homework`.")


def _lesson_names(listed: str, course: Course) -> list[str]:
    """Return the names in a list with commas. Each must be a lesson's, with or without its file's suffix."""
    names = [name.strip().lower().removesuffix(".toml") for name in listed.split(",") if name.strip()]
    unknown = [name for name in names if name not in course.sources]
    if unknown or not names:
        problem = f"there is no lesson “{unknown[0]}”" if unknown else "name at least one lesson"
        raise Refusal(f"--only: {problem}. The lessons are {', '.join(each.name for each in course.lessons)}.")
    return names
