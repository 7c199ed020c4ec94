"""The list of columns: each with its histogram, the step taken for it, and the way to reverse that step."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kmeans_core.support.language import series, tr, trn
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part
from kmeans_lab.model.segments import Selection
from kmeans_lab.model.segments.classes import has_few_values
from kmeans_lab.model.segments.inspecting.inspection import usual_values
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.notes import FINDINGS, LEFT_OUT, LEFT_OUT_AS, worded
from kmeans_lab.model.segments.preparing.step import Finding
from kmeans_lab.model.segments.preparing.steps.categories import MOST_LEVELS
from kmeans_lab.model.segments.preparing.steps.descriptive import LABEL, UNRELATED
from kmeans_lab.model.segments.preparing.steps.logs import LOGGED, SKEWED, LogScale, log_scales
from kmeans_lab.model.segments.punctuation import as_sentence
from kmeans_lab.model.segments.selection import KNOWN
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.preparing import NO_COLUMNS, as_settings
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import shortened
from kmeans_lab.screens.data.histograms import bars, sampled
from kmeans_lab.screens.data.segmenting import table_on_show
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column

MOST_LISTED = 200


class Treatment(NamedTuple):
    text: str
    reverse: str = ""  # the button's text
    changes: dict[str, Any] | None = None  # what it does


@dataclass(frozen=True)
class Columns:
    """A table's columns under some settings. They are counted from 1."""

    held: HeldTable
    settings: Settings

    @cached_property
    def selection(self) -> Selection | None:
        return self.held.space(self.settings).selection

    @cached_property
    def findings(self) -> dict[str, list[Finding]]:
        """Those that have something to say beside a column, by its name."""
        found = defaultdict(list)
        for each in self.selection.findings if self.selection else ():
            for name in each.columns if each.kind in FINDINGS and FINDINGS[each.kind].label else ():
                found[name].append(each)
        return found

    @cached_property
    def left_out(self) -> dict[str, str]:
        return self.held.left_out(self.settings)

    @cached_property
    def row_names(self) -> Column | None:
        return name_column(self.held.table)

    @cached_property
    def chosen(self) -> set[int]:
        return set(self.held.chosen(self.settings))

    @cached_property
    def logs(self) -> dict[str, LogScale]:
        return log_scales(self.selection.preparation.steps) if self.selection else {}

    @cached_property
    def estimates(self) -> dict[str, int]:
        """How many of each column's values were estimated."""
        selection = self.selection
        if selection is None or selection.estimated is None:
            return {}
        return dict(zip(selection.dataset.columns, selection.estimated.sum(axis=0).tolist(), strict=True))

    def at(self, place: int) -> Column:
        if not 1 <= place <= len(self.held.table.columns):
            raise Refusal(tr("That column is no longer in the table."))
        return self.held.table.columns[place - 1]

    def is_code(self, place: int) -> bool:
        column = self.at(place)
        return self.left_out.get(column.name) in (UNRELATED, LABEL) and has_few_values(column, MOST_LEVELS, least=3)

    def ticked(self, place: int, as_number: bool = False, as_category: bool = False) -> dict[str, Any]:
        numeric = self.held.numeric(self.settings)
        changes = {"categories": listing(self.settings.of("categories"), place, as_category)}
        return (
            changes
            if as_number == (place in numeric)
            else changes | {"columns": listing(numeric, place, as_number) or NO_COLUMNS}
        )

    def switching_log(self, place: int) -> dict[str, Any]:
        found = (each for each in self.findings.get(self.at(place).name, ()) if each.kind in (LOGGED, SKEWED))
        if finding := next(found, None):
            return as_settings(self.held.table, finding.reversal)
        return {"log": listing(self.settings.of("log"), place, True)}

    def treatments(self, place: int) -> Iterator[Treatment]:
        column = self.at(place)
        if place not in self.chosen:
            if (why := self.left_out.get(column.name)) and (column.numbers is not None or why == KNOWN):
                yield Treatment(as_sentence(tr(LEFT_OUT_AS[why])))
            return
        if place in self.settings.of("categories"):
            as_numbers = () if column.numbers is None else (tr("Use numbers"), self.ticked(place, as_number=True))
            yield Treatment(tr("As a category."), *as_numbers)
        elif self.is_code(place):
            yield Treatment(tr("As numbers."), tr("Use category"), self.ticked(place, as_category=True))
        for each in self.findings.get(column.name, ()):
            words = FINDINGS[each.kind]
            yield Treatment(worded(words.label, each), tr(words.button), as_settings(self.held.table, each.reversal))

    def line(self, place: int) -> Scene:
        column, table = self.at(place), self.held.table
        name, log, is_chosen = shortened(column.name, 120), self.logs.get(column.name), place in self.chosen
        can_log = is_chosen and place not in self.settings.of("categories") and self.settings.scale is not False
        values = np.empty(0) if column.numbers is None else sampled(usual_values(table, column.name, column.numbers))
        lacks = self.selection.missing.get(column.name, 0) if self.selection and is_chosen else column.missing
        gaps = _gaps(lacks, self.estimates.get(column.name, 0))
        kind = tr("row names") if column is self.row_names else tr(LEFT_OUT.get(self.left_out.get(column.name, ""), ""))
        return {
            "place": place,
            "name": name,
            "chosen": is_chosen,
            "unusable": place == self.held.known(self.settings)
            or not (is_chosen or column.numbers is not None or has_few_values(column, MOST_LEVELS)),
            "reason": kind if column.numbers is None else gaps,
            "bars": bars(values),
            "log_bars": bars(log.forward(values)) if log else "",
            "cannot_log": not can_log,
            "is_logged": str(bool(log)).lower(),
            "log_label": tr("Log scale for {column}", column=name),
            "log_hint": (tr("Leave the log scale") if log else tr("Put on a log scale")) if can_log else None,
            "steps": [
                {"text": text, "reverse": reverse, "label": f"{reverse}: {name}", "value": f"{place} {at}"}
                for at, (text, reverse, _) in enumerate(self.treatments(place))
            ],
        }


