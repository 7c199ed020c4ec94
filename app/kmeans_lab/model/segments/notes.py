"""The words for each kind of finding, which the page, the commands and the report share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kmeans_lab.model.segments.preparing.step import Finding
from kmeans_presets.tables.wording import count, listed, quoted

MOST_REASONS = 8  # for setting rows aside

LEFT_OUT = {  # each follows "Left out as"
    "text": "text",
    "empty": "empty",
    "mixed": "a mix of text and numbers",
    "constant": "constant",
    "identifier": "an identifier",
    "year": "a calendar year",
    "date": "a date",
    "part_of_date": "part of a date",
    "time_of_day": "a time of day",
    "index": "the index",
    "known": "the known labels",
    "mostly_empty": "mostly empty",
    "sparse": "so sparse that most rows would be skipped",
    "unrelated": "a few values that go with no other column",
    "label": "a label",
    "dummy": "one value of a category",
    "beside_survey": "unrelated to the questions",
}
ROWS = {  # why a row has no segment
    "summary": "a summary of other rows",
    "outlier": "far from the rest in {columns}",
    "by_hand": "your choice",
    "as_before": "as when the segments were made",
    "new_value": "a new value in {columns}",
    "out_of_range": "far out of range in {columns}",
    "too_far": "too far from the nearest segment, {columns}",
}


class Words(NamedTuple):
    note: str = ""  # in the list of steps taken
    label: str = ""  # beside the column
    button: str = ""  # reverses the step


FINDINGS = {
    "category": Words("Clustered as a category: {columns}."),
    "code": Words("Took {values} as a code for a missing value in {columns}.", "{values} is a gap.", "Use as value"),
    "odd_value": Words("", "{values} is a value.", "Use as gap"),
    "logged": Words("On a log scale: {columns}. Means are in original units.", "On a log scale.", "No logs"),
    "skewed": Words("", "Skewed.", "Take logs"),
    "map_scale": Words("{columns} keep their proportions, as on a map.", "To map scale.", "Stretch"),
    "stretched": Words("", "Stretched.", "Use map scale"),
    "wrapped": Words(
        "{columns} crosses the meridian where its numbers start again, so 360 is added to those below {values}, in the "
        "means too.",
        "Runs on across the meridian.",
    ),
}


class Question(NamedTuple):
    text: str
    as_is: str
    other: str


DOUBTS = {
    "code": Question("Does {values} in {columns} stand for a missing value?", "It is a gap", "It is a value"),
    "odd_value": Question("Does {values} in {columns} stand for a missing value?", "It is a value", "It is a gap"),
    "beside_survey": Question("Should {columns} count beside the questions?", "Leave out", "Cluster on all"),
    "weakly_related": Question("Should {columns} form segments, or only describe them?", "Form them", "Only describe"),
    "lone_flag": Question("Is {columns} a measure, or a label that you already know?", "A measure", "A label"),
    "far_together": Question("Are rows {values}, far from the rest, a segment?", "Set them aside", "A segment"),
}


def worded(template: str, finding: Finding) -> str:
    """The template with the finding's columns and values in it."""
    values = [f"{value:.10g}".replace("-", "−") for value in finding.values]
    return template.format(columns=listed([quoted(name) for name in finding.columns]), values=listed(values))


def why_row(finding: Finding) -> str:
    return worded(ROWS[finding.kind], finding)


def marks(template: str, rows: Mapping[int, Finding]) -> dict[int, str]:
    """For each row, the template with the reason that it has no segment."""
    findings = {id(each): each for each in rows.values()}  # many rows share one, and it is slow to word
    texts = {key: template.format(why=why_row(each)) for key, each in findings.items()}
    return {row: texts[id(each)] for row, each in rows.items()}


def describe_findings(findings: Iterable[Finding]) -> Iterator[str]:
    """One sentence for all the columns that were treated alike."""
    alike: dict[tuple[str, tuple[float, ...]], list[Finding]] = defaultdict(list)
    for each in findings:
        if FINDINGS.get(each.kind, Words()).note:
            alike[each.kind, each.values].append(each)
    for first, *others in alike.values():
        columns = tuple(name for each in (first, *others) for name in each.columns)
        yield worded(FINDINGS[first.kind].note, replace(first, columns=columns))


def describe_columns(reasons: Mapping[str, str]) -> list[str]:
    return [
        f"Left out as {LEFT_OUT[reason]}: {listed([quoted(name) for name in reasons if reasons[name] == reason])}."
        for reason in dict.fromkeys(reasons.values())
    ]


def describe_gaps(rows: int, missing: Mapping[str, int], filled: int, skipped: int) -> Iterator[str]:
    """`filled` and `skipped` count the incomplete ones among so many rows."""
    if filled:
        some = f"{count(filled, 'row')} of {rows:,}"
        yield f"Estimated the gaps in {some}, from each row’s other values. {describe_missing(missing)}"
    if skipped:
        why = "Too much is missing to estimate." if filled else describe_missing(missing)
        yield f"Skipped {count(skipped, 'incomplete row')} of {rows:,}. {why}"


def describe_missing(missing: Mapping[str, int]) -> str:
    emptiest = sorted(missing, key=lambda name: -missing[name])
    return f"Missing: {listed([f'{missing[name]:,} in {quoted(name)}' for name in emptiest], most=4)}."


def describe_rows(
    set_aside: Mapping[int, Finding], most_reasons: int = MOST_REASONS, most_rows: int = 8
) -> Iterator[str]:
    rows = defaultdict(list)
    for row, why in marks("{why}", set_aside).items():
        rows[why].append(str(row + 1))
    for why, own in islice(rows.items(), most_reasons):
        yield f"Set aside {'row' if len(own) == 1 else 'rows'} {listed(own, most_rows)}: {why}."
    if others := sum(map(len, list(rows.values())[most_reasons:])):
        yield f"Set aside {count(others, 'more row')}. The export marks each one."
