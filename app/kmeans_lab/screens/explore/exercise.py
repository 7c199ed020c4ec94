"""Reads the points, starting centers and first labels of an exercise. What cannot be used raises a Refusal."""

import re
from dataclasses import dataclass, field

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import has_decimal_comma, tr, trn
from kmeans_lab.model.state.drawing import MOST_IN_LINK, UNNAMED
from kmeans_lab.model.state.parameters import FARTHEST_SPOT
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.screens.explore.typed_numbers import NUMBER, Reading, read_run, run_pattern, written
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import quoted

LONGEST_TEXT = 50_000  # characters, in each field

# A wide comma is never a mark within a number.
_TYPOGRAPHY = str.maketrans("−–₀₁₂₃₄₅₆₇₈₉（）；：", "--0123456789();:") | dict.fromkeys(map(ord, "，、"), ", ")
_NAME = re.compile(r"[^\W\d]\w*")  # such as A1
_IN_WORD = r"[^\s,;()\[\]{}:=]"
_TOKEN = re.compile(rf"[()\[\]{{}}:=]|{_IN_WORD}+")
_OPENING, _CLOSING, _NAMING = ("(", "[", "{"), (")", "]", "}"), (":", "=")
_LIST_MARK = re.compile(r"\s*(?:•|\(?(\d+|[^\W\d])\)|(\d+)\.\s)(?=\s*[^\s,;)])")  # "1)", "(a)", "1." or a bullet
_AXIS = re.compile(r"\bx\s*=\s*([^\s,;=]+(?:,\d[^\s,;=]*)?)[\s,;]+y\s*=", re.IGNORECASE)  # as in "x = 1, y = 4"
_ROW_HEADINGS = {"#", "i", "id", "no", "obs", "observation", "point", "row", "object", "item", "subject", "individual"}


@dataclass
class _Entry:
    """A point or a center as it was written: perhaps a name, and then its numbers."""

    line: str
    name: list[str] = field(default_factory=list)  # its words
    numbers: list[float] = field(default_factory=list)
    doubts: list[Reading] = field(default_factory=list)

    @property
    def question(self) -> str:
        """What to ask about its numbers. Beside another number, "1,5" can only be one."""
        return next((each.question for each in self.doubts if len(each.numbers) > 1 or len(self.numbers) == 1), "")


@dataclass(frozen=True)
class Points:
    values: Floats  # one column for values on a line, or two
    columns: tuple[str, str]
    rows_by_name: dict[str, int]  # in lower case

    @property
    def positions(self) -> Floats:
        return _in_plane(self.values)

    def row(self, name: str) -> int | None:
        return self.rows_by_name.get(name.lower())


def read_points(text: str) -> Points:
    """Points on lines of their own or in brackets, or one list of values. Each may have a name or a number."""
    lines = _lines(text)
    if len(lines) > 1 and lines[0].rstrip().endswith(":") and not _has_number(lines[0]):  # a caption
        del lines[0]
    heading = _heading(lines[0]) if len(lines) > 1 else []
    entries = _rows(_entries(lines[bool(heading) :]), heading)
    if not entries:
        raise Refusal(tr("Type at least one point."))
    if len(entries) > MOST_IN_LINK:
        raise Refusal(
            tr("Up to {most} points can be typed. A longer table belongs under Your data.", most=MOST_IN_LINK)
        )
    width = min(2, len(entries[0].numbers))
    advice = tr(
        "Write each point as its x and y, such as {example}, or each as one value.", example=_quoted(written([1.5, 4]))
    )
    for entry in entries:
        _require_numbers(entry, width, advice)
    if (named := [entry for entry in entries[1:] if entry.name]) and not all(entry.name for entry in entries):
        raise Refusal(
            tr("One point is called {name}. Give every point a name, or none.", name=_quoted(named[0].name[-1]))
        )
    if heading and not width <= len(heading) <= width + bool(entries[0].name):
        raise Refusal(
            tr("{line} must give one name for each column, with a comma between them.", line=_quoted(lines[0]))
        )
    first, second = (*heading[-width:], *UNNAMED[len(heading[-width:]) :])
    return Points(np.array([entry.numbers for entry in entries]), (first, second), _rows_by_name(entries))


def read_centers(text: str, points: Points) -> Floats:
    """The positions of centers that are written like the points, or given by the names of points."""
    lines, width = _lines(text), points.values.shape[1]
    if _are_names(_words(text)):
        centers = [points.values[_row_of(name, points)] for name in _words(text)]
    else:
        heading = _heading(lines[0]) if len(lines) > 1 else []
        entries = _rows(_entries(lines[bool(heading) :]), heading, is_on_line=width == 1)
        listed = [*heading, *re.findall(r"\b(\w+)\s*(?:[,;]|\band\b)", text)]
        named = {row for name in listed if _NAME.fullmatch(name) and (row := points.row(name)) is not None}
        if any(points.values[row].tolist() not in (entry.numbers for entry in entries) for row in named):
            raise Refusal(tr("Give the centers all by name, or all by position."))
        advice = {
            1: tr("Write each center as one value, like the points, or name a point, such as P1."),
            2: tr("Write each center as its x and y, or name a point, such as P1."),
        }
        for entry in entries:
            _require_numbers(entry, width, advice[width])
        centers = [np.array(entry.numbers) for entry in entries]
    if len(centers) > MOST_K:
        raise Refusal(tr("Up to {most} centers can be typed.", most=MOST_K))
    return _in_plane(np.array(centers).reshape(-1, width))


