"""The short list of segments with their names and sizes, the verdict on them, and how they match known labels."""

from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.report.elements import badges, colors, table
from kmeans_lab.model.report.profiles import size_of
from kmeans_lab.model.segments import compare
from kmeans_lab.model.segments.method import how_clustered
from kmeans_lab.model.segments.naming import set_off, summary
from kmeans_lab.model.wording import shortened, signed
from kmeans_lab.screens.data.segmenting import as_seen, segmentation, table_on_show

MOST_LABELS = 200  # columns to choose known labels from
MOST_FIGURES = 9  # shared among the segments, though each gets one; the report has them all


@part(Turn.ANSWER, showing(view="data"))
def segments(analysis: Analysis) -> Scene:
    found = segmentation(analysis)
    headings, figures = set_off(found.selection.dataset.columns), max(1, MOST_FIGURES // len(found.segments))
    rows = [
        {
            "number": segment.label + 1,
            "name": segment.name,
            "slot": color,
            "label": f"{segment.label} {as_seen(analysis)}",
            "field": tr("Name of segment {number}", number=segment.label + 1),
            "size": size_of(segment),
            "summary": summary(headings, segment.evidence[:figures]),
        }
        for segment, color in zip(found.segments, colors(found), strict=True)
    ]
    spots = analysis.projection.flatten(found.run.centers)
    spoken = "; ".join(f"{row['name']}, {row['size']}" for row in rows)
    return {
        "scatter/tags": {"x": spots[:, 0], "y": spots[:, 1], "text": [str(row["number"]) for row in rows]},
        "segments": rows,
        "segments.method": how_clustered(found),
        "spoken.result": trn("{n:,} segment: {segments}.", "{n:,} segments: {segments}.", len(rows), segments=spoken),
    }


@part(Turn.SLOW, showing(view="data"))
def advice(analysis: Analysis) -> Scene:
    """The verdict, as a caveat on the suggested k."""
    choice = analysis.choice
    is_suggested = analysis.k == choice.suggested
    return {
        "advice.headline": choice.headline,
        "advice.caveat": choice.caveat if is_suggested and analysis.k > 1 else "",
        "advice.follow": tr("Use the suggested k = {k}", k=choice.suggested),
        "spoken.verdict": tr("Verdict: {verdict}.", verdict=choice.headline),
    }


@part(Turn.CHARTS, showing(view="data", detail="labels"))
def labels(analysis: Analysis) -> Scene:
    found, held = segmentation(analysis), table_on_show(analysis)
    columns, known = held.table.columns, held.known(analysis.settings)
    left_out = held.left_out(analysis.settings)
    usable = [(at, column) for at, column in enumerate(columns, 1) if column.missing < held.table.row_count]
    text_first = sorted(usable, key=lambda pair: (pair[1].numbers is not None, pair[1].name not in left_out))
    choices = [
        {"value": at, "text": shortened(column.name, 48)}
        for rank, (at, column) in enumerate(text_first)
        if rank < MOST_LABELS or at == known
    ]
    scene: Scene = {
        "labels.choices": [{"value": 0, "text": trc("to compare with", "Nothing")}, *choices],
        "labels.on": bool(analysis.space.data.group_names),
        "labels.title": tr("That column has no value in any row that was used.")
        if known
        else tr("Choose a column that says what each row really is, and see whether the segments agree."),
    }
    if not scene["labels.on"]:
        return scene
    name, key = columns[known - 1].name, ("comparison", known, found.run.centers.tobytes())
    compared = analysis.space.remember(key, lambda: compare(found.selection, found.labels, name))
    counts = compared.counts.T.tolist()
    title = tr("Adjusted Rand index {index}: 1 is a perfect match, 0 is chance.", index=signed(compared.adjusted_rand))
    if blank := compared.unlabeled:
        title += " " + trn("Left out: {n:,} row without a label.", "Left out: {n:,} rows without a label.", blank)
    rows = (
        [shortened(each, 48), *(localized(f"{n:,}") for n in own)]
        for each, own in zip(compared.classes, counts, strict=True)
    )
    return scene | {
        "labels.title": title,
        "labels.table": [table(tr("Rows by label and segment"), [tr("Rows"), *badges(found)], rows)],
    }
