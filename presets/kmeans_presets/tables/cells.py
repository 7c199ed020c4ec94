"""What a cell says: a number in one of the FORMS, a mark for a missing value, or text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec

from kmeans_presets.tables.notes import Conversion

MISSING_MARKS = frozenset(
    {"", "-", "--", "---", "–", "—", ".", "..", "...", "…", "?", "??", "*", ":", "\\n", "<na>"}
    | {"na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "n.d.", "nd", "k.a."}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
LONGEST_NUMBER = 400  # characters
SECONDS = "s"
MULTIPLES = {
    "k": 3,
    "K": 3,
    "m": 6,
    "M": 6,
    "mn": 6,
    "b": 9,
    "B": 9,
    "bn": 9,
    "万": 4,
    "億": 8,
    "亿": 8,
}  # as powers of 10
_RATING_WORDS = (  # from 1 to 5
    "strongly disagree, very dissatisfied, very unlikely, never",
    "disagree, somewhat disagree, dissatisfied, somewhat dissatisfied, unlikely, somewhat unlikely, rarely, seldom",
    "neutral, undecided, neither agree nor disagree, neither satisfied nor dissatisfied, neither likely nor unlikely, "
    "sometimes",
    "agree, somewhat agree, satisfied, somewhat satisfied, likely, somewhat likely, often",
    "strongly agree, very satisfied, very likely, always",
)
RATINGS = {word: float(rating) for rating, words in enumerate(_RATING_WORDS, 1) for word in words.split(", ")}
_NO_AND_YES = ("no, n, false, non, nein, não, 否", "yes, y, true, oui, ja, sí, si, sim, 是")
YES_NO = {word: float(answer) for answer, words in enumerate(_NO_AND_YES) for word in words.split(", ")}

_TYPOGRAPHY = str.maketrans("−–—’\xa0\u2009\u202f", "---'   ") | {0xFEE0 + code: code for code in range(33, 127)}
# Any character beyond ASCII can stand for a currency, since £ arrives as Ł when the encoding is guessed wrong.
# Powers and fractions cannot, or 10² would be 10.
_SYMBOL = r"[^\0-\x7f\s\d²³¹¼-¾⁰-₉⅐-⅞±≤≥≈]"
_CURRENCY = rf"(?:[A-Z]{{0,2}}(?:\$|{_SYMBOL})|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|Rs\.?|z[ł³]|K[čè])"
_LETTER = rf"(?:[A-Za-z]|{_SYMBOL})"
_UNIT = rf"(?:%|{_LETTER}{{0,2}}\s?{_CURRENCY}|{_LETTER}{{1,5}}[²³]?(?:/{_LETTER}{{1,3}}[²³]?)?)"
_AMOUNT = rf"""(?P<open>\()? (?P<sign>[-+])? \s? (?:(?P<currency>{_CURRENCY}) \s* (?P<late>[-+(])? \s?)?
    (?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.? (?:[eE][-+]?[0-9]+)?) (?P<trailing>-)?
    \s? (?P<unit>{_UNIT})?? (?P<close>\))?"""
_FOOTNOTE = r"(?:\+ | \s?(?:[*†‡]+ | \[\w\] | \([a-z]\)) | \s[a-fpru])"  # the letters are statisticians' flags
_MULTIPLE = rf"(?P<amount>[^:]*[0-9]) \s? (?!K[čè]) (?P<letters>%s) (?P<rest>\s? {_CURRENCY}? \)? {_FOOTNOTE}?)"
_ANCHORED = r"([0-9]|10) \s* [-=:(] \s* [^\W\d_]{2} [^\d?]{1,40}"  # a question is a heading, and no answer
# For each decimal mark. Thousands go in threes or, in India, in twos before the last three, and take no exponent.
_DIGITS = {
    ".": re.compile(r"\d*\.?\d*([eE].*)?|[1-9]\d{0,2}(([,' ])\d{3}(\3\d{3})*|(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"\d*,?\d*([eE].*)?|[1-9]\d{0,2}(([.' ])\d{3}(\3\d{3})*)(,\d*)?"),
}
_TO_FLOAT = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Number(NamedTuple):
    """A value with each of the two decimal marks; None where that mark does not fit."""

    point: float | None
    comma: float | None
    unit: str = ""
    remark: Conversion | None = None  # how it was read, if the user should be told

    @property
    def ambiguous(self) -> bool:
        return self.point is not None and self.comma is not None and self.point != self.comma

    def value(self, decimal: str) -> float:
        preferred, other = (self.comma, self.point) if decimal == "comma" else (self.point, self.comma)
        return (other or 0.0) if preferred is None else preferred


class Typed(str):
    """A number in a workbook. The text is only what it shows; `value` is what it holds."""

    __slots__ = ("unit", "value")
    value: float
    unit: str


def typed(text: str, value: float, unit: str = "") -> Typed:
    cell = Typed(text)
    cell.value, cell.unit = value, unit
    return cell


def plain_number(value: float) -> Typed:
    return typed(number_texts([value]).decode(), value)


def number_texts(values: Sequence[float]) -> bytes:
    """Return the shortest text of each number, with NUL between them. `repr` takes five times as long."""
    return (msgspec.json.encode(values)[1:-1] + b",").replace(b".0,", b",").replace(b",", b"\0")[:-1]


class Evidence(NamedTuple):
    """What a column shows about its forms of number."""

    shapes: Counter[str]  # how many cells have each shape, such as $1,111.11; without the missing ones
    units: set[str]  # those of its numbers, with "" for a bare one
    cells: Iterable[str]


class Form:
    """A way to write a number. If it has `needs`, it applies only in a column that passes that test."""

    def __init__(
        self,
        pattern: str,
        read: Callable[[re.Match[str]], Number | None],
        remark: Conversion | None = None,
        needs: Callable[[Evidence], bool] | None = None,
    ) -> None:
        self.pattern, self.read, self.remark, self.needs = re.compile(pattern, re.VERBOSE), read, remark, needs


def _amount(match: re.Match[str]) -> Number | None:
    signs = [sign for sign in match.group("open", "sign", "late", "trailing") if sign]
    if len(signs) > 1 or ("(" in signs) != bool(match["close"]):
        return None
    sign, digits = -1 if signs and signs != ["+"] else 1, match["digits"]
    point, comma = (
        sign * float(digits.translate(_TO_FLOAT[mark])) if pattern.fullmatch(digits) else None
        for mark, pattern in _DIGITS.items()
    )
    unit = (match["currency"] or "") + (match["unit"] or "").replace(" ", "")
    return None if point is None and comma is None else Number(point, comma, unit)


def _multiple(match: re.Match[str]) -> Number | None:
    if not (number := parse(match["amount"] + match["rest"])):
        return None
    point, comma = (value and float(f"{value * 10 ** MULTIPLES[match['letters']]:.15g}") for value in number[:2])
    return Number(point, comma, number.unit)


def _duration(match: re.Match[str]) -> Number | None:
    seconds = sum(float(part.replace(",", ".")) * 60**place for place, part in enumerate(match[0].split(":")[::-1]))
    return _certain(seconds, SECONDS)


def _first_group(match: re.Match[str]) -> Number | None:
    return _certain(float(match[1]))


def _zero(match: re.Match[str]) -> Number | None:
    return _certain(0.0, match[1] or match[2])


def _certain(value: float | None, unit: str = "") -> Number | None:
    return None if value is None else Number(value, value, unit)


def _lists_options(column: Evidence) -> bool:
    """Return whether the cells list chosen options, such as 3 and 1,4. Decimals would not always count upward."""
    if "1,1" not in column.shapes or not all(re.fullmatch(r"0|1(,1)*", shape) for shape in column.shapes):
        return False
    answers = [cell.split(",") for cell in set(column.cells) if cell[:1].isdigit()]
    lists, last = (
        [each for each in answers if each[1:]],
        max((each[0] for each in answers if not each[1:]), default="0"),
    )
    is_varied = len(lists) > 2 and len({options[-1] for options in lists}) > 1
    return is_varied and all(sorted(set(options)) == options and options[-1] <= last for options in lists)


def _is_rated(column: Evidence) -> bool:
    """Return whether nine answers in ten are words of a rating scale, no two of which mean the same."""
    if len(column.shapes) >= 20:
        return False
    rated = {shape: word for shape in column.shapes if (word := shape.strip().lower()) in RATINGS}
    is_scale = 1 < len({RATINGS[word] for word in rated.values()}) == len(set(rated.values()))
    return is_scale and sum(column.shapes[shape] for shape in rated) >= 0.9 * column.shapes.total()


def _is_yes_or_no(column: Evidence) -> bool:
    """Both answers occur, and no other does. With a "Maybe" among them, the column is a category."""
    return len(column.shapes) < 20 and {YES_NO.get(shape.strip().lower()) for shape in column.shapes} == {0, 1}


def _units_differ(column: Evidence) -> bool:
    """Return whether the column has several units. If not, 300 K is a temperature, and not 300,000."""
    return len(column.units) > 1


def _has_small_k(column: Evidence) -> bool:
    """Return whether the column writes thousands as k. If not, m and b are meters and bytes."""
    return _units_differ(column) and any(re.fullmatch(f"{_CURRENCY}?k{_CURRENCY}?", unit) for unit in column.units)


# Every way to write a number: its pattern, its value, its note and, if one cell cannot show it, what the column must
# look like. The first pattern that matches decides.
# Patterns are tried on shapes (see cell_shapes.py), so none may depend on which digits a cell has.
FORMS = (
    Form(".*", lambda _: None, needs=_lists_options),  # 3  1,4  2,3,5
    Form(".*", lambda match: _certain(RATINGS.get(match[0].lower())), Conversion.RATING, _is_rated),  # Agree
    Form(".*", lambda match: _certain(YES_NO.get(match[0].lower())), Conversion.YES_NO, _is_yes_or_no),
    Form(_ANCHORED, _first_group, Conversion.ANCHORED),  # 5 - Very much  1 = Never  7 (Agree)
    Form(_MULTIPLE % "[kKMB万億亿]|mn|bn", _multiple, Conversion.MULTIPLE, _units_differ),  # 672K  $1.7M  2bn
    Form(_MULTIPLE % "[mb]", _multiple, Conversion.MULTIPLE, _has_small_k),  # $1.5m
    Form("([0-9]+) (?:st|nd|rd|th)", _first_group, Conversion.RANK, _units_differ),  # 1st  22nd
    Form(r"[0-9]{1,6} (:[0-5][0-9]){1,2} ([.,][0-9]+)?", _duration, Conversion.DURATION),  # 57:36  1:02:03.5
    Form(f"{_AMOUNT} {_FOOTNOTE}", _amount, Conversion.MARK_DROPPED),  # 65+  864*  864 [a]  864 p
    Form(rf"[<>≤≥~≈]=? \s? {_AMOUNT}", _amount, Conversion.MARK_DROPPED),  # <0.5  ~30
    Form(_AMOUNT, _amount),  # 1,234.5  1.234,5  1 234  1e-3  $12  12 kg  12%  (12)  12-
    Form(rf"({_CURRENCY}) \s*-+ | -+\s* ({_CURRENCY})", _zero, Conversion.DASH_AS_ZERO),  # $ -
)
_CELL_FORMS = tuple(form for form in FORMS if not form.needs)


def forms_of(column: Evidence) -> list[Form]:
    return [form for form in FORMS if not form.needs or form.needs(column)]


def parse(cell: str, forms: Sequence[Form] = _CELL_FORMS) -> Number | None:
    """Return the number in a cell, if it holds one."""
    if isinstance(cell, Typed):
        return _certain(float(cell.value), cell.unit)
    if len(cell) > LONGEST_NUMBER:
        return None
    cell = (cell if cell.isascii() else cell.translate(_TYPOGRAPHY)).strip()
    for form in forms:
        if match := form.pattern.fullmatch(cell):
            number = form.read(match)
            return number._replace(remark=form.remark) if number and form.remark else number
    return None


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING_MARKS


def is_text(cell: str) -> bool:
    return not is_missing(cell) and parse(cell) is None


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None
