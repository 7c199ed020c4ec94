"""What a slide says: its title, a lesson's text and question, the plot's caption, and the state of the bar."""

from dataclasses import replace
from string import ascii_uppercase

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, has_plot, part, shows_picture, unhidden
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import is_right
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.common import narration
from kmeans_lab.screens.lecture.clicker import (
    can_reveal,
    is_at_end,
    is_at_start,
    is_held_back,
    is_presenting,
    shows_points,
)


@part(Turn.TEXT, is_presenting)
def slide(analysis: Analysis) -> Scene:
    settings = analysis.settings
    scene: Scene = {
        "slide.has_plot": has_plot(analysis),
        "slide.can_reveal": can_reveal(analysis),
        "slide.reveal": tr("Hide") if settings.revealed else tr("Reveal"),
        "slide.is_held_back": is_held_back(analysis),
        "slide.asks": False,
        "slide.place": "",
    }
    if not settings.lesson:
        return scene
    lesson, step = analysis.snapshot.lesson_step
    facts = Facts(lesson, settings.page, analysis)
    return scene | {
        "slide.title": step.title,
        "slide.place": f"{settings.page} / {len(lesson.steps)}",
        "slide.language": lesson.language,
        "slide.text": [] if settings.revealed else facts.written(step.text),
        **(_question(step.question, facts) if step.question else {}),
    }


def _question(question: Question, facts: Facts) -> Scene:
    """Return the question. Once it is revealed, only the right choice is left, with its explanation."""
    choices = list(zip(ascii_uppercase, question.choices, strict=False))
    why, number = "", ""
    if facts.live.settings.revealed:
        choices = [(letter, choice) for letter, choice in choices if is_right(choice, facts)]
        why = choices[0][1].why if choices else question.right
        if question.number:
            number, facts = facts.text(question.number), replace(facts, answer=facts.value(question.number))
    return {
        "slide.asks": True,
        "slide.ask": facts.written(question.ask),
        "slide.choices": [
            {"letter": letter, "text": facts.written(each.text, inline=True)} for letter, each in choices
        ],
        "slide.number": number,
        "slide.why": facts.written(why),
    }


@part(Turn.ANSWER, is_presenting)
def slide_caption(analysis: Analysis) -> Scene:
    title, sentence = _caption(analysis) if shows_points(analysis) else ("", "")
    return {
        "slide.caption": title,
        "slide.sentence": sentence,
        "slide.at_start": is_at_start(analysis),
        "slide.at_end": is_at_end(analysis),
    }


def _caption(analysis: Analysis) -> tuple[str, str]:
    """Return the plot's title and the line below it. Until Reveal they say what is shown, and not how good it is."""
    settings = analysis.settings
    if shows_picture(analysis):
        return trn("The picture in {n:,} color", "The picture in {n:,} colors", analysis.k), ""
    if settings.unlabeled:
        return trn("{n:,} point without labels", "{n:,} points without labels", analysis.space.n), ""
    is_over = analysis.moment is None or analysis.step == len(analysis.moments) - 1
    if analysis.moment and not (is_over and settings.revealed):
        return narration.describe(analysis, analysis.moment)
    if settings.view == "data" or (settings.lesson and not unhidden("readout")(analysis)):
        return narration.finding(analysis), ""
    wcss = amount(analysis.reported_wcss)
    if is_held_back(analysis):
        return narration.finding(analysis), tr("WCSS is {wcss}.", wcss=wcss)
    # Translators: {standing} is a sentence without its period, on how this start compares with the best.
    sentence = tr("WCSS is {wcss}. {standing}.", wcss=wcss, standing=narration.standing(analysis))
    return narration.finding(analysis), sentence
