"""The report: one HTML file with no script and no outside reference, made to be printed."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

import kmeans_core as km
from kmeans_core.support.progress import Progress, part
from kmeans_lab.model.report import profiles
from kmeans_lab.model.report.elements import Child, Node, as_html, badges, colors, element, named, section
from kmeans_lab.model.report.evidence import curves, valleys
from kmeans_lab.model.report.plot import MOST_DOTS, MOST_NAMED, Plane, still_plot
from kmeans_lab.model.report.sensitivity import sensitivity_table
from kmeans_lab.model.report.trust import split_diagram, trust_table
from kmeans_lab.model.segments import Segmentation, compare
from kmeans_lab.model.segments.findings import sensitivity
from kmeans_lab.model.segments.findings.members import BORDERLINE, members
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.findings.trust import NOT_REAL, trust, trust_headline
from kmeans_lab.model.segments.method import in_a_paragraph, method, rows_used
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.preparing.flags import run_command
from kmeans_lab.model.segments.row_names import row_names, row_titles
from kmeans_lab.model.wording import count, percent, signed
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
    heading = f"{count(len(found.segments), 'segment')} in {title}"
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
            f"Why {count(k, 'segment')}",
            element("p.statement", _why(verdict, k)),
            curves(verdict, k),
            element("p.statement", element("b", f"The verdict: {verdict.headline}."), f" {verdict.reason}"),
            valleys(verdict, found.run.centers, colors(found), numbered=True),
        ),
        *_chapter(
            "How far to trust them", trusted, redone, section("Caveats", "", _bullets("caveats", *_caveats(found)))
        ),
        *_chapter(
            "Method",
            element("p.paragraph", in_a_paragraph(found, is_suggested=k == verdict.suggested)),
            element("code.command", run_command(title, k, reading or ReadOptions(), found.selection.wishes)),
        ),
        *_chapter(
            "Appendix",
            profiles.other_columns(found, part(progress, 0.8, 1)),
            profiles.separating_columns(found, PRINTED_COLUMNS),
            profiles.distributions(found, PRINTED_COLUMNS),
            profiles.directions(found, PRINTED_COLUMNS),
            splits,
            section("Members", "", element("ol.segments", *_members(found))),
            section("Every step", "", element("dl.method", *steps)),
        ),
        element("p.how", "Made with k-means lab. This report names rows, so share it as you would the table."),
    )
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", heading),
        element("style", style_sheet("document"), style_sheet("figures")),
    )
    return f"<!doctype html>\n{as_html(element('html', head, element('body', body), lang='en'))}\n".encode(
        errors="replace"
    )


def style_sheet(name: str) -> str:
    return files("kmeans_lab.model.report").joinpath(f"{name}.css").read_text(encoding="utf-8")


def _chapter(title: str, *content: Child) -> tuple[Child, ...]:
    return element("h2", title), *content


def _bullets(kind: str, *texts: str) -> Node:
    return element(f"ul.{kind}", *(element("li", text) for text in texts))


def _finding(found: Segmentation, verdict: km.Verdict, known: str) -> Iterator[str]:
    columns, shares, k = found.selection.dataset.columns, separation(found), len(found.segments)
    yield f"k-means divided {rows_used(found)} by {listed([quoted(name) for name in columns], 5)}."
    if k > 1:
        most = quoted(columns[shares.ranked[0]])
        yield f"The segments explain {shares.overall:.0%} of the variance, and differ most in {most}."
    yield _why(verdict, k)
    yield f"The verdict: {verdict.headline}. {verdict.caveat * (k == verdict.suggested)}".strip()
    if trials := sensitivity.sensitivity(found):
        yield f"{trust_headline(trust(found))} under resampling."
        yield f"{sensitivity.sensitivity_headline(found, trials)}. {sensitivity.weakest_point(trials)}".strip()
    if known:
        index = signed(compare(found.selection, found.labels, known).adjusted_rand)
        yield f"Against {quoted(known)}, the adjusted Rand index is {index}: 1 is a perfect match, 0 is chance."


def _why(verdict: km.Verdict, k: int) -> str:
    by_hand = f"k = {k} was chosen by hand, and the suggested k is {verdict.suggested}."
    return verdict.why if k == verdict.suggested else f"{by_hand} {verdict.why}"


def _plot(found: Segmentation) -> Node:
    rows, n = found.sample(MOST_DOTS), len(found.labels)
    names = row_names(found.selection.table, found.selection.rows.tolist()) if n <= MOST_NAMED else ()
    plane = Plane(found.preparation, found.points, profiles.components(found))
    drawn = f"A sample of {len(rows):,} rows" if len(rows) < n else "Each mark is a row"
    return element(
        "figure",
        still_plot(plane, found.points[rows], found.labels[rows], found.run.centers, names),
        element("figcaption.how", f"{drawn}. Each numbered circle is a segment’s center."),
    )


def _segments(found: Segmentation) -> Iterator[Node]:
    for mark, segment in zip(badges(found, spoken=False), found.segments, strict=True):
        size = element("b", f"{count(segment.size, 'row')} ({percent(segment.share)}).")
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
        yield element(
            "li",
            named(mark, segment.name),
            element(
                "p.how",
                f"{'From the most typical' if len(shown) == len(ranked) else 'Most typical'}: {'; '.join(marked)}.",
                f" {star}{borderline:,} borderline." if borderline else None,
            ),
        )


def _caveats(found: Segmentation) -> Iterator[str]:
    yield NOT_REAL
    if borderline := int(members(found).borderline.sum()):
        yield (
            f"{count(borderline, 'row')} ({percent(borderline / len(found.labels))}) could as well be in a neighboring "
            f"segment: another center is less than {BORDERLINE} times as far as their own."
        )
    if found.selection.estimated is not None:
        filled = count(found.selection.fillable, "row")
        yield f"Missing values were estimated in {filled}, whose segments are less sure. The means leave estimates out."
    if skipped := found.selection.skipped:
        yield f"The segments say nothing of the {count(skipped, 'row')} that had been skipped or set aside."
    yield "The segments describe these rows, and show no cause."
