"""What is said of the latest answer. One that depends on the lab is judged on the lab that it was given for."""

from dataclasses import replace

from kmeans_core.support.language import tr, trc
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.records import Record
from kmeans_lab.model.lessons.setups import applied
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import judge
from kmeans_lab.model.state.links import read_query, texts_in, write_query
from kmeans_lab.model.state.settings import DISPLAY, Settings
from kmeans_presets.refusal import Refusal

_FRAMING = ("view", "lesson", "page", *DISPLAY)
_DECIDING = {"step", *(name for name, each in Settings.declarations().items() if each.role != "look")} - {*_FRAMING}


def feedback_on(question: Question, record: Record, facts: Facts) -> Scene | None:
    """Return the mark and the explanation for the latest answer, or None if there is nothing to say."""
    if not record.answer:
        return None
    now, link = facts.live.settings, record.answer if question.kind == "goal" else record.lab
    # The link's own page number is not used, since the step may have moved.
    checked = replace(read_query(link)[0], page=now.page).displayed_as(now) if link else now
    is_on_show = not link or texts_in(link) | {"page": ""} == texts_in(write_query(now)) | {"page": ""}
    is_placing = facts.live.is_placing
    if not is_on_show:
        facts = replace(facts, live=facts.live.at(checked))
    try:
        judgment = judge(question, record.answer, facts)
    except Refusal:  # a stored answer may be older than the question
        return None
    why, back = judgment.facts.written(judgment.why), False
    if facts.step.play and question.kind == "goal":
        is_over = is_on_show and not facts.live.is_midway
        if not (is_over or (is_placing and not judgment.right)):  # a hint stays while the next try is placed
            return None
        mark, verdict = "right" if judgment.right else "shown", ""  # the explanation says how the run ended
    elif is_on_show or _is_same(now, checked) or _is_same(now, applied(question.then, checked)):
        # The count of tries makes a repeated mistake a new announcement.
        missed = tr("Not quite.") if record.tries == 1 else tr("Not quite (try {number}).", number=record.tries)
        mark, verdict = ("right", trc("the answer is correct", "Right.")) if judgment.right else ("wrong", missed)
        if record.shown:
            mark, verdict = "shown", tr("One way to do it.")
    elif record.shown:
        return None
    elif judgment.right:
        mark, verdict, why, back = "earlier", tr("You solved this with other settings."), [], True
    else:
        mark, verdict = "earlier", tr("At your last check:")  # the hint is still of use
    language = facts.lesson.language
    return {"mark": mark, "verdict": verdict, "why": why, "language": language, "back": back and write_query(checked)}


def _is_same(first: Settings, second: Settings) -> bool:
    return write_query(first, _DECIDING) == write_query(second, _DECIDING)
