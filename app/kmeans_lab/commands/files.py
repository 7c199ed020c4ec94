"""The files that a command is given: reading the input, and checking the outputs before any work is done."""

import argparse
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress
from kmeans_lab.outputs import STANDARD_OUTPUT, real_path
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import MOST_BYTES, AmbiguousTable, ReadOptions, Table, check_size, read

STANDARD_INPUT = Path("-")


def read_bytes(path: Path) -> bytes:
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else path.open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            return file.read(MOST_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise Refusal(tr("{file} cannot be read: {reason}.", file=path, reason=error.strerror)) from None


def reading_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        options.separator, options.decimal, options.header, options.sheet, options.encoding, options.transpose
    )


def read_table(options: argparse.Namespace, progress: Progress = None) -> Table:
    try:
        return read(read_bytes(options.file), reading_options(options), progress)
    except AmbiguousTable as error:
        fixes = (
            f"\n  --{error.option} {shlex.quote(str(value))}" + ("" if label == value else f"  ({label})")
            for value, label in error.choices
        )
        advice = tr("Run again with:")
        raise Refusal(f"{error} {advice}{''.join(fixes)}") from None


def check_outputs(sources: Sequence[Path], options: Mapping[str, Path | None], prints_json: bool) -> None:
    """`options` has the file that each one names, if any."""
    outputs = {option: path for option, path in options.items() if path}
    if prints_json and STANDARD_OUTPUT in outputs.values():
        raise Refusal(tr("--json and a table cannot both go to standard output. Name a file for the table."))
    targets = {option: real_path(path) for option, path in outputs.items()}
    for one, other in combinations(outputs, 2):
        if targets[one] == targets[other]:
            raise Refusal(tr("{option} and {other_option} need different files.", option=one, other_option=other))
    for option, path in outputs.items():
        if path == STANDARD_OUTPUT:
            continue
        if path.exists() and any(_is_same(path, source) for source in sources):
            raise Refusal(tr("{file} is the input file, which is never overwritten. Choose another name.", file=path))
        if path.suffix.lower() in (".xlsx", ".xls", ".ods") and not (option == "--out" and is_workbook(path)):
            raise Refusal(
                tr(
                    "{option} cannot write {file}. For a workbook, use --out {workbook}.",
                    option=option,
                    file=path,
                    workbook=path.with_suffix(".xlsx"),
                )
            )
        if path.is_dir() or not path.parent.is_dir():
            raise Refusal(tr("{file} cannot be written: name a file in a folder that exists.", file=path))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def separator_for(path: Path) -> str | None:
    return "\t" if path.suffix.lower() == ".tsv" else None


def _is_same(path: Path, source: Path) -> bool:
    if source == STANDARD_INPUT:
        return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
    return source.exists() and path.samefile(source)
