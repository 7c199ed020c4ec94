"""Rows as people know them: by their number, or by the table's column of names."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from kmeans_core.support.language import current_language, localized, tr, translatable, trn
from kmeans_lab.model.segments.inspecting.columns import DATE, IDENTIFIER, TEXT, unsuited
from kmeans_lab.model.segments.name_column import name_column, names_repeat
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.table import unpack_rows
from kmeans_presets.tables.wording import listed, one_line, quoted, shortened

_ACCENT = re.compile(r"[\u0300-\u036f]")


def row_names(table: Table, rows: Sequence[int]) -> list[str]:
    """Return each row's name, which is blank where the table has none."""
    column = name_column(table)
    return cells_at(column, rows) if column else [""] * len(rows)


def titled(rows: Sequence[int], names: Sequence[str]) -> list[str]:
    """Return each row's name, or else its number. An identifier gets a #, so that it is not taken for a value."""
    unnamed = _unnamed()
    return [
        f"{'#' * name.isdecimal()}{shortened(name, 60)}" or unnamed.format(number=_number(row))
        for row, name in zip(rows, names, strict=True)
    ]


def _unnamed() -> str:
    return tr("Row {number}")


def _number(row: int) -> str:
    return localized(f"{row + 1:,}")


def row_titles(table: Table, rows: Sequence[int]) -> list[str]:
    """Return what to call each row. A name that many rows share gets the row's number too."""
    names = row_names(table, rows)
    titles = titled(rows, names)
    if not names_repeat(table):
        return titles
    shared = tr("{name} (row {number})")
    return [
        shared.format(name=title, number=_number(row)) if name else title
        for row, name, title in zip(rows, names, titles, strict=True)
    ]


def cells_at(column: Column, rows: Sequence[int]) -> list[str]:
    """Return the cells of these rows, each on one line."""
    return list(map(one_line, unpack_rows(column.blocks, np.array(rows, np.intp))))


def search_rows(table: Table, text: str) -> dict[int, Column | None]:
    """Return the rows that hold this text, whatever its case and accents, each with the first column that does.

    It may be any part of a name. In other columns of text, dates or identifiers it begins a word, so "male" finds no
    "female". The row of this number is found too.
    """
    names, wanted, reasons = name_column(table), _folded(_without_sign(text)), unsuited(table)
    others = [
        each for each in table.columns if each is not names and reasons.get(each.name) in (TEXT, IDENTIFIER, DATE)
    ]
    anywhere = re.compile(re.escape(wanted))
    in_a_word = re.compile("(?<![a-z])" * wanted[:1].isalpha() + anywhere.pattern)
    found: dict[int, Column | None] = {}
    for column in reversed([names, *others] if names else others):
        holds = (anywhere if column is names else in_a_word).search
        for first, block in zip(_first_rows(column), column.blocks, strict=False):
            if wanted in (cells := _folded(block.decode())):
                found |= {row: column for row, cell in enumerate(cells.split("\0"), first) if holds(cell)}
    return found if (row := _numbered(table, text)) is None else found | {row: None}


def _folded(text: str) -> str:
    return (text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()


def _without_sign(text: str) -> str:
    """Return an identifier as its column has it, and not as `titled` shows it."""
    return text[1:] if re.fullmatch(r"#\d+", text) else text


def _first_rows(column: Column) -> list[int]:
    return [0, *accumulate(block.count(b"\0") + 1 for block in column.blocks)]


def _numbered(table: Table, text: str) -> int | None:
    """Return the row that this number means. It may be typed alone, or as `titled` shows it."""
    before, _, after = _unnamed().casefold().partition("{number}")
    group = current_language().group
    digits = text.casefold().removeprefix("row ").removeprefix(before).removesuffix(after).replace(group, "")
    digits = digits.replace(" ", "") if group.isspace() else digits  # a keyboard has only the plain space
    return int(digits) - 1 if digits.isdecimal() and len(digits) < 12 and 1 <= int(digits) <= table.row_count else None


def find_row(table: Table, text: str) -> int:
    """Return the row, from 0, that has this number, from 1, or this name."""
    if (numbered := _numbered(table, text)) is not None:
        return numbered
    column, wanted = name_column(table), _without_sign(text).casefold()
    found = [row for row, cell in enumerate(column.cells() if column else ()) if cell.strip().casefold() == wanted]
    if not found:
        refusal = (
            translatable("There is no row {name}. Give a number from 1 to {last:,}, or a name from {column}.")
            if column
            else translatable("There is no row {name}. Give a number from 1 to {last:,}.")
        )
        raise Refusal(tr(refusal, name=quoted(text), last=table.row_count, column=column and quoted(column.name)))
    if len(found) > 1:
        raise Refusal(
            trn(
                "{n:,} row is named {name}. Give one by its number: {numbers}.",
                "{n:,} rows are named {name}. Give one by its number: {numbers}.",
                len(found),
                name=quoted(text),
                numbers=listed([str(row + 1) for row in found]),
            )
        )
    return found[0]
