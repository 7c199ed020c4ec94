"""The rows that have gaps or are set aside, and the actions that set aside or restore any row."""

from itertools import islice

import numpy as np

from kmeans_core.support.language import localized, tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part
from kmeans_lab.model.segments import Selection
from kmeans_lab.model.segments.naming import capitalized
from kmeans_lab.model.segments.notes import why_row
from kmeans_lab.model.segments.preparing.steps.outliers import OUTLIER
from kmeans_lab.model.segments.preparing.wishes import EVERY_ROW
from kmeans_lab.model.segments.row_names import find_row, row_names
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import shortened
from kmeans_lab.screens.data.columns import listing
from kmeans_lab.screens.data.histograms import bars, mark
from kmeans_lab.screens.data.segmenting import table_on_show

MOST_LISTED = 100


@part(Turn.TEXT, lambda analysis: analysis.settings.view == "data", has_plot)
def rows(analysis: Analysis) -> Scene:
    settings = analysis.settings
    if not analysis.space.n:  # "Restore all" stays within reach
        return _scene([], len(settings.of("aside")), len(settings.of("aside")))
    selection = table_on_show(analysis).selection(settings)
    return analysis.space.remember(("rows", *settings.of_role("frame").values()), lambda: _list(selection))


@part(Turn.TEXT, lambda analysis: analysis.settings.view == "data", has_plot)
def gaps(analysis: Analysis) -> Scene:
    """The switch stays once it has been used, even if it then leaves no row to fill."""
    settings = analysis.settings
    selection = table_on_show(analysis).selection(settings) if analysis.space.n else None
    fillable = selection.fillable if selection else 0
    return {
        "gaps.on": bool(fillable) or settings.of("fill") is not None,
        "gaps.label": trn("Estimate gaps in {n:,} row", "Estimate gaps in {n:,} rows", fillable)
        if fillable
        else tr("Estimate gaps"),
        "setting.fill": bool(settings.of("fill") or (selection and selection.preparation.estimates_gaps)),
    }


@action("row")
def switch_row(lab: Lab, analysis: Analysis, message: Message) -> None:
    row = int(message["value"]) - 1
    _put(lab, analysis, row, row not in table_on_show(analysis).selection(analysis.settings).set_aside)


@action("find row")
def set_aside_typed(lab: Lab, analysis: Analysis, message: Message) -> None:
    if text := message["value"].strip():
        _put(lab, analysis, find_row(table_on_show(analysis).table, text), True)


def _put(lab: Lab, analysis: Analysis, row: int, aside: bool) -> None:
    """Only what differs from the suggestion is kept."""
    held, settings = table_on_show(analysis), analysis.settings
    usual = row in held.selection(settings).suspects and EVERY_ROW not in settings.of("keep")
    lab.change(
        aside=listing(settings.of("aside"), row + 1, aside and not usual),
        keep=listing(settings.of("keep"), row + 1, usual and not aside),
    )


def _list(selection: Selection) -> Scene:
    """The visitor's own come first. An outlier stays in the list once it is restored."""
    reasons = {row: why for row, why in selection.set_aside.items() if row not in selection.suspects}
    reasons |= sorted(selection.suspects.items())
    shown = list(islice(reasons, MOST_LISTED))
    far_values, lines = _far_values(selection, shown), []
    for row, name in zip(shown, row_names(selection.table, shown), strict=True):
        title = tr("Row {number}", number=localized(f"{row + 1:,}")) + (f": {shortened(name, 60)}" if name else "")
        if row in selection.set_aside:
            verb, label = trc("verb, for a row", "Restore"), tr("Restore {row}", row=title)
        else:
            verb, label = trc("verb, for a row", "Set aside"), tr("Set aside {row}", row=title)
        value, histogram, arrow = far_values.get(row, ("", "", ""))
        lines.append(
            {
                "number": row + 1,
                "title": title,
                "why": capitalized(why_row(reasons[row])) + (value and f": {value}"),
                "bars": histogram,
                "mark": arrow,
                "restored": row not in selection.set_aside,
                "verb": verb,
                "label": label,
            }
        )
    return _scene(lines, len(selection.set_aside), len(reasons))


def _far_values(selection: Selection, rows: list[int]) -> dict[int, tuple[str, str, str]]:
    """Each outlier's value, with its column's histogram and its place in that."""
    found: dict[int, tuple[str, str, str]] = {}
    for finding in selection.found(OUTLIER):
        numbers = selection.table.column(finding.columns[0]).numbers
        if numbers is not None and (own := [row for row in rows if selection.suspects.get(row) is finding]):
            span = float(np.nanmin(numbers)), float(np.nanmax(numbers))
            histogram = bars(numbers, span)
            found |= {
                row: (localized(f"{numbers[row]:,.10g}").replace("-", "−"), histogram, mark(numbers[row], span))
                for row in own
            }
    return found


def _scene(lines: list[Scene], aside: int, total: int) -> Scene:
    return {
        "rows": lines,
        "rows.any": total > 0,
        "rows.summary": trn("{n:,} row set aside", "{n:,} rows set aside", aside) if total else "",
        "rows.invitation": trc("verb, for rows set aside", "Review") if total else tr("Set rows aside"),
        "rows.more": trn("And {n:,} more row.", "And {n:,} more rows.", total - len(lines))
        if total > len(lines) > 0
        else "",
    }
