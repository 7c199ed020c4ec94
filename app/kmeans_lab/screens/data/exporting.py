"""The files that hand the segments over."""

from collections.abc import Callable
from pathlib import PurePosixPath

from kmeans_lab.model import segments
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.scene import Message, Scene, download
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.report.document import report
from kmeans_lab.model.segments.workbook import sheets, xlsx
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.data.segmenting import segmentation, table_on_show
from kmeans_presets.tables import SAMPLES

MEDIA_TYPES = {"csv": "text/csv", "html": "text/html", "json": "application/json", "xlsx": xlsx.MEDIA_TYPE}


@action("export")
def export(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    held, found, progress = table_on_show(analysis), segmentation(analysis), analysis.progress
    known = held.table.columns[held.known(analysis.settings) - 1].name if analysis.space.data.group_names else ""
    file = f"{analysis.settings.table}.csv" if analysis.settings.table in SAMPLES else held.title
    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        "rows": (
            "labeled.csv",
            lambda: segments.export_rows(found.selection, found.labels, found.segments, None, progress),
        ),
        "segments": ("segments.csv", lambda: segments.export_segments(found.selection, found.segments)),
        "report": ("report.html", lambda: report(found, file, analysis.choice, known, progress, held.options)),
        "workbook": ("segments.xlsx", lambda: sheets.workbook(found, progress)),
        "saved": ("segmentation.json", lambda: segments.write_saved(segments.to_saved(found))),
    }
    return handed_over(held, *files[message["value"]])


def handed_over(held: HeldTable, ending: str, make: Callable[[], bytes]) -> Scene:
    """A download that is named after its table."""
    kind = ending.rpartition(".")[2]
    if kind == "xlsx":
        sheets.check_fits(held.table)
        memory_budget.claim(make, sheets.CELL_BYTES * held.table.row_count * (len(held.table.columns) + 3))
    return download(f"{PurePosixPath(held.title).stem}-{ending}", MEDIA_TYPES[kind], make())
