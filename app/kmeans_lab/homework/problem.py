"""One variant of one question, standing alone: its text as HTML, its link into the lab, and its answer."""

from dataclasses import dataclass, replace
from decimal import Decimal
from string import ascii_uppercase

from markupsafe import Markup, escape

from kmeans_core.support.language import localized, tr
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.setups import applied
from kmeans_lab.model.questions import markup
from kmeans_lab.model.questions.facts import ANSWER, Facts, kind_of
from kmeans_lab.model.questions.formulas import Node
from kmeans_lab.model.questions.judging import is_right, printed_number
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.visit.address import in_language

_EMPTY_TAGS = ("br", "hr")


@dataclass(frozen=True)
class Choice:
    letter: str
    text: Markup
    why: Markup
    is_right: bool


@dataclass(frozen=True)
class Problem:
    text: Markup
    link: str  # empty for a question without a lab
    points: list[list[float]]  # those that are typed, to be worked by hand
    answer: str  # a number, or the right choice's words
    choices: tuple[Choice, ...] = ()
    tolerance: str = ""
    unit: str = ""
    right: str = ""  # HTML, like the text
    wrong: str = ""

    @property
    def bounds(self) -> tuple[str, str]:
        answer, tolerance = Decimal(self.answer), Decimal(self.tolerance)
        return _plain(answer - tolerance), _plain(answer + tolerance)


def problem(facts: Facts, url: str) -> Problem:
    step, question, settings = facts.step, facts.step.question, facts.live.settings
    assert question
    # The readout states the final WCSS, so a step that holds it back does so in its link too.
    hide = ("readout",) if settings.view == "explore" and "readout" not in step.show + question.reveal else ()
    alone = replace(settings, lesson="", page=1, variant=0, hide=hide)

    def nodes(text: str, inline: bool = False, answer: str = "") -> list[Node]:
        return markup.filled(markup.parse(text, inline), lambda term: answer if term == ANSWER else facts.text(term))

    def html(text: str, inline: bool = False, answer: str = "") -> Markup:
        return _html(nodes(text, inline, answer), url, alone)

    text, link = html(step.text) + html(question.ask), f"{url}?{write_query(alone)}{in_language()}" if step.lab else ""
    points = facts.live.space.points.tolist() if settings.has_typed_points else []
    if question.choices:
        choices = tuple(
            Choice(ascii_uppercase[at % 26], html(each.text, inline=True), html(each.why), is_right(each, facts))
            for at, each in enumerate(question.choices)
        )
        return Problem(text, link, points, next(each.text.striptags() for each in choices if each.is_right), choices)
    answer, tolerance = _number(question, facts)
    right, wrong = html(question.right, answer=localized(answer)), html(question.wrong, answer=tr("your answer"))
    return Problem(text, link, points, answer, (), tolerance, kind_of(question.number).unit, right, wrong)


def _number(question: Question, facts: Facts) -> tuple[str, str]:
    """The answer and its tolerance, which is wide enough for the figure as the lab prints it."""
    value, printed = facts.value(question.number) or 0, printed_number(facts.figure(question.number))
    tolerance = Decimal(f"{question.tolerance(value):.3g}")
    if isinstance(value, int) or printed is None or question.number == facts.figure(question.number):
        return _plain(Decimal(f"{value:.12g}")), _plain(tolerance)
    last_digit = Decimal(1).scaleb(int(printed.as_tuple().exponent)) if printed else Decimal("0.001")
    return _plain(Decimal(value).quantize(last_digit / 100)), _plain(max(tolerance, last_digit / 2))


def _plain(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


def _html(nodes: list[Node], url: str, settings: Settings) -> Markup:
    """The nodes as HTML. A link to a step and a button that changes the lab both become whole addresses."""

    def written(node: Node) -> Markup:
        if isinstance(node, str):
            return escape(node)
        tag, attributes, inner = node[0], node[1], _html(node[2:], url, settings)
        if query := attributes.get("data-go") or (
            tag == "button" and write_query(applied(attributes["value"], settings))
        ):
            tag, attributes = "a", {"href": f"{url}?{query}{in_language()}", "target": "_blank", "rel": "noreferrer"}
        pairs = Markup().join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
        return Markup("<{0}{1}/>" if tag in _EMPTY_TAGS else "<{0}{1}>{2}</{0}>").format(tag, pairs, inner)

    return Markup().join(map(written, nodes))
