"""`kmeans-lab export`: write the file."""

import argparse
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from kmeans_core import SEEDINGS
from kmeans_core.support.language import tr
from kmeans_lab.commands.files import STANDARD_INPUT, read_table
from kmeans_lab.commands.preparing import wishes_of
from kmeans_lab.model.segments import select
from kmeans_lab.model.state.preparing import as_settings
from kmeans_lab.model.state.settings import DEFAULTS, KMAX_BOUNDS, Settings
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.outputs import write_outputs
from kmeans_lab.publish.recorded.contents import Contents
from kmeans_lab.publish.single_file.build import single_file
from kmeans_presets.catalog import CATALOG, MAIN_SETS
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Table

MOST_ROWS = 2000  # every step of every start is stored


def export(options: argparse.Namespace) -> None:
    target: Path = options.target
    if target.suffix.lower() not in (".html", ".htm") or target.is_dir() or not target.parent.is_dir():
        raise Refusal(f"{target} cannot be written: name an .html file in a folder that exists.")
    least, most = KMAX_BOUNDS
    if not least <= options.kmax <= most:
        raise Refusal(f"--kmax must be from {least} to {most}.")
    seedings = _names("--seedings", options.seedings, SEEDINGS) or list(SEEDINGS)
    names = _names("--sets", options.sets, CATALOG)
    sets: dict[str, Settings] = {}
    table, title = None, ""
    if options.file:
        table, title = read_table(options), tr("Your table") if options.file == STANDARD_INPUT else options.file.stem
        sets[TABLE] = _table_opening(table, options, seedings)
    elif options.columns or not options.scale:
        raise Refusal("--columns and --no-scale need --table.")
    else:
        names = names or MAIN_SETS
    sets |= {name: replace(DEFAULTS, set=name, kmax=options.kmax, seeding=seedings[0]) for name in names}
    write_outputs({target: single_file(Contents(sets, seedings), table, title).encode()})
    print(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB). It opens in a browser, with no server or network.")


def _names(option: str, text: str | None, known: Collection[str]) -> list[str]:
    names = [name.strip().lower() for name in (text or "").split(",") if name.strip()]
    if unknown := [name for name in names if name not in known]:
        raise Refusal(f"{option} has no {unknown[0]!r}: choose from {', '.join(known)}.")
    return list(dict.fromkeys(names))


def _table_opening(table: Table, options: argparse.Namespace, seedings: list[str]) -> Settings:
    """The suggested k and the best start, as on the live page."""
    selection = select(table, None, wishes_of(table, options))
    if len(selection.rows) > MOST_ROWS:
        raise Refusal(
            f"A single file holds up to {MOST_ROWS:,} rows, and this table has {len(selection.rows):,}. "
            "Export a sample of it, or use `kmeans-lab site`."
        )
    print(*table.notes, *selection.notes, sep="\n")
    lab = Lab()
    lab.hold(table)
    seeding = lab.settings.seeding if lab.settings.seeding in seedings else seedings[0]
    chosen = as_settings(table, selection.wishes.changed({"scale": None if options.scale else False}))
    settings: Settings = replace(lab.settings, **chosen, kmax=options.kmax, seeding=seeding)
    lab.settings = settings
    analysis = lab.analysis()
    return replace(settings, k=analysis.k, start=analysis.start, auto=False, best=False, fix=False)
