"""The buttons in a question's feedback. They change the lab, and the learner may then answer again."""

from collections.abc import Iterator
from dataclasses import replace

from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.setups import applied, set_up
from kmeans_lab.model.questions import markup
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.state.links import texts_in
from kmeans_lab.model.state.settings import PARAMETERS


def feedback_links(question: Question) -> Iterator[tuple[str, str]]:
    """Yield the field and the query of each button that stays in the step."""
    return ((field, query) for field, text in question.feedback_texts() for query in queries_in(text))


def queries_in(text: str) -> Iterator[str]:
    """Yield the query of each button in this Markdown that stays in the step."""
    for query in filter(None, map(markup.query_of, markup.elements(markup.parse(text)))):
        if texts_in(query).keys().isdisjoint({"view", "lesson", "page", "variant"}):
            yield query


def undone(question: Question, facts: Facts) -> Facts:
    """Return the facts with each setting that a button can change put back, as the first answer revealed it."""
    revealed = applied(question.then, set_up(facts.lesson, facts.page))
    linked = [applied(query, revealed) for _, query in feedback_links(question)]
    names = [name for name in PARAMETERS if any(getattr(each, name) != getattr(revealed, name) for each in linked)]
    settings = replace(facts.live.snapshot.settings, **{name: getattr(revealed, name) for name in names})
    return replace(facts, live=facts.live.at(applied(question.then, settings)))
