"""A saved segmentation. While the lab holds one, Your data places the table's rows in it, and clusters nothing."""

from kmeans_core.support.language import tr, trn
from kmeans_lab.model import segments
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.report.applied import applied_plot, misfits, shares
from kmeans_lab.model.segments.punctuation import as_sentence
from kmeans_lab.model.segments.workbook.sheets import applied_workbook
from kmeans_lab.model.state.vocabulary import SAVED
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.data.exporting import handed_over
from kmeans_lab.screens.data.segmenting import table_on_show
from kmeans_lab.screens.data.source import note_list
from kmeans_lab.screens.work.uploads import KINDS, FileKind
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.wording import listed, quoted


@part(Turn.CONTROLS)
def reuse(analysis: Analysis) -> Scene:
    return {"applied.on": analysis.snapshot.is_applying}


@part(Turn.ANSWER, lambda analysis: analysis.snapshot.is_applying)
def applied(analysis: Analysis) -> Scene:
    now = analysis.snapshot
    saved, held, title = now.content(SAVED), now.table, quoted(now.files[SAVED].title)
    columns = listed([quoted(each) for each in saved.preparation.columns])
    needs = trn(
        "{file} has {n:,} segment, by {columns}.",
        "{file} has {n:,} segments, by {columns}.",
        len(saved.segments),
        file=title,
        columns=columns,
    )
    scene: Scene = {"applied.done": False, "applied.problem": "", "applied.about": needs}
    scene |= {"applied.figures": [], "applied.plot": [], "applied.notes": []}
    if not held:
        return scene | {"applied.title": tr("Now choose the table whose rows you want to place")}
    try:
        found = held.applied(saved)
    except Refusal as problem:
        return scene | {
            "applied.title": tr("The segments cannot be applied to {table}", table=quoted(held.title)),
            "applied.problem": str(problem),
        }
    plot = applied_plot(found)
    return scene | {
        "applied.done": True,
        "applied.title": found.headline,
        "applied.about": tr(
            "{table}, prepared just as {file} says. Nothing was clustered again.", table=quoted(held.title), file=title
        ),
        "applied.figures": [shares(found), misfits(found)],
        "applied.plot": [plot] if plot else [],
        "applied.notes": note_list(found.notes),
        "spoken.result": as_sentence(found.headline),
    }


@action("export applied")
def export_applied(lab: Lab, analysis: Analysis, message: Message) -> Scene:
    if not analysis.snapshot.is_applying:
        raise Refusal(tr("Load a saved segmentation first."))
    held = table_on_show(analysis)
    found = held.applied(analysis.snapshot.content(SAVED))
    if message["value"] == "workbook":
        return handed_over(held, "applied.xlsx", lambda: applied_workbook(found, analysis.progress))
    return handed_over(held, "applied.csv", lambda: found.as_csv(progress=analysis.progress))


@action("stop applying")
def stop_applying(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.put(SAVED, None)


def _place(lab: Lab, file: HeldFile) -> None:
    lab.put(SAVED, file)
    if lab.settings.lesson:
        lab.notices = [tr("Loaded {file}. You will find it under Your data.", file=quoted(file.title))]
    else:
        lab.change(view="data")


KINDS[SAVED] = FileKind(lambda data, file, progress: segments.read_saved(data), _place)