@part(Turn.TEXT, lambda analysis: analysis.settings.view == "data", has_plot)
def columns(analysis: Analysis) -> Scene:
    held, settings = table_on_show(analysis), analysis.settings

    def make() -> Scene:
        shown, width = Columns(held, settings), len(held.table.columns)
        wanted = settings.find_column.strip().casefold() if width > MOST_LISTED else ""
        places = [at for at, column in enumerate(held.table.columns, 1) if wanted in column.name.casefold()]
        rest = places[MOST_LISTED:]
        used, logged = len(shown.chosen.intersection(rest)), sum(shown.at(at).name in shown.logs for at in rest)
        more = trn(
            "And {n:,} more column: {used:,} clustered, {logged:,} on a log scale.",
            "And {n:,} more columns: {used:,} clustered, {logged:,} on a log scale.",
            len(rest),
            used=used,
            logged=logged,
        )
        return {
            "columns": [shown.line(place) for place in places[:MOST_LISTED]],
            "columns.more": more * bool(rest) if places else tr("No column has that in its name."),
            "columns.summary": _summary(shown),
            "columns.many": width > MOST_LISTED,
        }

    return analysis.space.remember(("columns", settings.find_column, *settings.of_role("frame").values()), make)


def _gaps(missing: int, estimated: int) -> str:
    if not estimated:
        # Translators: a count of a column's values.
        return trn("{n:,} missing", "{n:,} missing", missing) if missing else ""
    if estimated == missing:
        return trn("{n:,} missing, estimated", "{n:,} missing, estimated", missing)
    return tr("{missing:,} missing, {estimated:,} estimated", missing=missing, estimated=estimated)


def _summary(shown: Columns) -> str:
    # Translators: a count of columns.
    used = trn(
        "{n:,} of {total:,} used", "{n:,} of {total:,} used", len(shown.chosen), total=len(shown.held.table.columns)
    )
    return series([used, tr("{n:,} on a log scale", n=len(shown.logs))]) if shown.logs else used


@action("column")
def choose_column(lab: Lab, analysis: Analysis, message: Message) -> None:
    shown, place, wanted = _clicked(analysis), int(message["name"]), bool(message["value"])
    is_text = shown.at(place).numbers is None
    is_category = is_text or shown.is_code(place)
    changes = shown.ticked(place, wanted and not is_category, wanted and is_category)
    if wanted and is_text:
        shown.held.selection(changed(analysis.settings, **changes))  # refuses one with too many values
    lab.change(**changes)


@action("log")
def switch_log(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.change(**_clicked(analysis).switching_log(int(message["value"])))


@action("reverse")
def reverse_step(lab: Lab, analysis: Analysis, message: Message) -> None:
    place, _, at = message["value"].partition(" ")
    for treatment in list(_clicked(analysis).treatments(int(place)))[int(at or 0) :][:1]:
        lab.change(**treatment.changes or {})


def listing(numbers: tuple[int, ...], number: int, listed: bool) -> tuple[int, ...]:
    """The numbers, with or without one."""
    return tuple(sorted({*numbers, number} if listed else set(numbers) - {number}))


def _clicked(analysis: Analysis) -> Columns:
    return Columns(table_on_show(analysis), analysis.settings)
