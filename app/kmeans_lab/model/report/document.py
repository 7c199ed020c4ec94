"""The report: one HTML file with no script and no outside reference, made to be printed."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

import kmeans_core as km
from kmeans_core.support.language import current_language, tr, trn
from kmeans_core.support.progress import Progress, part
from kmeans_lab.model.report import profiles
from kmeans_lab.model.report.elements import (
    Child,
    Node,
    as_html,
    badges,
    colors,
    element,
    named,
    section,
)
from kmeans_lab.model.report.evidence import curves, valleys
from kmeans_lab.model.report.plot import MOST_DOTS, MOST_NAMED, Plane, still_plot
from kmeans_lab.model.report.sensitivity import sensitivity_table
from kmeans_lab.model.report.trust import split_diagram, trust_table
from kmeans_lab.model.segments import Segmentation, compare
from kmeans_lab.model.segments.findings import sensitivity
from kmeans_lab.model.segments.findings.members import BORDERLINE, members
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.findings.trust import NOT_REAL, trust, trust_headline
from kmeans_lab.model.segments.method import in_a_paragraph, method
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.preparing.flags import run_command
from kmeans_lab.model.segments.punctuation import as_sentence, clauses, sentences
from kmeans_lab.model.segments.row_names import row_names, row_titles
from kmeans_lab.model.wording import percent, signed
from kmeans_presets.tables import ReadOptions
from kmeans_presets.tables.wording import listed, quoted

PRINTED_COLUMNS = 24  # in a figure
ALL_MEMBERS, SOME_MEMBERS = 300, 12  # every row of a table up to this size is listed; of a larger one, a few


def report(
    found: Segmentation,
    title: str,
    verdict: km.Verdict,
    known: str = "",
    progress: Progress = None,
    reading: ReadOptions | None = None,
) -> bytes:
    """`title` is the table's file, `known` any column of known labels, and `reading` how the user had it read."""
    k, trusted = len(found.segments), trust_table(found, part(progress, 0, 0.3))
    redone = sensitivity_table(found, progress=part(progress, 0.3, 0.6))
    splits = split_diagram(found, lambda k: element("b", f"k = {k}"), part(progress, 0.6, 0.8))
    heading = trn("{n:,} segment in {file}", "{n:,} segments in {file}", k, file=title)
    steps = (
        element("div", element("dt", topic), *(element("dd", text) for _, text in own))
        for topic, own in groupby(method(found), itemgetter(0))
    )
    body = element(
        "main",
        element("h1", heading),
        _bullets("lead", *_finding(found, verdict, known)),
        _plot(found),
        element("ol.segments", *_segments(found)),
        profiles.heat_map(found),
        *_chapter(
            trn("Why {n:,} segment", "Why {n:,} segments", k),
            element("p.statement", _why(verdict, k)),
            curves(verdict, k),
            element("p.statement", element("b", _verdict(verdict)), f" {verdict.reason}"),
            valleys(verdict, found.run.centers, colors(found), numbered=True),
        ),
        *_chapter(
            tr("How far to trust them"),
            trusted,
            redone,
            section(tr("Caveats"), "", _bullets("caveats", *_caveats(found))),
        ),
        *_chapter(
            tr("Method"),
            element("p.paragraph", in_a_paragraph(found, is_suggested=k == verdict.suggested)),
            element("code.command", run_command(title, k, reading or ReadOptions(), found.selection.wishes), dir="ltr"),
        ),
        *_chapter(
            tr("Appendix"),
            profiles.other_columns(found, part(progress, 0.8, 1)),
            profiles.separating_columns(found, PRINTED_COLUMNS),
            profiles.distributions(found, PRINTED_COLUMNS),
            profiles.directions(found, PRINTED_COLUMNS),
            splits,
            section(tr("Members"), "", element("ol.segments", *_members(found))),
            section(tr("Every step"), "", element("dl.method", *steps)),
        ),
        element("p.how", tr("Made with k-means lab. This report names rows, so share it as you would the table.")),
    )
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", heading),
        element("style", style_sheet("document"), style_sheet("figures")),
    )
    language = current_language()
    whole = element("html", head, element("body", body), lang=language.tag, dir=language.direction)
    return f"<!doctype html>\n{as_html(whole)}\n".encode(errors="replace")


def style_sheet(name: str) -> str:
    return files("kmeans_lab.model.report").joinpath(f"{name}.css").read_text(encoding="utf-8")


def _chapter(title: str, *content: Child) -> tuple[Child, ...]:
    return element("h2", title), *content


def _bullets(kind: str, *texts: str) -> Node:
    return element(f"ul.{kind}", *(element("li", text) for text in texts))


