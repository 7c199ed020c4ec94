"""The buttons of a step with `play`, and what they do."""

from dataclasses import replace

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import LOOP_PLAYS
from kmeans_lab.model.lessons.records import Record
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part, showing
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.state.links import read_query, write_query
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.lessons.contents import link_to

MOST_RUNS = 6  # that a step remembers


@part(Turn.TEXT, lambda analysis: bool(analysis.settings.lesson))
def play(analysis: Analysis) -> Scene:
    (lesson, step), page = analysis.snapshot.lesson_step, analysis.settings.page
    if not _has_loop(analysis):
        return {"play.on": False, "play.is_running": False, "play.takes_taps": False}
    record, is_over = analysis.snapshot.records.of(lesson, step), not analysis.is_midway
    coming = "" if is_over or analysis.is_placing else analysis.moments[_next_step(analysis)].kind
    is_task = step.question is not None and step.question.kind == "goal"
    goes_on = is_task and is_over and (record.done or record.shown) and page < len(lesson.steps)
    return {
        "play.on": True,
        "play.is_task": is_task,
        "play.takes_taps": analysis.takes_taps,
        "play.is_running": step.play == "by itself" and bool(coming),
        "play.is_over": is_over,
        "play.advance": f"step={_next_step(analysis)}",
        "play.cannot_assign": str(step.play != "by hand" or coming in ("", "move")).lower(),
        "play.cannot_move": str(step.play != "by hand" or coming != "move").lower(),
        "play.by_hand": step.play == "by hand" and not is_over,
        "play.again": "centers=&step=0" if is_task else f"step={_seeded_step(analysis)}",
        "play.again_text": tr("Try again") if is_task else tr("Run it again"),
        "play.next": goes_on and link_to(lesson, page + 1)["go"],
        "play.next_text": lesson.steps[page].title if goes_on else "",
        "play.can_solve": is_task and bool(record.answer) and not goes_on,
    }


def _has_loop(analysis: Analysis) -> bool:
    return analysis.play in LOOP_PLAYS and showing(view="explore")(analysis)


def _seeded_step(analysis: Analysis) -> int:
    """Return the step at which all the centers have been placed. Some seedings take several steps to get there."""
    return [moment.kind for moment in analysis.moments].index("seed")


def _next_step(analysis: Analysis) -> int:
    return max(analysis.step, _seeded_step(analysis)) + 1


@action("advance", _has_loop)
def advance(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Take the next half-step, which the message names so that a double click takes only one. The last ends a try."""
    if message["value"] != f"step={_next_step(analysis)}" or analysis.is_placing or not analysis.is_midway:
        return
    lab.change(step=_next_step(analysis))
    if not (after := analysis.at(lab.settings)).is_midway:
        _record_try(lab, after)


def _record_try(lab: Lab, analysis: Analysis) -> None:
    """Take the finished run as the answer to the step's task. A run of the lesson's own solution is not a try."""
    (lesson, step), settings = analysis.snapshot.lesson_step, analysis.settings
    if not (step.question and step.question.goal):
        return
    before, centers = lab.records.of(lesson, step), PARAMETERS["centers"].write(settings.centers)
    is_met = Facts(lesson, settings.page, analysis).hold(step.question.goal)
    record = replace(before, answer=write_query(settings), met_by=centers if is_met else before.met_by)
    if not (before.shown and read_query(before.answer)[0].centers == settings.centers):
        runs = (*before.runs, centers)[-MOST_RUNS:] if centers else before.runs
        tries = before.tries + (not before.done)
        record = Record(before.done or is_met, tries, record.answer, runs=runs, met_by=record.met_by)
    lab.records = lab.records.keeping(lesson, step, record)
