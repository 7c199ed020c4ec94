"""Whether an answer is right, and what to say about it."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

from kmeans_core.support.language import has_decimal_comma, tr
from kmeans_lab.model.lessons.format import Alternative, Question
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.wording import exactly
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import parse


@dataclass(frozen=True)
class Judgment:
    right: bool
    why: str
    facts: Facts  # for the values in `why`


def judge(question: Question, answer: str, facts: Facts) -> Judgment:
    """Return whether an answer is right, with its explanation. It is a choice's id or a number; a task's is the lab."""
    if question.kind == "choice":
        if not (choice := question.choice(answer)):
            raise Refusal(tr("That is not one of the choices."))
        return Judgment(is_right(choice, facts), choice.why, facts)
    if question.kind == "number":
        # Whoever copies the figure as the lesson prints it is right, however it was rounded.
        expected, printed = facts.value(question.number), printed_number(figure := facts.figure(question.number))
        given = float(printed) if printed is not None and answer.strip() == figure else typed_number(answer)
        facts = replace(facts, answer=given)
        is_close = expected is not None and abs(given - expected) <= question.tolerance(expected) + 1e-9
        right = (is_close or (printed is not None and given == float(printed))) and facts.can_be(question.number, given)
    else:
        right = facts.hold(question.goal)
    if right:
        return Judgment(True, question.right, facts)
    return Judgment(
        False, next((each.why for each in question.mistakes if facts.hold(each.when)), question.wrong), facts
    )


def is_right(choice: Alternative, facts: Facts) -> bool:
    return choice.right if isinstance(choice.right, bool) else facts.hold(choice.right)


def typed_number(text: str, mark: str = ".") -> float:
    """Return a typed number. Either decimal mark is understood, but only `mark` where it could also group thousands."""
    own, other = ("comma", "point") if mark == "," else ("point", "comma")
    if not (number := parse(text)) or number.unit not in ("", "%") or not math.isfinite(number.value(own)):
        raise Refusal(tr("Type a number first."))
    if number.ambiguous and mark not in text:
        both = {"whole": exactly(number.value(own)), "fraction": exactly(number.value(other))}
        raise Refusal(
            tr("“{typed}” can mean {whole} or {fraction}. Type the one that you mean.", typed=text.strip(), **both)
        )
    return number.value(own)


def as_kept(typed: str) -> str:
    """Return the reader's number with English marks. It is judged and kept so, and means the same in any language."""
    return repr(typed_number(typed, ",")).removesuffix(".0") if has_decimal_comma() else typed


def as_shown(kept: str) -> str:
    """Return a kept number as the reader would type it."""
    if not has_decimal_comma() or not kept:
        return kept
    try:
        return exactly(typed_number(kept))
    except Refusal:  # it was copied from an English lesson, whose commas group thousands
        return kept.replace(",", "")


def printed_number(printed: str) -> Decimal | None:
    """Return the number that a value's text shows, with its digits. None for the likes of "<0.1%"."""
    try:
        return Decimal(printed.replace(",", "").replace("−", "-").rstrip("%"))
    except InvalidOperation:
        return None
