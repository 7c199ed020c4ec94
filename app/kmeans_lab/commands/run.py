"""`kmeans-lab run`: cluster a file, and report the segments."""

import argparse
import csv
import json
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import kmeans_core as km
from kmeans_core.support.language import ENGLISH, localized, speaking, tr, trc, trn
from kmeans_core.support.progress import Progress
from kmeans_lab.commands.files import check_outputs, is_workbook, read_table, reading_options, separator_for
from kmeans_lab.commands.preparing import wishes_of
from kmeans_lab.commands.terminal import aligned, say, showing_progress, wrapped
from kmeans_lab.model.segments import (
    Clustering,
    Segmentation,
    Selection,
    cluster,
    compare,
    export_rows,
    export_segments,
    judge,
    select,
    to_saved,
    write_saved,
)
from kmeans_lab.model.segments.findings import sensitivity
from kmeans_lab.model.segments.findings.descriptors import descriptors, remarks
from kmeans_lab.model.segments.findings.doubts import Doubt, doubts
from kmeans_lab.model.segments.findings.members import members
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.findings.trust import NOT_REAL, STABILITY_MEANS, sample_note, trust
from kmeans_lab.model.segments.method import how_clustered, how_scaled
from kmeans_lab.model.segments.names import LONGEST_NAME
from kmeans_lab.model.segments.notes import describe_reading
from kmeans_lab.model.segments.preparing.flags import as_options
from kmeans_lab.model.segments.punctuation import as_sentence, clauses, sentences
from kmeans_lab.model.segments.row_names import row_titles
from kmeans_lab.model.segments.workbook.sheets import check_fits, workbook
from kmeans_lab.model.wording import amount, signed
from kmeans_lab.outputs import write_outputs
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import distinct, listed, one_line, quoted

MOST_MEANS = 40  # columns in the printed table
MOST_TYPICAL = 3  # rows

THREADS = min(os.cpu_count() or 1, 4)  # each takes memory, and all share Python's lock


def run(options: argparse.Namespace) -> None:
    outputs = {"--out": options.out, "--segments-out": options.segments_out}
    outputs |= {"--report": options.report, "--save": options.save}
    check_outputs([options.file], outputs, options.json)
    began = time.monotonic()
    with showing_progress(trc("progress", "Reading"), began) as progress:
        table = read_table(options, progress)
    if options.out and is_workbook(options.out):
        check_fits(table)
    known = options.compare and table.column(options.compare).name
    selection = select(table, None, wishes_of(table, options).changed({"known": known}))
    with showing_progress(trc("progress", "Clustering"), began) as progress:
        verdict = judge(selection) if options.k == "verdict" else None
        clustering = cluster(selection, verdict.k if verdict else options.k, progress, THREADS)
    found = _named(Segmentation.of(selection, clustering.as_found), options.names)
    questions = list(map(_question, doubts(found, keeps_k=clustering.choice is None)))
    notes = _notes(selection, clustering)
    if options.compare:
        notes.append(_agreement(selection, clustering, options.compare))
    with showing_progress(trc("progress", "Writing"), began) as progress:
        write_outputs(dict(_files(found, verdict or clustering.choice, options, progress)))
    trials = None
    if options.sensitivity:
        with showing_progress(trc("progress", "Redoing"), began) as progress:
            trials = sensitivity.sensitivity(found, progress)
    if options.json:
        print(_as_json(found, [*map(" ".join, questions), *notes], trials))
    else:
        asked = ("\n  ".join(own) + "\n" for own in questions)
        say([*asked, *_summary(found, notes, trials or [])], outputs.values())


def _question(doubt: Doubt) -> list[str]:
    """The doubt, and a line for each reading."""
    now, other = doubt.readings
    return [
        tr("In doubt: {question}", question=doubt.question),
        tr(
            "{answer} (used here): {result}. To settle it: {options}",
            answer=now.answer,
            result=now.gives,
            options=as_options(now.changes),
        ),
        tr(
            "{answer}: {result}. To choose it: {options}",
            answer=other.answer,
            result=other.gives,
            options=as_options(other.changes),
        ),
    ]


def _named(found: Segmentation, text: str | None) -> Segmentation:
    if text is None:
        return found
    given = [one_line(name)[:LONGEST_NAME] for name in next(csv.reader([one_line(text)], skipinitialspace=True))]
    if len(given) != len(found.segments):
        raise Refusal(
            trn(
                "--names gives {n:,} name, and needs {k}: one for each segment.",
                "--names gives {n:,} names, and needs {k}: one for each segment.",
                len(given),
                k=len(found.segments),
            )
        )
    names = distinct(name or segment.name for name, segment in zip(given, found.segments, strict=True))
    return replace(found, segments=tuple(replace(each, name=names[each.label]) for each in found.segments))


def _files(
    found: Segmentation, choice: km.Verdict | None, options: argparse.Namespace, progress: Progress
) -> Iterator[tuple[Path, bytes]]:
    if options.out and is_workbook(options.out):
        yield options.out, workbook(found, progress, may_use_disk=True)
    elif options.out:
        yield options.out, export_rows(found.selection, found.labels, found.segments, separator_for(options.out))
    if path := options.segments_out:
        yield path, export_segments(found.selection, found.segments, separator_for(path))
    if options.save:
        yield options.save, write_saved(to_saved(found))
    if options.report:
        from kmeans_lab.model.report.document import report  # only a report pays for these imports

        verdict, known = choice or judge(found.selection), options.compare or ""
        title = tr("the table") if options.file == Path("-") else options.file.name
        yield options.report, report(found, title, verdict, known, reading=reading_options(options))