def read_labels(text: str, points: Points) -> tuple[int, ...]:
    """Each point's cluster, from 1. The text has a number or a word for each point, or each cluster's members."""
    words, n = _words(text), len(points.values)
    groups = [group for each in re.split(r"[\n;)\]}]", "\n".join(_lines(text))) if (group := _words(each))]
    names_members = _are_names(words) and len(set(words)) == len(words) and None not in map(points.row, words)
    rows = [row for name in re.findall(r"\b(\w+) *[:=]", text) if (row := points.row(name)) is not None]
    if len(rows) == n and rows != sorted(rows):
        raise Refusal(tr("Give the labels in the order of the points."))
    if words and (names_members or sum(map(text.count, _CLOSING)) > 1):
        labels = _labels_of_groups(groups, points)
    elif len(words) not in (0, n):
        raise Refusal(
            tr("Give one label for each point: that makes {needed}, not {given}.", needed=n, given=len(words))
        )
    elif _are_names(words):
        order = sorted({word.lower() for word in words}, key=lambda word: re.sub(r"\d+", lambda m: m[0].zfill(9), word))
        labels = [order.index(word.lower()) + 1 for word in words]
    else:
        labels = [int(word) if word.isdecimal() and len(word) < 9 else 0 for word in words]
    if set(labels) != set(range(1, min(len(set(labels)), MOST_K) + 1)):
        raise Refusal(
            tr("Number the clusters 1, 2, 3 and so on, up to {most}, with none left out, or use letters.", most=MOST_K)
        )
    return tuple(labels)


def _labels_of_groups(groups: list[list[str]], points: Points) -> list[int]:
    """The labels that lists of members give, such as {A, B} {C, D} or (AB) (CD)."""
    members = [
        [_row_of(name, points) for word in group for name in (word if _is_run_of_names(word, points) else [word])]
        for group in groups
    ]
    label_of = {row: label for label, rows in enumerate(members, 1) for row in rows}
    if len(groups) < 2 or not len(label_of) == sum(map(len, members)) == len(points.values):
        raise Refusal(tr("Put each point in exactly one cluster, such as {example}.", example="{P1, P3} {P2, P4}"))
    return [label_of[row] for row in sorted(label_of)]


def _is_run_of_names(word: str, points: Points) -> bool:
    return word.isalpha() and points.row(word) is None and None not in map(points.row, word)


def _row_of(name: str, points: Points) -> int:
    if (row := points.row(name)) is None:
        raise Refusal(
            tr("No point is called {name}. Use the names that you typed, or P1, P2 and so on.", name=_quoted(name))
        )
    return row


def _rows_by_name(entries: list[_Entry]) -> dict[str, int]:
    """Each point's row, by the last word of its name. Its number and the page's P1, P2… do too, unless taken."""
    typed: dict[str, int] = {}
    for row, entry in enumerate(entries):
        if entry.name and typed.setdefault(entry.name[-1].lower(), row) != row:
            raise Refusal(
                tr("Two points are called {name}. Give each its own name, or none.", name=_quoted(entry.name[-1]))
            )
    prefixes = [prefix for prefix in ("", "p") if not any(re.fullmatch(rf"{prefix}\d+", name) for name in typed)]
    return {f"{prefix}{row + 1}": row for prefix in prefixes for row in range(len(entries))} | typed


def _entries(lines: list[str]) -> list[_Entry]:
    """The lines cut into entries. One ends with its line, at a bracket, or where the next name begins."""
    entries: list[_Entry] = []
    runs = re.compile(rf"{run_pattern()}(?:\s*;|(?!{_IN_WORD}))|{_TOKEN.pattern}")
    for number, line in enumerate(lines, 1):
        entry, rest = _Entry(line), line
        if (mark := _LIST_MARK.match(line)) and mark[2] in (None, str(number)):
            entry.name, rest = [each for each in mark.groups() if each], line[mark.end() :]
        tokens = _tokens(_AXIS.sub(r"\1; ", rest), runs)
        for previous, token, following in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
            is_name = _NAME.fullmatch(token) or (token.isdecimal() and following in _NAMING + _OPENING)
            if entry.numbers and (is_name or token in _OPENING + _CLOSING):
                entries.append(entry)
                entry = _Entry(line)
            if is_name:
                entry.name.append(token)
            elif token not in _OPENING + _CLOSING + _NAMING:
                reading = read_run(token)
                if not reading or max(map(abs, reading.numbers)) > FARTHEST_SPOT:
                    raise _not_a_number(token, line)
                entry.numbers += reading.numbers
                is_list = len(reading.numbers) > 1 and previous in _OPENING and following in _CLOSING  # "(100,200)"
                entry.doubts += [reading] if reading.question and not is_list else []
        if entry.numbers:
            entries.append(entry)
        elif entry.name:
            raise _not_a_number(entry.name[-1], line)
    _require_one_meaning(entries)
    return entries


