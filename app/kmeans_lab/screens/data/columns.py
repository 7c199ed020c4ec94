"""The list of columns: each with its histogram, the step taken for it, and the way to reverse that step."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.held_table import NO_COLUMNS, HeldTable
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, has_plot, part
from kmeans_lab.model.segments.classes import has_few_values
from kmeans_lab.model.segments.inspecting.categories import CATEGORY
from kmeans_lab.model.segments.inspecting.inspection import Inspection, inspect
from kmeans_lab.model.segments.inspecting.longitudes import unwrapped
from kmeans_lab.model.segments.row_names import name_column
from kmeans_lab.model.segments.selection import KNOWN, MOST_LEVELS
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import count, shortened
from kmeans_lab.screens.data.histograms import bars, sampled
from kmeans_lab.screens.data.segmenting import table_on_show
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column

MOST_LISTED = 200


class Step(NamedTuple):
    text: str = ""
    reverse: str = ""  # the button's text
    changes: dict[str, Any] | None = None  # what it does


@dataclass(frozen=True)
class Columns:
    """A table's columns under some settings. They are counted from 1."""

    held: HeldTable
    settings: Settings

    @cached_property
    def seen(self) -> Inspection:
        return inspect(self.held.table, self.held.is_careful(self.settings))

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
    def floors(self) -> dict[str, float]:
        """Of the columns that are on a log scale."""
        space = self.held.space(self.settings)
        features = space.preparation.features if space.scaled and space.preparation else ()
        return {each.column: each.floor for each in features if each.floor is not None}

    @cached_property
    def estimates(self) -> dict[str, int]:
        """How many of each column's values were estimated."""
        selection = self.held.selection(self.settings) if self.held.space(self.settings).n else None
        if selection is None or selection.estimated is None:
            return {}
        return dict(zip(selection.dataset.columns, selection.estimated.sum(axis=0).tolist(), strict=True))

    def at(self, place: int) -> Column:
        if not 1 <= place <= len(self.held.table.columns):
            raise Refusal("That column is no longer in the table.")
        return self.held.table.columns[place - 1]

    def is_code(self, place: int) -> bool:
        name = self.at(place).name
        return self.left_out.get(name) == CATEGORY and self.seen.distributions[name].levels <= MOST_LEVELS

    def ticked(self, place: int, as_number: bool = False, as_category: bool = False) -> dict[str, Any]:
        numeric = self.held.numeric(self.settings)
        changes = {"categories": listing(self.settings.categories, place, as_category)}
        return (
            changes
            if as_number == (place in numeric)
            else changes | {"columns": listing(numeric, place, as_number) or NO_COLUMNS}
        )

    def logged(self, place: int, log: bool) -> dict[str, Any]:
        """Only what differs from the suggestion is kept."""
        name = self.at(place).name
        usual = self.held.is_careful(self.settings) and self.seen.suggests_log(name)
        return {
            "log": listing(self.settings.log, place, log and not usual),
            "linear": listing(self.settings.linear, place, usual and not log),
        }

    def step(self, place: int) -> Step:
        column, settings = self.at(place), self.settings
        if place not in self.chosen:
            why = KNOWN if place == self.held.withheld(settings) else self.left_out.get(column.name)
            return Step(f"Left out as {why}." if why and (column.numbers is not None or why == KNOWN) else "")
        if place in settings.categories:
            as_numbers = () if column.numbers is None else ("Use numbers", self.ticked(place, as_number=True))
            return Step("As a category.", *as_numbers)
        if self.is_code(place):
            return Step("As numbers.", "Use category", self.ticked(place, as_category=True))
        if settings.scale is False:
            return Step()
        if column.name in self.floors:
            return Step("On a log scale.", "No logs", self.logged(place, False))
        if any(column.name in pair for pair in self.seen.places):
            text, reverse = ("To map scale.", "Stretch") if settings.proportions else ("Stretched.", "Use map scale")
            text = f"{text} Runs on across the meridian." if column.name in self.seen.wraps else text
            return Step(text, reverse, {"proportions": not settings.proportions})
        return Step("Skewed.", "Take logs", self.logged(place, True)) if self.seen.suggests_log(column.name) else Step()

    def line(self, place: int) -> Scene:
        column, step = self.at(place), self.step(place)
        name, found, floor = (
            shortened(column.name, 120),
            self.seen.distributions.get(column.name),
            self.floors.get(column.name),
        )
        is_chosen, is_known = place in self.chosen, place == self.held.withheld(self.settings)
        is_scaled = is_chosen and place not in self.settings.categories and self.settings.scale is not False
        can_log = is_scaled and found is not None and found.floor is not None
        values = np.empty(0)
        if column.numbers is not None and found:
            values = sampled(np.delete(column.numbers, self.seen.totals) if len(self.seen.totals) else column.numbers)
            values = unwrapped(values, self.seen.wraps.get(column.name))
            values = values[(found.limits[0] <= values) & (values <= found.limits[1])]
        gaps = f"{column.missing:,} missing" if found and column.missing else ""
        if estimates := self.estimates.get(column.name):
            gaps += ", estimated" if estimates == column.missing else f", {estimates:,} estimated"
        kind = "row names" if column is self.row_names else self.left_out.get(column.name, "")
        return {
            "place": place,
            "name": name,
            "chosen": is_chosen,
            "unusable": is_known
            or not (is_chosen or column.numbers is not None or has_few_values(column, MOST_LEVELS)),
            "reason": kind if column.numbers is None else gaps,
            "bars": bars(values),
            "log_bars": bars(np.log(np.maximum(values, floor))) if floor else "",
            "cannot_log": not can_log,
            "is_logged": str(bool(floor)).lower(),
            "log_label": f"Log scale for {name}",
            "log_hint": ("Leave the log scale" if floor else "Put on a log scale") if can_log else None,
            "step": step.text,
            "reverse": step.reverse,
            "reverse_label": f"{step.reverse}: {name}",
        }


@part(Turn.TEXT, lambda analysis: analysis.settings.view == "data", has_plot)
def columns(analysis: Analysis) -> Scene:
    held, settings = table_on_show(analysis), analysis.settings

    def make() -> Scene:
        shown, width = Columns(held, settings), len(held.table.columns)
        wanted = settings.find_column.strip().casefold() if width > MOST_LISTED else ""
        places = [at for at, column in enumerate(held.table.columns, 1) if wanted in column.name.casefold()]
        rest = places[MOST_LISTED:]
        used, logged = len(shown.chosen.intersection(rest)), sum(shown.at(at).name in shown.floors for at in rest)
        more = f"And {count(len(rest), 'more column')}: {used:,} clustered, {logged:,} on a log scale." if rest else ""
        return {
            "columns": [shown.line(place) for place in places[:MOST_LISTED]],
            "columns.more": more if places else "No column has that in its name.",
            "columns.many": width > MOST_LISTED,
        }

    return analysis.space.remember(("columns", settings.find_column, *settings.of_role("frame").values()), make)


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
    shown, place = _clicked(analysis), int(message["value"])
    lab.change(**shown.logged(place, shown.at(place).name not in shown.floors))


@action("reverse")
def reverse_step(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.change(**_clicked(analysis).step(int(message["value"])).changes or {})


def listing(numbers: tuple[int, ...], number: int, listed: bool) -> tuple[int, ...]:
    """The numbers, with or without one."""
    return tuple(sorted({*numbers, number} if listed else set(numbers) - {number}))


def _clicked(analysis: Analysis) -> Columns:
    return Columns(table_on_show(analysis), analysis.settings)