def _notes(selection: Selection, clustering: Clustering) -> list[str]:
    notes = [describe_reading(selection.table), *selection.table.notes, *selection.notes]
    if choice := clustering.choice:
        verdict = tr("The verdict: {headline}.", headline=choice.headline)
        notes.append(f"{verdict} {choice.caveat} {choice.reason}")
        notes.append(tr("Chose k = {k}. {why} Use -k for another number.", k=choice.suggested, why=choice.why))
    if not clustering.run.converged:
        notes.append(tr("The run is unfinished: it reached the limit on iterations."))
    return notes


def _agreement(selection: Selection, clustering: Clustering, name: str) -> str:
    found = compare(selection, clustering.run.labels, name)
    mostly = [quoted(found.classes[own.argmax()]) if own.any() else trc("no value", "none") for own in found.counts]
    return tr(
        "Against {column}, the adjusted Rand index is {index:.3f} (1 is full agreement, 0 is chance). Each segment’s "
        "commonest value: {values}.",
        column=quoted(found.column),
        index=found.adjusted_rand,
        values=listed(mostly),
    )


def _as_json(found: Segmentation, notes: list[str], trials: list[sensitivity.Trial] | None) -> str:
    selection = found.selection
    with speaking(ENGLISH):  # programs tell the choices apart by these words
        matches = [{"choice": str(each.choice), "match": each.outcome.match} for each in trials or ()]
    return json.dumps(
        {
            "rows_used": len(selection.rows),
            "rows_skipped": selection.skipped,
            "columns": selection.dataset.columns,
            "scaled": found.scaled,
            "k": len(found.segments),
            "wcss": found.run.wcss,
            "centers": [segment.means.tolist() for segment in found.segments],
            "labels": [None if label < 0 else label for label in selection.by_row(found.labels).tolist()],
            "notes": notes,
        }
        | ({} if trials is None else {"sensitivity": matches})
    )


def _headline(found: Segmentation) -> str:
    k, rows, columns = len(found.segments), len(found.labels), len(found.selection.dataset.columns)
    if k == 1:
        size = trn("1 segment in {n:,} row.", "1 segment in {n:,} rows.", rows)
        return f"{size} {how_scaled(found)}"
    if found.scaled:
        return trn(
            "{k} segments in {rows:,} rows and {n:,} column, standardized.",
            "{k} segments in {rows:,} rows and {n:,} columns, standardized.",
            columns,
            k=k,
            rows=rows,
        )
    return trn(
        "{k} segments in {rows:,} rows and {n:,} column, not standardized.",
        "{k} segments in {rows:,} rows and {n:,} columns, not standardized.",
        columns,
        k=k,
        rows=rows,
    )


def _summary(found: Segmentation, notes: list[str], trials: list[sensitivity.Trial]) -> Iterator[str]:
    selection, segments, shares = found.selection, found.segments, separation(found)
    columns, trusts, described = selection.dataset.columns, trust(found), descriptors(found)
    yield _headline(found)
    explained = tr("The segments explain {share:.0%} of the variance.", share=shares.overall)
    yield f"{how_clustered(found)} {explained}"
    for segment, ranked in zip(segments, members(found).ranked, strict=True):
        title = trn(
            "{name}: {n:,} row ({share:.0%})",
            "{name}: {n:,} rows ({share:.0%})",
            segment.size,
            name=segment.name,
            share=segment.share,
        )
        yield f"\n{segment.label + 1}. {title}"
        typical = clauses(row_titles(selection.table, selection.rows[ranked[:MOST_TYPICAL]].tolist()))
        lines = segment.summary, " ".join(remarks(described, segment.label)), tr("Most typical: {rows}.", rows=typical)
        yield from (wrapped(line, "   ") for line in (*lines, trusts and str(trusts[segment.label])) if line)
    shown = sorted(shares.ranked[:MOST_MEANS].tolist())
    grid = [[tr("Means"), *(str(number) for number in range(1, len(segments) + 1)), tr("Explained")]]
    grid += [
        [columns[at], *(amount(each.means[at], 4) for each in segments), localized(f"{shares.columns[at]:.0%}")]
        for at in shown
    ]
    yield ""
    yield from aligned(grid)
    if len(shown) < len(columns):
        yield tr(
            "These {count} columns differ most between the segments. --segments-out writes all the means.",
            count=MOST_MEANS,
        )
    yield from _sensitivity(found, trials) if trials else ()
    yield ""
    on_trust = [sentences(tr(STABILITY_MEANS), sample_note(found), tr(NOT_REAL))] if trusts else []
    yield from (wrapped(note, "- ") for note in (*notes, *sensitivity.near_repeats(found), *on_trust))


def _sensitivity(found: Segmentation, trials: list[sensitivity.Trial]) -> Iterator[str]:
    headline, none = as_sentence(sensitivity.sensitivity_headline(found, trials)), trc("no segment", "none")
    yield "\n" + wrapped(f"{headline} {sensitivity.weakest_point(trials)}", "")
    lines = (
        [str(each.choice), signed(each.outcome.match), " ".join(str(label + 1) for label in each.survivors) or none]
        for each in trials
    )
    # Translators: headings above how the clustering was redone, how well it agrees, and the segments that survive.
    yield from aligned([[tr("Redone"), tr("Agreement"), tr("Survive")], *lines])
    yield wrapped(tr(sensitivity.MATCH_MEANS), "")