def _require_one_meaning(entries: list[_Entry]) -> None:
    """All entries have equally many numbers, so a clear one shows how to read the others. Without one, ask."""
    clear = {len(entry.numbers) for entry in entries if not entry.question}
    for entry in entries:
        if len(entry.numbers) not in clear:
            raise Refusal(entry.question)


def _rows(entries: list[_Entry], heading: list[str], is_on_line: bool = False) -> list[_Entry]:
    """One entry for each point: a list of values is split, x and y rows are paired, and row numbers become names."""
    lengths = {len(entry.numbers) for entry in entries}
    if len(entries) == 1 and (is_on_line or max(lengths) > 2) and not _has_foreign_commas(entries[0].line):
        return [_Entry(entries[0].line, [], [value]) for value in entries[0].numbers]
    if [" ".join(entry.name).lower() for entry in entries] == ["x", "y"] and len(lengths) == 1 and lengths != {2}:
        return [_Entry(entries[0].line, [], list(pair)) for pair in zip(*(e.numbers for e in entries), strict=True)]
    is_counted = all(entry.numbers[0] == at for at, entry in enumerate(entries, 1))
    is_headed = bool(heading) and heading[0].lower().rstrip(".") in _ROW_HEADINGS and lengths == {len(heading)}
    if is_counted and (is_headed or (lengths == {3} and len({tuple(entry.name) for entry in entries}) == 1)):
        return [_Entry(entry.line, [str(at)], entry.numbers[1:]) for at, entry in enumerate(entries, 1)]
    return entries


def _has_foreign_commas(line: str) -> bool:
    """Whether the line seems to have decimal commas, as "1,5 2,5" does, though the language has none."""
    return not has_decimal_comma() and bool(re.search(r"\d,\d", line) and re.search(r"\d,?[\s;]+[-+.\d]", line))


def _heading(line: str) -> list[str]:
    """The names of the columns, if the line holds those and no point."""
    cells = [cell.strip() for cell in re.split(r"[\t,;]", line) if cell.strip()]
    if _has_number(line) and not ("\t" in line and cells[1:] and all(cell[0].isalpha() for cell in cells[-2:])):
        return []
    return cells if cells[1:] else re.findall(r"\S+(?:\s+\([^()]*\))?", line)


def _require_numbers(entry: _Entry, width: int, advice: str) -> None:
    if len(entry.numbers) != width:
        found = trn(
            "{line} has {n:,} number.", "{line} has {n:,} numbers.", len(entry.numbers), line=_quoted(entry.line)
        )
        raise Refusal(f"{found} {advice}")


def _not_a_number(word: str, line: str) -> Refusal:
    return Refusal(
        tr("{word} in {line} is not a number that can be plotted.", word=_quoted(word.rstrip(";")), line=_quoted(line))
    )


def _quoted(text: str) -> str:
    return quoted(text, 24)


def _lines(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise Refusal(
            tr("Up to {most:,} characters can be typed. A longer table belongs under Your data.", most=LONGEST_TEXT)
        )
    return [line.strip() for line in text.translate(_TYPOGRAPHY).splitlines() if line.strip()]


def _tokens(line: str, pattern: re.Pattern[str] = _TOKEN) -> list[str]:
    """Its words, numbers and brackets, without "and" or the period that ends a sentence."""
    return [token for each in pattern.findall(line) if (token := each.rstrip(".")) not in ("", "and")]


def _words(text: str) -> list[str]:
    """The names and numbers in a list, without what they are assigned to, such as the "m1" of "m1 = A"."""
    words = []
    for line in _lines(text):
        tokens = _tokens(re.sub(r"^[\w ]+[:=]", "", line))
        pairs = zip(tokens, [*tokens[1:], ""], strict=False)
        words += [token for token, following in pairs if following not in _NAMING]
    return [word for word in words if word not in _OPENING + _CLOSING + _NAMING]


def _are_names(words: list[str]) -> bool:
    return all(map(_NAME.fullmatch, words))


def _has_number(line: str) -> bool:
    return any(map(NUMBER.match, _tokens(line)))


def _in_plane(values: Floats) -> Floats:
    """Values on a line lie on the x axis."""
    return np.pad(values, ((0, 0), (0, 2 - values.shape[1])))
