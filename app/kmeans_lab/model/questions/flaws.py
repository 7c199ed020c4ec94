"""Flaws, with which a lesson still opens: a garbled formula, a missing control, feedback that changes the answer."""

from collections.abc import Iterator
from urllib.parse import urlencode

from kmeans_lab.model.lessons.format import LOOP_PLAYS, LessonStep, Question
from kmeans_lab.model.questions import markup
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.feedback_links import feedback_links
from kmeans_lab.model.questions.formulas import is_garbled
from kmeans_lab.model.questions.judging import is_right
from kmeans_lab.model.state.links import query_in, texts_in
from kmeans_lab.model.state.preparing import OF_COLUMNS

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
    **dict.fromkeys(OF_COLUMNS, ("columns",)),
}


def garbled_formulas(step: LessonStep) -> Iterator[str]:
    for field, text in step.texts():
        if any(map(is_garbled, markup.parse(text))):
            yield f"{field}: in a formula, & and \\\\ work only within aligned, cases or a matrix"


def missing_controls(facts: Facts) -> Iterator[str]:
    """Yield a message for each setting that the solution changes and the learner cannot.

    The step must have no mistakes.
    """
    step, question = facts.step, facts.step.question
    if not (question and question.solutions):
        return
    changes = texts_in(query_in(question.solutions[0]))
    buttons = [markup.query_of(each) for _, text in step.texts() for each in markup.elements(markup.parse(text))]
    at_hand = {name for query in (question.then, *buttons) for name in texts_in(query)}
    at_hand |= {"none": set(), "centers": {"centers"}}.get(facts.live.settings.tool, {"points"})
    at_hand |= {"centers", "step"} if step.play in LOOP_PLAYS else set()
    shown = {*step.show, *question.reveal}
    missing = [name for name in changes if name in _CONTROLS.keys() - at_hand and shown.isdisjoint(_CONTROLS[name])]
    within_reach = urlencode({name: text for name, text in changes.items() if name not in missing})
    if missing and not facts.after(within_reach).hold(question.goal):
        opened, solved = facts.live.settings, facts.after(question.solutions[0]).live.settings
        for name in missing:
            if getattr(opened, name) != getattr(solved, name):
                yield f'show: the solution changes {name}, and the learner cannot; add "{_CONTROLS[name][0]}"'


def changed_answers(facts: Facts) -> Iterator[str]:
    """Yield a message for each link in the feedback that changes what is right. The step must have no mistakes."""
    if not (question := facts.step.question):
        return
    revealed = facts.after(question.then)
    if question.kind == "goal":
        yield from _spoiled_task(question, revealed)
        return
    changes = [("then", "it", facts, revealed)]
    changes += [
        (field, f"the link ?{query}", revealed, revealed.after(query)) for field, query in feedback_links(question)
    ]
    for field, cause, *labs in changes:
        before, after = (_right_answer(question, each) for each in labs)
        if before != after:
            yield (
                f"{field}: {cause} changes the right answer from {before} to {after}; "
                "leave out “live”, or give the value its settings, as in live wcss(k=3)"
            )


def _right_answer(question: Question, facts: Facts) -> str:
    if question.kind == "number":
        return facts.text(question.number)
    right = [f"choice {number}" for number, each in enumerate(question.choices, 1) if is_right(each, facts)]
    return " and ".join(right) or "no choice"


def _spoiled_task(question: Question, revealed: Facts) -> Iterator[str]:
    """Yield a message for each hint that takes the goal out of reach.

    One that the learner can take back does no harm.
    """
    shown, solution = {*revealed.step.show, *question.reveal}, question.solutions[0]
    for field, query in feedback_links(question):
        is_lasting = any(shown.isdisjoint(_CONTROLS.get(name, ())) for name in texts_in(query))
        was_met, is_met = (each.after(solution).hold(question.goal) for each in (revealed, revealed.after(query)))
        if field != "right" and is_lasting and was_met and not is_met:
            yield f"{field}: after the link ?{query}, the solution no longer meets the goal"
