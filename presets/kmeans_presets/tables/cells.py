"""What one cell says: a number in any common spelling, a mark for a missing value, or text."""

import re
import unicodedata
from typing import NamedTuple

MISSING_MARKS = frozenset(
    {"", "-", "--", "---", "–", "—", ".", "..", "...", "…", "?", "??", "*", ":", "\\n", "<na>"}
    | {"na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "n.d.", "nd", "k.a."}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)

_CURRENCY = r"(?:[A-Z]{0,2}[$£¥¢\u20a0-\u20c0฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|Rs\.?|zł|Kč)"
_NUMBER = re.compile(
    rf"""(?P<open>\()? (?P<sign>[-+])? \s? (?:(?P<currency>{_CURRENCY}) \s* (?P<late>[-+(])? \s?)?
    (?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?) (?P<exponent>[eE][-+]?[0-9]+)? (?P<trailing>-)?
    \s? (?P<unit>{_CURRENCY}|[%‰]|°[CF]?|[^\W\d_]{{1,5}}(?:/[^\W\d_]{{1,3}})?)? (?P<close>\))?""",
    re.VERBOSE,
)
# Thousands go in threes or, in India, in twos before the last three.
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])(?:(?:\d{{3}}\1)*|(?:\d\d,)+)\d{{3}})(?:[{mark}]\d*)?",
    )
    for mark, other in (".,", ",.")
}
_TYPOGRAPHY = str.maketrans("−–’", "--'")
LONGEST_NUMBER = 400  # characters


class Number(NamedTuple):
    """A value with each of the two decimal marks; None where that mark does not fit."""

    point: float | None
    comma: float | None
    unit: str

    @property
    def ambiguous(self) -> bool:
        return self.point is not None and self.comma is not None and self.point != self.comma

    def value(self, decimal: str) -> float:
        preferred, other = (self.comma, self.point) if decimal == "comma" else (self.point, self.comma)
        return (other or 0.0) if preferred is None else preferred


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING_MARKS


def is_text(cell: str) -> bool:
    return not is_missing(cell) and parse(cell) is None


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None


def parse(cell: str) -> Number | None:
    """The number in a cell, if it holds one. 12% is 12; (12) and 12- are −12, as accountants write it."""
    if len(cell) > LONGEST_NUMBER:
        return None
    if not cell.isascii():
        # Powers and fractions would fold into plain digits, and 10² become 102.
        if any(unicodedata.category(character) == "No" for character in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    match = _NUMBER.fullmatch(cell.strip())
    if match is None:
        return None
    signs = [sign for sign in match.group("open", "sign", "late", "trailing") if sign]
    if len(signs) > 1 or ("(" in signs) != bool(match["close"]):
        return None
    sign = -1 if signs and signs != ["+"] else 1
    point, comma = (
        sign * float(re.sub(f"[^0-9{mark}]", "", match["digits"]).replace(",", ".") + (match["exponent"] or ""))
        if pattern.fullmatch(match["digits"])
        else None
        for mark, pattern in _DIGITS.items()
    )
    if point is None and comma is None:
        return None
    return Number(point, comma, (match["currency"] or "") + (match["unit"] or ""))
