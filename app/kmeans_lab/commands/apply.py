"""`kmeans-lab apply`: place the rows of a file in segments that were saved earlier."""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import islice

from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_lab.commands.files import check_outputs, is_workbook, read_bytes, read_table, separator_for
from kmeans_lab.commands.terminal import aligned, say, showing_progress, wrapped
from kmeans_lab.model import segments
from kmeans_lab.model.segments.punctuation import as_sentence, labeled
from kmeans_lab.model.segments.workbook.sheets import applied_workbook
from kmeans_lab.model.wording import percent
from kmeans_lab.outputs import write_outputs
from kmeans_presets.refusal import Refusal

MOST_LISTED = 20  # rows that fit none


def apply(options: argparse.Namespace) -> None:
    check_outputs([options.saved, options.file], {"--out": options.out}, options.json)
    data, began = read_bytes(options.saved), time.monotonic()
    try:
        saved = segments.read_saved(data)
    except Refusal as problem:
        raise Refusal(tr("{file} cannot be applied. {problem}", file=options.saved, problem=problem)) from None
    with showing_progress(trc("progress", "Reading"), began) as progress:
        applied = segments.apply(saved, read_table(options, progress))
    if out := options.out:
        with showing_progress(trc("progress", "Writing"), began) as progress:
            rows = (
                applied_workbook(applied, progress, may_use_disk=True)
                if is_workbook(out)
                else applied.as_csv(separator_for(out), progress)
            )
        write_outputs({out: rows})
    if options.json:
        print(_as_json(applied))
    else:
        say(_summary(applied), [options.out])


def _as_json(applied: segments.Applied) -> str:
    saved, used = applied.saved, int(applied.sizes.sum())
    shares = zip(applied.sizes.tolist(), applied.shares_then.tolist(), applied.shares_now.tolist(), strict=True)
    return json.dumps(
        {
            "rows_used": used,
            "rows_skipped": applied.table.row_count - used,
            "columns": saved.preparation.names,
            "scaled": bool(saved.preparation.scales),
            "k": len(saved.segments),
            "wcss": applied.wcss,
            "centers": applied.means(),
            "labels": [None if label < 0 else label for label in applied.labels.tolist()],
            "segments": [
                {"name": each.name, "rows": size, "share_then": then, "share_now": now}
                for each, (size, then, now) in zip(saved.segments, shares, strict=True)
            ],
            "fit_none": [{"row": row + 1, "why": why} for row, why in applied.misfits.items()],
            "notes": applied.notes,
        }
    )


def _summary(applied: segments.Applied) -> Iterator[str]:
    yield as_sentence(applied.headline) + "\n"
    shares = zip(applied.saved.segments, applied.shares_then, applied.shares_now, applied.sizes.tolist(), strict=True)
    lines = (
        [f"{number}. {each.name}", percent(then), percent(now), localized(f"{size:,}")]
        for number, (each, then, now, size) in enumerate(shares, 1)
    )
    none = [[tr("Fit none"), percent(0), percent(applied.share_unfit), localized(f"{len(applied.unfit):,}")]] * bool(
        applied.unfit
    )
    yield from aligned([[tr("Segment"), tr("Share then"), tr("Share now"), tr("Rows now")], *lines, *none])
    if rows := list(islice(applied.misfits, MOST_LISTED)):
        yield "\n" + tr("Rows that fit none:")
        for row, name in zip(rows, applied.row_names(rows), strict=True):
            title = tr("Row {number}", number=localized(f"{row + 1:,}"))
            yield wrapped(labeled(f"{title} ({name})" if name else title, applied.misfits[row]), "  ")
        if more := len(applied.misfits) - len(rows):
            yield "  " + trn("And {n:,} more. --out marks each one.", "And {n:,} more. --out marks each one.", more)
    yield ""
    yield from (wrapped(note, "- ") for note in applied.notes)
