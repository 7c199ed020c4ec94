"""The options that choose a table's columns and rows, which `run` and `export` share."""

import argparse
import csv
from typing import Any

from kmeans_lab.model.segments import Wishes
from kmeans_lab.model.segments.preparing.flags import ALL
from kmeans_lab.model.segments.preparing.pipeline import OPTIONS
from kmeans_lab.model.segments.preparing.wishes import EVERY_ROW, Option, Takes
from kmeans_lab.model.segments.row_names import find_row
from kmeans_presets.tables import Table


def add_options(command: argparse.ArgumentParser) -> None:
    steps = command.add_argument_group("preparing the table", "Each step is reported, and these overrule it.")
    steps.add_argument("--plain", action="store_true", help="only standardize")
    for name, option in OPTIONS.items():
        if option.takes is Takes.COLUMNS:
            steps.add_argument(option.flag, dest=name, metavar="A,B", help=f"{option.help}; or `{ALL}`")
        elif option.takes is Takes.ROWS:
            every = f"; or `{ALL}`" * option.takes_every_row
            steps.add_argument(option.flag, dest=name, metavar="ROWS", help=f"{option.help}, by number or name{every}")
        elif option.words:
            steps.add_argument(option.flag, dest=name, choices=option.words, help=option.help)
        else:
            steps.add_argument(option.flag, dest=name, action="store_false", help=option.help)


def wishes_of(table: Table, options: argparse.Namespace) -> Wishes:
    """What the options say of preparing the table."""
    wishes = {name: _read(option, getattr(options, name), table) for name, option in OPTIONS.items()}
    if options.columns is not None:
        wishes["columns"] = tuple(table.column(name).name for name in _column_names(options.columns, table))
    return Wishes(prepare=not options.plain, scale=options.scale, **wishes)


def _read(option: Option, given: Any, table: Table) -> Any:
    if option.takes is Takes.SWITCH:
        return option.words.get(given) if option.words else given
    if option.takes is Takes.ROWS:
        is_every = given == ALL and option.takes_every_row
        return (EVERY_ROW,) if is_every else tuple(find_row(table, each.strip()) + 1 for each in _listed(given or ""))
    if given == ALL and all(column.name != ALL for column in table.columns):
        return tuple(column.name for column in table.columns)
    return tuple(table.column(name).name for name in _column_names(given or "", table))


def _listed(text: str) -> list[str]:
    return [name for row in csv.reader(text.splitlines(), skipinitialspace=True) for name in row if name.strip()]


def _column_names(text: str, table: Table) -> list[str]:
    """Names separated by commas. One that holds a comma goes in double quotes, unless it stands alone."""
    if any(column.name == text for column in table.columns):
        return [text]
    return _listed(text)
