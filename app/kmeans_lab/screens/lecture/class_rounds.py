"""The round that the presenter's screen sets: a vote on its question, or placing centers on its points."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.protocol.screen import showing, unhidden
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.state.vocabulary import DRAWN, OWN, PICTURE, TABLE
from kmeans_lab.screens.lecture.ballot import values_in
from kmeans_lab.screens.lecture.clicker import question_of
from kmeans_lab.screens.lecture.room import Round

MOST_POINTS = 1000  # the presenter's session runs every entry

_POINTS_AND_K = ("set", "n", "sample", "scale", "outlier", "k", "points")


def round_on_show(analysis: Analysis, repeats: Mapping[str, int]) -> Round:
    """Return the round for this screen. The same screen gives the same round, so going back finds its entries."""
    task = task_on_show(analysis)
    if not task or not analysis.settings.present:
        return Round()
    round_id = f"{task}-{repeats.get(task, 0)}"
    if question := question_on_show(analysis):
        return _vote(analysis, question, round_id)
    # A lesson's step about another chart keeps that chart, unless the presenter asks for a round.
    is_open = task in repeats or not analysis.settings.lesson or unhidden("spread")(analysis)
    return Round("place", round_id, points_query(analysis), analysis.k) if is_open else Round()


def task_on_show(analysis: Analysis) -> str:
    """Return a short name for the question, or for the points and k. It is empty if a class can do nothing here."""
    settings = analysis.settings
    if question_on_show(analysis):
        task = f"{settings.lesson}/{settings.page}/{settings.variant}"
    else:
        task = points_query(analysis)
    return task and hashlib.sha256(task.encode()).hexdigest()[:12]


def question_on_show(analysis: Analysis) -> Question | None:
    """Return the question to vote on, if any. Its text may quote the lab, so a private lab has none."""
    question = question_of(analysis)
    return question if question and question.kind != "goal" and not is_private(analysis) else None


def points_query(analysis: Analysis) -> str:
    """Return the link to the points and k on show. It is empty if a class cannot place centers on them."""
    settings = analysis.settings
    if settings.set == TABLE or not showing(view="explore")(analysis) or analysis.space.d != 2:
        return ""
    if analysis.space.n > MOST_POINTS or (settings.set == DRAWN and not settings.points.fits_in_link):
        return ""
    return write_query(replace(settings, k=analysis.k, auto=False), only=_POINTS_AND_K)


def is_private(analysis: Analysis) -> bool:
    """Return whether the presenter's own table or picture is on show."""
    settings = analysis.settings
    return settings.picture == OWN if settings.view == PICTURE else settings.set == TABLE and settings.table == OWN


def facts_on_show(analysis: Analysis) -> Facts:
    return Facts(analysis.snapshot.lesson_step[0], analysis.settings.page, analysis)


def _vote(analysis: Analysis, question: Question, round_id: str) -> Round:
    settings = analysis.settings
    return Round(
        "vote",
        round_id,
        lesson=settings.lesson,
        page=settings.page,
        variant=settings.variant,
        values=values_in(question, facts_on_show(analysis)),
        choices=[each.id for each in question.choices],
        is_closed=settings.revealed,
    )
