"""The words for each kind of finding, which the page, the commands and the report share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kmeans_core.support.language import localized, tr, translatable, trn
from kmeans_lab.model.segments.preparing.step import Finding
from kmeans_lab.model.segments.punctuation import labeled
from kmeans_lab.model.segments.row_names import row_names
from kmeans_presets.tables import Table
from kmeans_presets.tables.wording import listed, quoted, shortened

MOST_REASONS = 8  # for setting rows aside

LEFT_OUT = {
    # Translators: this and the next 16 say what a column holds, beside its name.
    "text": translatable("text"),
    "empty": translatable("empty"),
    "mixed": translatable("a mix of text and numbers"),
    "constant": translatable("constant"),
    "identifier": translatable("an identifier"),
    "year": translatable("a calendar year"),
    "date": translatable("a date"),
    "part_of_date": translatable("part of a date"),
    "time_of_day": translatable("a time of day"),
    "index": translatable("the index"),
    "known": translatable("the known labels"),
    "mostly_empty": translatable("mostly empty"),
    "sparse": translatable("so sparse that most rows would be skipped"),
    "unrelated": translatable("a few values that go with no other column"),
    "label": translatable("a label"),
    "dummy": translatable("one value of a category"),
    "beside_survey": translatable("unrelated to the questions"),
}
LEFT_OUT_AS = {
    # Translators: this and the next 16 say why one column or several are not clustered. Their names may follow.
    "text": translatable("Left out as text"),
    "empty": translatable("Left out as empty"),
    "mixed": translatable("Left out as a mix of text and numbers"),
    "constant": translatable("Left out as constant"),
    "identifier": translatable("Left out as an identifier"),
    "year": translatable("Left out as a calendar year"),
    "date": translatable("Left out as a date"),
    "part_of_date": translatable("Left out as part of a date"),
    "time_of_day": translatable("Left out as a time of day"),
    "index": translatable("Left out as the index"),
    "known": translatable("Left out as the known labels"),
    "mostly_empty": translatable("Left out as mostly empty"),
    "sparse": translatable("Left out as so sparse that most rows would be skipped"),
    "unrelated": translatable("Left out as a few values that go with no other column"),
    "label": translatable("Left out as a label"),
    "dummy": translatable("Left out as one value of a category"),
    "beside_survey": translatable("Left out as unrelated to the questions"),
}
ROWS = {
    # Translators: this and the next six say why one row or several have no segment. Each stands after a colon.
    "summary": translatable("a summary of other rows"),
    "outlier": translatable("far from the rest in {columns}"),
    "by_hand": translatable("your choice"),
    "as_before": translatable("as when the segments were made"),
    "new_value": translatable("a new value in {columns}"),
    "out_of_range": translatable("far out of range in {columns}"),
    # Translators: here {columns} is the name of a segment.
    "too_far": translatable("too far from the nearest segment, {columns}"),
}
# Translators: in an exported row, in place of its segment. {why} is a reason, such as "your choice".
SET_ASIDE = translatable("Set aside: {why}")


class Words(NamedTuple):
    note: str = ""  # in the list of steps taken
    label: str = ""  # beside the column
    button: str = ""  # reverses the step


FINDINGS = {
    "category": Words(translatable("Clustered as a category: {columns}.")),
    "code": Words(
        translatable("Took {values} as a code for a missing value in {columns}."),
        translatable("{values} is a gap."),
        translatable("Use as value"),
    ),
    "odd_value": Words("", translatable("{values} is a value."), translatable("Use as gap")),
    "logged": Words(
        translatable("On a log scale: {columns}. Means are in original units."),
        translatable("On a log scale."),
        translatable("No logs"),
    ),
    "skewed": Words("", translatable("Skewed."), translatable("Take logs")),
    "map_scale": Words(
        translatable("{columns} keep their proportions, as on a map."),
        translatable("To map scale."),
        translatable("Stretch"),
    ),
    "stretched": Words("", translatable("Stretched."), translatable("Use map scale")),
    "wrapped": Words(
        translatable(
            "{columns} crosses the meridian where its numbers start again, so 360 is added to those below {values}, "
            "in the means too."
        ),
        translatable("Runs on across the meridian."),
    ),
}


class Question(NamedTuple):
    text: str
    as_is: str
    other: str


DOUBTS = {
    "code": Question(
        translatable("Does {values} in {columns} stand for a missing value?"),
        translatable("It is a gap"),
        translatable("It is a value"),
    ),
    "odd_value": Question(
        translatable("Does {values} in {columns} stand for a missing value?"),
        translatable("It is a value"),
        translatable("It is a gap"),
    ),
    "beside_survey": Question(
        translatable("Should {columns} count beside the questions?"),
        translatable("Leave out"),
        translatable("Cluster on all"),
    ),
    "weakly_related": Question(
        translatable("Should {columns} form segments, or only describe them?"),
        translatable("Form them"),
        translatable("Only describe"),
    ),
    "lone_flag": Question(
        translatable("Is {columns} a measure, or a label that you already know?"),
        translatable("A measure"),
        translatable("A label"),
    ),
    "far_together": Question(
        translatable("Are rows {values}, far from the rest, a segment?"),
        translatable("Set them aside"),
        translatable("A segment"),
    ),
}


def worded(template: str, finding: Finding) -> str:
    """The template in the reader's language, with the finding's columns and values in it."""
    values = [localized(f"{value:.10g}").replace("-", "−") for value in finding.values]
    return tr(template, columns=listed([quoted(name) for name in finding.columns]), values=listed(values))


def why_row(finding: Finding) -> str:
    return worded(ROWS[finding.kind], finding)


def marks(template: str, rows: Mapping[int, Finding]) -> dict[int, str]:
    """For each row, the template with the reason that it has no segment."""
    findings = {id(each): each for each in rows.values()}  # many rows share one, and it is slow to word
    texts = {key: tr(template, why=why_row(each)) for key, each in findings.items()}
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
        labeled(tr(LEFT_OUT_AS[reason]), listed([quoted(name) for name in reasons if reasons[name] == reason]))
        for reason in dict.fromkeys(reasons.values())
    ]


def describe_gaps(rows: int, missing: Mapping[str, int], filled: int, skipped: int) -> Iterator[str]:
    """`filled` and `skipped` count the incomplete ones among so many rows."""
    if filled:
        estimated = trn(
            "Estimated the gaps in {n:,} row of {total:,}, from each row’s other values.",
            "Estimated the gaps in {n:,} rows of {total:,}, from each row’s other values.",
            filled,
            total=rows,
        )
        yield f"{estimated} {describe_missing(missing)}"
    if skipped:
        said = trn(
            "Skipped {n:,} incomplete row of {total:,}.",
            "Skipped {n:,} incomplete rows of {total:,}.",
            skipped,
            total=rows,
        )
        why = tr("Too much is missing to estimate.") if filled else describe_missing(missing)
        yield f"{said} {why}"


def describe_missing(missing: Mapping[str, int]) -> str:
    emptiest = sorted(missing, key=lambda name: -missing[name])
    # Translators: how many values a column lacks.
    counts = [tr("{count:,} in {column}", count=missing[name], column=quoted(name)) for name in emptiest]
    return tr("Missing: {counts}.", counts=listed(counts, most=4))


def describe_reading(table: Table) -> str:
    return tr("Read as: {reading}.", reading=str(table.reading))


def _numbered(row: int, name: str) -> str:
    """A row's number, with its name unless that is only another number."""
    return f"{row + 1} ({shortened(name)})" if name and not name.isdecimal() else str(row + 1)


def describe_rows(
    table: Table, set_aside: Mapping[int, Finding], most_reasons: int = MOST_REASONS, most_rows: int = 8
) -> Iterator[str]:
    rows = defaultdict(list)
    for row, why in marks("{why}", set_aside).items():
        rows[why].append(row)
    for why, own in islice(rows.items(), most_reasons):
        names = dict(zip(own, row_names(table, own[:most_rows]), strict=False))
        numbers = listed([_numbered(row, names.get(row, "")) for row in own], most_rows)
        yield trn("Set aside row {rows}: {why}.", "Set aside rows {rows}: {why}.", len(own), rows=numbers, why=why)
    if others := sum(map(len, list(rows.values())[most_reasons:])):
        yield trn(
            "Set aside {n:,} more row. The export marks each one.",
            "Set aside {n:,} more rows. The export marks each one.",
            others,
        )
