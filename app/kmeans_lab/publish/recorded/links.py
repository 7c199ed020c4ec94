"""Records a pack for each lesson step and each view's opening, so that the site shows them before Python is ready.

A pack is named by its link. A scene's name adds a slash, the digits of `embed` and `present`, a comma, and any
choice that was picked.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from pathlib import Path

from kmeans_lab.model.lessons.course import UNLISTED, Course
from kmeans_lab.model.protocol.scene import encode
from kmeans_lab.model.protocol.scene_pack import ScenePack
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.state.vocabulary import VIEWS
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.recorded.recording import deflated, scene_of
from kmeans_lab.screens import all_screens


def link_jobs(course: Course) -> dict[str, Callable[[], bytes]]:
    """Return, by link, a function that records its pack in any process."""
    listed = tuple(lesson.name for lesson in course.lessons)
    steps = (
        f"lesson={name}&page={at + 1}" for name in (*listed, *UNLISTED) for at in range(len(course.read(name).steps))
    )
    links = [*(f"view={view}" for view in VIEWS if view != DEFAULTS.view), *steps]
    return {link: partial(_record, link, course.folder, listed) for link in links}


@cache
def _course(folder: Path | None, listed: tuple[str, ...]) -> Course:
    return Course(folder).only(listed)


def _record(link: str, folder: Path | None, listed: tuple[str, ...]) -> bytes:
    """Return the link's pack: its scene as a new visitor finds it, and after each choice of its question."""
    course, pack = _course(folder, listed), ScenePack()
    for present, embed in product((0, 1), repeat=2):
        opening = ("open", f"{link}&embed={embed}&present={present}")
        unanswered = _lab_after(course, opening)
        question = unanswered.snapshot().lesson_step[1].question if unanswered.settings.lesson else None
        choices = [choice.id for choice in question.choices] if question and not present else []
        labs = {"": unanswered} | {choice: _lab_after(course, opening, ("answer", choice)) for choice in choices}
        name = f"{link}/{embed}{present},"
        patterns = {"embed": f"{link}/*{present},", "present": f"{link}/{embed}*,", "answer": f"{name}*"}
        for choice, lab in labs.items():
            scene = scene_of(analysis := lab.analysis(), all_screens().parts_for(analysis)) | {"next": patterns}
            scene.pop("progress", None)  # it would replace the learner's own
            pack.add(name + choice, encode(scene))
    return deflated(pack)


def _lab_after(course: Course, *messages: tuple[str, str]) -> Lab:
    lab = Lab(course)
    for action, value in messages:
        with lab.gesture(False):
            all_screens().actions[action](lab, lab.analysis(), {"action": action, "value": value})
    return lab
