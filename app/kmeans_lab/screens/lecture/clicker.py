"""Where a clicker leads. A slide is a lesson's step, or the lab as it is.

Forward presses the buttons in the step's text, steps the run, reveals, and goes to the next slide. Back retraces that.
No count of presses is kept: the settings tell how far a slide has come, so the presenter can also steer by hand.
"""

from dataclasses import replace

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.setups import applied, set_up
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.screen import action, has_plot, showing, shows_picture, unhidden
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.state.links import texts_in
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab


def is_presenting(analysis: Analysis) -> bool:
    return analysis.settings.present


@action("forward", is_presenting)
def forward(lab: Lab, analysis: Analysis, message: Message) -> None:
    if settings := _after(analysis):
        lab.settings = settings
    elif _has_page(analysis, page := lab.settings.page + 1):
        lab.settings = follow(lab, {"page": page}, lab.settings)[0]


@action("backward", is_presenting)
def backward(lab: Lab, analysis: Analysis, message: Message) -> None:
    """An earlier slide comes back as it was at its end."""
    if settings := _before(analysis):
        lab.settings = settings
    elif _has_page(analysis, page := lab.settings.page - 1):
        lab.settings = follow(lab, {"page": page}, lab.settings)[0]
        lab.settings = _revealed(lab.analysis(analysis.progress))


@action("reveal", is_presenting)
def reveal(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Go straight to the slide's findings, or hide them again."""
    lab.settings = _hidden_again(analysis) if lab.settings.revealed else _revealed(analysis)


def is_at_start(analysis: Analysis) -> bool:
    return (
        not analysis.settings.revealed and not _has_page(analysis, analysis.settings.page - 1) and not _before(analysis)
    )


def is_at_end(analysis: Analysis) -> bool:
    return not _has_page(analysis, analysis.settings.page + 1) and not _after(analysis)


def question_of(analysis: Analysis) -> Question | None:
    return analysis.snapshot.lesson_step[1].question if analysis.settings.lesson else None


def shows_points(analysis: Analysis) -> bool:
    """Whether the slide has a picture, or a plot that is not empty."""
    return shows_picture(analysis) or (has_plot(analysis) and analysis.space.n > 0)


def can_reveal(analysis: Analysis) -> bool:
    """Whether the slide has anything to hold back. A lesson's step that asks nothing has not."""
    if analysis.settings.lesson:
        return question_of(analysis) is not None
    return shows_points(analysis)


def is_held_back(analysis: Analysis) -> bool:
    """Whether the slide still keeps its findings from the class."""
    return can_reveal(analysis) and not analysis.settings.revealed


def _has_page(analysis: Analysis, page: int) -> bool:
    return bool(analysis.settings.lesson) and 1 <= page <= len(analysis.snapshot.lesson_step[0].steps)


def _after(analysis: Analysis) -> Settings | None:
    """Return the settings after a press of forward, or None if the slide is over."""
    settings = analysis.snapshot.settings
    if settings.revealed:
        return None
    buttons, pressed = _buttons(analysis)
    if pressed < len(buttons):
        return applied(buttons[pressed], settings)
    if _first_step(analysis) is not None and analysis.step < len(analysis.moments) - 1:
        return replace(settings, step=analysis.step + 1, unlabeled=False)
    return _revealed(analysis) if can_reveal(analysis) else None


def _before(analysis: Analysis) -> Settings | None:
    """Return the settings after a press of back, or None at the slide's start."""
    settings, first = analysis.snapshot.settings, _first_step(analysis)
    if settings.revealed:
        return _hidden_again(analysis)
    if first is not None and analysis.step > first:
        return replace(settings, step=analysis.step - 1)
    buttons, pressed = _buttons(analysis)
    return _with_buttons(_opening(analysis), buttons[: pressed - 1]) if pressed else None


def _played_out(analysis: Analysis) -> Settings:
    """Return the settings with the remaining buttons pressed and the run at its last step."""
    buttons, pressed = _buttons(analysis)
    settings = _with_buttons(analysis.snapshot.settings, buttons[pressed:])
    if settings.step is None or _first_step(analysis) is None:
        return settings
    return replace(settings, step=len(analysis.at(settings).moments) - 1, unlabeled=False)


def _revealed(analysis: Analysis) -> Settings:
    """Return the settings at the slide's end. A task that the class has not solved gets the lesson's solution."""
    settings, question = _played_out(analysis), question_of(analysis)
    if not settings.lesson:
        return replace(settings, revealed=True, unlabeled=False)
    if not question:
        return settings
    ways = [settings, *(applied(solution, _opening(analysis)) for solution in question.solutions[:1])]
    lesson = analysis.snapshot.lesson_step[0]
    solved = next((way for way in ways if Facts(lesson, way.page, analysis.at(way)).hold(question.goal)), ways[-1])
    return replace(applied(question.then, solved), revealed=True)


def _hidden_again(analysis: Analysis) -> Settings:
    question = question_of(analysis)
    if question and (question.then or question.solutions):
        return _played_out(analysis.at(_opening(analysis)))
    return replace(analysis.snapshot.settings, revealed=False)


def _opening(analysis: Analysis) -> Settings:
    """Return the settings with which the lesson's step begins."""
    return set_up(analysis.snapshot.lesson_step[0], analysis.settings.page, analysis.settings)


def _first_step(analysis: Analysis) -> int | None:
    """Return the step of the run at which the slide begins, or None if a clicker does not step this slide's run."""
    if not (showing(view="explore")(analysis) or shows_picture(analysis)) or not unhidden("steps")(analysis):
        return None
    if not analysis.settings.lesson:
        link = analysis.snapshot.opening
        return link.step if link.present and not link.lesson and not link.revealed else 0
    question = question_of(analysis)
    is_about_this_step = question and "step" in texts_in(question.then)  # so stepping would give the answer away
    return None if is_about_this_step else _opening(analysis).step


def _buttons(analysis: Analysis) -> tuple[list[str], int]:
    """Return the queries of the text's buttons that change the lab, and how many of them are behind us."""
    if not analysis.settings.lesson:
        return [], 0
    from kmeans_lab.model.questions.feedback_links import queries_in  # slow to import

    def holds(query: str, settings: Settings) -> bool:
        wanted = applied(query, settings)
        return all(getattr(wanted, name) == getattr(settings, name) for name in texts_in(query))

    opening, text = _opening(analysis), analysis.snapshot.lesson_step[1].text
    buttons = [query for query in dict.fromkeys(queries_in(text)) if not holds(query, opening)]
    behind = (number for number, query in enumerate(buttons, 1) if holds(query, analysis.snapshot.settings))
    return buttons, max(behind, default=0)


def _with_buttons(settings: Settings, buttons: list[str]) -> Settings:
    for query in buttons:
        settings = applied(query, settings)
    return settings
