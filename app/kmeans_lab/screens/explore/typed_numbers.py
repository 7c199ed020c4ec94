"""Numbers that were typed with the language's marks. A comma can be a decimal mark, a group mark or a separator."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from kmeans_core.support.language import current_language, has_decimal_comma, tr
from kmeans_lab.model.wording import exactly
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)  # as Python writes it

_SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_DIGITS = r"[-+]?\.?\d[\d.]*(?:[eE][-+]?\d+)?"
_SPACED = rf"[-+]?[1-9]\d{{0,2}}(?:[{_SPACES}]\d{{3}})+(?:\.\d*)?"
_GROUPED_BY_COMMAS = re.compile(r"(?<![\d.])[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\d)")
_GROUPED_BY_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_WITH_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:e[-+]?\d+)?", re.IGNORECASE)
_ONLY_A_GROUP = re.compile(rf"[,{_SPACES}]0\d\d")  # nobody writes 000 or 050 as a number of its own


@dataclass(frozen=True)
class Reading:
    """What a run of digits and marks says."""

    numbers: list[float]
    question: str = ""  # to ask unless the other points show how many numbers belong here


def written(numbers: Iterable[float]) -> str:
    """Return numbers as they would be typed, so that they read back the same."""
    return ("; " if has_decimal_comma() else ", ").join(map(exactly, numbers))


def run_pattern() -> str:
    """Return a pattern for digits that are joined by marks, and so have to be read together."""
    first = f"(?:{_SPACED}|{_DIGITS})" if current_language().group in _SPACES else _DIGITS
    return rf"{first}(?:,{_DIGITS})*"


def read_run(run: str) -> Reading | None:
    """Read a run, perhaps with the semicolon after it. It is None if these are no numbers.

    A run whose meaning no other point could settle raises a Refusal that asks about it.
    """
    text = run.removesuffix(";").rstrip().rstrip(".")
    if len(text.split()) > 1:
        return _read_spaced(text)
    if has_decimal_comma():
        return _read_with_decimal_comma(text, is_closed=run.endswith(";"))
    if not (reading := _parted(text.split(","))):
        return None
    for found in _GROUPED_BY_COMMAS.finditer(text):
        is_whole, is_odd = found[0] == text, _ONLY_A_GROUP.search(found[0])
        if is_whole or is_odd:
            question = _one_or_more(found[0], float(found[0].replace(",", "")), map(float, found[0].split(",")))
            if is_odd:
                raise Refusal(question)
            return Reading(reading.numbers, question)
    return reading


def _read_with_decimal_comma(text: str, is_closed: bool) -> Reading | None:
    if text.count(",") > 1:
        raise Refusal(
            tr(
                "In {text}, a comma can be a decimal mark, or can separate two numbers. "
                "Put a semicolon between numbers, as in {example}.",
                text=quoted(text, 24),
                example=quoted(written([1.5, 2])),
            )
        )
    pieces = text.split(",")
    is_grouped = current_language().group == "." and _GROUPED_BY_POINTS.fullmatch(text)
    if not (is_grouped or _WITH_DECIMAL_COMMA.fullmatch(text)):  # as in "1.5,2", where the comma can only separate
        readings = [_read_with_decimal_comma(piece, True) for piece in pieces] if pieces[1:] else [_parted(pieces)]
        return Reading([n for each in readings if each for n in each.numbers]) if all(readings) else None
    value = float(text.replace(".", "").replace(",", "."))
    if NUMBER.fullmatch(text):
        raise Refusal(
            tr(
                "{text} can mean {whole} or {decimal}. Write the one that you mean.",
                text=quoted(text, 24),
                whole=quoted(exactly(value)),
                decimal=quoted(exactly(float(text))),
            )
        )
    apart = _parted(pieces)
    return Reading([value], _one_or_more(text, value, apart.numbers) if apart and not is_closed else "")


def _read_spaced(text: str) -> Reading | None:
    """Read digits in groups of three. A space that does not break is a group mark; a plain one may be a separator."""
    groups = text.split()
    if not (whole := read_run("".join(groups) + ";")) or " " not in text:
        return whole
    if not (last := read_run(groups[-1] + ";")):
        return None
    numbers = [*map(float, groups[:-1]), *last.numbers]
    question = _one_or_more(text, whole.numbers[0], numbers)
    if _ONLY_A_GROUP.search(text.partition(",")[0]):
        raise Refusal(question)
    return Reading(numbers, question)


def _parted(pieces: list[str]) -> Reading | None:
    return Reading(list(map(float, pieces))) if all(map(NUMBER.fullmatch, pieces)) else None


def _one_or_more(text: str, one: float, more: Iterable[float]) -> str:
    alone = exactly(one)
    return tr(
        "Is {text} one number, or more than one? For one, write {one}. For more, write {more}.",
        text=quoted(text, 24),
        one=quoted(f"{alone};" if "," in alone else alone),
        more=quoted(written(more)),
    )
