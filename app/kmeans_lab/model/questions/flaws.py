"""What lets a learner down, though the lesson still works: a garbled formula, or a task without its control."""

from collections.abc import Iterator
from urllib.parse import urlencode

from kmeans_lab.model.lessons.format import LessonStep
from kmeans_lab.model.questions import markup
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.formulas import is_garbled
from kmeans_lab.model.state.links import query_in, texts_in

# The pieces through which a learner can change each setting, the plainest first.
_CONTROLS = {
    "set": ("set", "scenarios"),
    "k": ("k", "elbow", "rules", "verdict", "method"),
    "start": ("start", "spread", "answers"),
    "seeding": ("seeding", "seedings"),
    "step": ("steps",),
    "fix": ("fix",),
    "scale": ("more", "columns"),
    "table": ("table",),
    **dict.fromkeys(("radius", "neighbors", "linkage"), ("method",)),
    **dict.fromkeys(("n", "sample", "kmax"), ("more",)),
    **dict.fromkeys(("centers", "points", "labels", "partition"), ("steer",)),
    **dict.fromkeys(("columns", "categories", "log", "linear"), ("columns",)),
}


def garbled_formulas(step: LessonStep) -> Iterator[str]:
    for field, text in step.texts():
        if any(map(is_garbled, markup.parse(text))):
            yield f"{field}: in a formula, & and \\\\ work only within aligned, cases or a matrix"


def missing_controls(facts: Facts) -> Iterator[str]:
    """The step must have no mistakes."""
    step, question = facts.step, facts.step.question
    if not (question and question.solutions):
        return
    changes = texts_in(query_in(question.solutions[0]))
    buttons = [markup.query_of(each) for _, text in step.texts() for each in markup.elements(markup.parse(text))]
    at_hand = {name for query in (question.then, *buttons) for name in texts_in(query)}
    at_hand |= {"none": set(), "centers": {"centers"}}.get(facts.live.settings.tool, {"points"})
    shown = {*step.show, *question.reveal}
    missing = [name for name in changes if name in _CONTROLS.keys() - at_hand and shown.isdisjoint(_CONTROLS[name])]
    within_reach = urlencode({name: text for name, text in changes.items() if name not in missing})
    if missing and not facts.after(within_reach).hold(question.goal):
        opened, solved = facts.live.settings, facts.after(question.solutions[0]).live.settings
        for name in missing:
            if getattr(opened, name) != getattr(solved, name):
                yield f'show: the solution changes {name}, and the learner cannot; add "{_CONTROLS[name][0]}"'
