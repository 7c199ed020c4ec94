"""Records a pack for each lesson step and each view's opening, so that the site shows them before Python is ready.

A pack is named by its link. A scene's name adds a slash, the value of `embed`, a comma, and any choice that was picked.
"""

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.protocol.scene import encode
from kmeans_lab.model.protocol.scene_pack import ScenePack
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.state.vocabulary import VIEWS
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.recorded.recording import deflated, scene_of
from kmeans_lab.screens import all_screens


def links_of(course: Course) -> list[str]:
    steps = (f"lesson={name}&page={at + 1}" for name in course.sources for at in range(len(course.read(name).steps)))
    return [*(f"view={view}" for view in VIEWS if view != DEFAULTS.view), *steps]


def record_link(link: str, course: Course) -> bytes:
    """Return the link's pack: its scene as a new visitor finds it, and after each choice of its question."""
    pack = ScenePack()
    for embed in (0, 1):
        opening = ("open", f"{link}&embed={embed}")
        unanswered = _lab_after(course, opening)
        question = unanswered.snapshot().lesson_step[1].question if unanswered.settings.lesson else None
        choices = [choice.id for choice in question.choices] if question else []
        labs = {"": unanswered} | {choice: _lab_after(course, opening, ("answer", choice)) for choice in choices}
        for choice, lab in labs.items():
            scene = scene_of(analysis := lab.analysis(), all_screens().parts_for(analysis))
            scene |= {"next": {"embed": f"{link}/*,", "answer": f"{link}/{embed},*"}}
            scene.pop("progress", None)  # it would replace the learner's own
            pack.add(f"{link}/{embed},{choice}", encode(scene))
    return deflated(pack)


def _lab_after(course: Course, *messages: tuple[str, str]) -> Lab:
    lab = Lab(course)
    for action, value in messages:
        with lab.gesture(False):
            all_screens().actions[action](lab, lab.analysis(), {"action": action, "value": value})
    return lab
