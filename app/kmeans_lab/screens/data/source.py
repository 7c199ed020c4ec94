"""The table itself: where it came from, how it was read, and any file that is on its way."""

from collections.abc import Collection

from kmeans_core.support.language import series, tr, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.report.elements import Node, element
from kmeans_lab.model.state.vocabulary import OWN, TABLE
from kmeans_lab.model.wording import shortened
from kmeans_presets.tables import SAMPLES
from kmeans_presets.tables.wording import one_line

FIRST_NOTES = 3
FEW_COLUMNS = 8
PREVIEW_ROWS = 8
PREVIEW_COLUMNS = 40


@part(Turn.TEXT, lambda analysis: analysis.settings.view == "data")
def source(analysis: Analysis) -> Scene:
    now, settings, held = analysis.snapshot, analysis.settings, analysis.snapshot.table
    scene: Scene = {
        "table.on": held is not None,
        "table.is_missing": not held and settings.set == TABLE and OWN not in now.files,
    }
    if not held:
        return scene
    table, sample = held.table, SAMPLES.get(settings.table)
    titles = {name: each.title for name, each in now.tables.items()}
    titles |= {name: tr("Sample: {title}", title=tr(each.title)) for name, each in SAMPLES.items()}
    chosen, notes = held.chosen(settings), list(table.notes)
    aside: Collection[int] = ()
    if used := analysis.space.n:
        aside = held.selection(settings).set_aside
        notes[:0] = held.selection(settings).gap_notes  # every other step stands beside its column or row
    return scene | {
        "table.choices": [{"value": name, "text": title} for name, title in titles.items()],
        "table.credit": tr(sample.credit) if sample else "",
        "table.is_own": settings.table == OWN,
        "table.size": series(
            [trn("{n:,} row", "{n:,} rows", table.row_count), trn("{n:,} column", "{n:,} columns", len(table.columns))]
        ),
        "table.notes": note_list(notes),
        "table.reading": tr("Read as: {reading}.", reading=table.reading),
        # A wide table's columns and first rows would crowd out the answer, so they wait to be opened.
        "table.is_small": len(table.columns) <= FEW_COLUMNS or bool(settings.lesson),
        "table.rows_used": tr("all rows used")
        if used == table.row_count
        else trn("{n:,} row used", "{n:,} rows used", used),
        "table.k_max": max(1, analysis.space.largest_k),
        "reading.problem": " ".join(now.notices),  # the dialog covers the page's own notices
        "setting.known": held.known(settings),
        **_preview(held, chosen, aside),
        **_reading(held, can_reread=settings.table == OWN and isinstance(held.file, bytes)),
    }


def note_list(notes: list[str]) -> list[Node]:
    """The first few, with any others folded away."""
    if not (items := [element("li", note) for note in notes]):
        return []
    if len(items) <= FIRST_NOTES + 1:
        return [element("ul", *items)]
    more = element("summary", trn("{n:,} more note", "{n:,} more notes", len(items) - FIRST_NOTES))
    return [element("ul", *items[:FIRST_NOTES]), element("details", more, element("ul", *items[FIRST_NOTES:]))]


def _preview(held: HeldTable, chosen: Collection[int], aside: Collection[int]) -> Scene:
    columns = held.table.columns[:PREVIEW_COLUMNS]

    def line(texts: list[str], used: Collection[int] = chosen) -> Scene:
        cells = [
            {"text": shortened(one_line(text[:200]), 32), "words": column.numbers is None, "unused": at not in used}
            for at, (column, text) in enumerate(zip(columns, texts, strict=True), 1)
        ]
        return {"cells": cells}

    rows = held.table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS)
    label = trn("The first {n:,} row", "The first {n:,} rows", len(rows))
    if len(columns) < len(held.table.columns):
        label = trn(
            "The first {n:,} row and {width} columns",
            "The first {n:,} rows and {width} columns",
            len(rows),
            width=len(columns),
        )
    return {
        "preview.head": line([column.name for column in columns])["cells"],
        "preview.rows": [line(list(cells), () if row in aside else chosen) for row, cells in enumerate(rows)],
        "preview.label": label,
    }


def _reading(held: HeldTable, can_reread: bool) -> Scene:
    reading, said = held.table.reading, held.options
    sheets = reading.sheets if can_reread and len(reading.sheets) > 1 else ()
    return {
        "reading.can_change": can_reread,
        "reading.is_text": not reading.sheets,
        "reading.has_sheets": bool(sheets),
        "reading.sheets": [{"value": name} for name in sheets],
        "reading.sheet": reading.sheet or "",
        "reading.separator": said.separator or "",
        "reading.decimal": said.decimal or "",
        "reading.header": reading.header,
        "reading.transpose": reading.transposed,
        "reading.can_swap": can_reread and (reading.transposed or len(held.table.columns) > held.table.row_count),
        "reading.encoding": reading.encoding or "",
    }