def _finding(found: Segmentation, verdict: km.Verdict, known: str) -> Iterator[str]:
    columns, shares, k = found.selection.dataset.columns, separation(found), len(found.segments)
    used, total = len(found.labels), found.selection.table.row_count
    by = listed([quoted(name) for name in columns], 5)
    if used == total:
        yield trn(
            "k-means divided {n:,} row by {columns}.", "k-means divided {n:,} rows by {columns}.", total, columns=by
        )
    else:
        yield trn(
            "k-means divided {used:,} of {n:,} row by {columns}.",
            "k-means divided {used:,} of {n:,} rows by {columns}.",
            total,
            used=used,
            columns=by,
        )
    if k > 1:
        most = quoted(columns[shares.ranked[0]])
        yield tr(
            "The segments explain {share:.0%} of the variance, and differ most in {column}.",
            share=shares.overall,
            column=most,
        )
    yield _why(verdict, k)
    yield sentences(_verdict(verdict), verdict.caveat * (k == verdict.suggested))
    if trials := sensitivity.sensitivity(found):
        # Translators: the finding is a sentence without its period, such as "Every segment is stable".
        # It is fine to write "Under resampling: {finding}."
        yield tr("{finding} under resampling.", finding=trust_headline(trust(found)))
        yield sentences(as_sentence(sensitivity.sensitivity_headline(found, trials)), sensitivity.weakest_point(trials))
    if known:
        index = signed(compare(found.selection, found.labels, known).adjusted_rand)
        yield tr(
            "Against {column}, the adjusted Rand index is {index}: 1 is a perfect match, 0 is chance.",
            column=quoted(known),
            index=index,
        )


def _verdict(verdict: km.Verdict) -> str:
    return tr("The verdict: {verdict}.", verdict=verdict.headline)


def _why(verdict: km.Verdict, k: int) -> str:
    by_hand = tr("k = {k} was chosen by hand, and the suggested k is {suggested}.", k=k, suggested=verdict.suggested)
    return verdict.why if k == verdict.suggested else f"{by_hand} {verdict.why}"


def _plot(found: Segmentation) -> Node:
    rows, n = found.sample(MOST_DOTS), len(found.labels)
    names = row_names(found.selection.table, found.selection.rows.tolist()) if n <= MOST_NAMED else ()
    plane = Plane(found.preparation, found.points, profiles.components(found))
    drawn = tr("A sample of {n:,} rows.", n=len(rows)) if len(rows) < n else tr("Each mark is a row.")
    return element(
        "figure",
        still_plot(plane, found.points[rows], found.labels[rows], found.run.centers, names),
        element("figcaption.how", sentences(drawn, tr("Each numbered circle is a segment’s center."))),
    )


def _segments(found: Segmentation) -> Iterator[Node]:
    for mark, segment in zip(badges(found, spoken=False), found.segments, strict=True):
        size = element("b", as_sentence(profiles.size_of(segment)))
        yield element("li", element("h3", named(mark, segment.name)), element("p", size, f" {segment.summary}"))


def _members(found: Segmentation) -> Iterator[Node]:
    inside, table = members(found), found.selection.table
    is_whole = len(found.labels) <= ALL_MEMBERS and name_column(table) is not None
    for mark, segment, ranked in zip(badges(found, spoken=False), found.segments, inside.ranked, strict=True):
        shown = ranked if is_whole else ranked[:SOME_MEMBERS]
        titles = row_titles(table, found.selection.rows[shown].tolist())
        marked = (title + "*" * bool(inside.borderline[point]) for title, point in zip(titles, shown, strict=True))
        borderline = int(inside.borderline[ranked].sum())
        star = "* " * bool(inside.borderline[shown].any())
        rows = clauses(marked)
        text = (
            tr("From the most typical: {rows}.", rows=rows)
            if len(shown) == len(ranked)
            else tr("Most typical: {rows}.", rows=rows)
        )
        if borderline:
            # Translators: a count of rows that are almost as near to another segment.
            text += f" {star}" + trn("{n:,} borderline.", "{n:,} borderline.", borderline)
        yield element("li", named(mark, segment.name), element("p.how", text))


def _caveats(found: Segmentation) -> Iterator[str]:
    yield tr(NOT_REAL)
    if borderline := int(members(found).borderline.sum()):
        yield trn(
            "{n:,} row ({share}) could as well be in a neighboring segment: another center is less than {ratio} times "
            "as far as its own.",
            "{n:,} rows ({share}) could as well be in a neighboring segment: another center is less than {ratio} times "
            "as far as their own.",
            borderline,
            share=percent(borderline / len(found.labels)),
            ratio=BORDERLINE,
        )
    if found.selection.estimated is not None:
        yield trn(
            "Missing values were estimated in {n:,} row, whose segment is less sure. The means leave estimates out.",
            "Missing values were estimated in {n:,} rows, whose segments are less sure. The means leave estimates out.",
            found.selection.fillable,
        )
    if skipped := found.selection.skipped:
        yield trn(
            "The segments say nothing of the {n:,} row that had been skipped or set aside.",
            "The segments say nothing of the {n:,} rows that had been skipped or set aside.",
            skipped,
        )
    yield tr("The segments describe these rows, and show no cause.")
