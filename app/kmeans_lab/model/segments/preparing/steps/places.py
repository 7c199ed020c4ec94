"""Give a latitude and its longitude one scale, as on a flat map of the region."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.segments.inspecting.columns import words_of
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step, check_named
from kmeans_lab.model.segments.preparing.wishes import Option, Takes, Wishes

MAP_SCALE, STRETCHED, WRAPPED = "map_scale", "stretched", "wrapped"
PROPORTIONS = Option("proportions", "--no-proportions", Takes.SWITCH, "scale latitude and longitude separately")
NEAR = 30  # degrees between the nearest two longitudes on either side of the meridian

_COORDINATES = (re.compile(r"\b(lat|latitude)\b"), 90), (re.compile(r"\b(lon|long|lng|longitude)\b"), 360)


class Places(Step, frozen=True, tag="places"):
    options = (PROPORTIONS,)

    to_scale: tuple[tuple[str, str], ...]  # each latitude with its longitude
    wrap_below: dict[str, float]  # where longitudes cross the meridian at which they start again, these get 360 added

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        numbers, is_open, to_scale = draft.numbers, draft.is_open, wishes.of(PROPORTIONS)
        words = {each.name: words_of(each) for each in draft.table.columns if each.name in numbers}
        latitudes, longitudes = (
            sorted(
                name
                for name in words.keys() - {*wishes.get("log", ())}
                if pattern.search(words[name]) and np.mean(np.abs(numbers[name]) > most) < 0.02
            )
            for pattern, most in _COORDINATES
        )
        if not (pairs := tuple(zip(latitudes, longitudes, strict=False))):
            return None, []
        wraps = {name: below for _, name in pairs if (below := _wrap_point(numbers[name][is_open])) is not None}
        kind, reversal = MAP_SCALE if to_scale else STRETCHED, {PROPORTIONS.name: not to_scale}
        findings = [Finding(kind, pair, reversal=reversal) for pair in pairs]
        findings += (Finding(WRAPPED, (name,), values=(round(below),)) for name, below in wraps.items())
        return cls(pairs if to_scale else (), wraps), findings

    def clean(self, draft: Draft) -> Draft:
        draft = draft.with_values({name: _unwrapped(draft.columns[name], at) for name, at in self.wrap_below.items()})
        scales = (({north: 1.0, east: _shrinkage(draft.columns[north])}, 2) for north, east in self.to_scale)
        return replace(draft, shared_scales=(*draft.shared_scales, *scales))

    def check(self, names: Sequence[str]) -> None:
        check_named([*self.wrap_below, *(name for pair in self.to_scale for name in pair)], names)


def is_coordinate(words: str) -> bool:
    return any(pattern.search(words) for pattern, _ in _COORDINATES)


def _shrinkage(latitudes: Floats) -> float:
    """A degree of longitude beside one of latitude. Meridians close in toward the poles."""
    real = latitudes[np.abs(latitudes) <= 90]
    return max(math.cos(math.radians(real.sum() / max(len(real), 1))), 0.01)


def _wrap_point(longitudes: Floats) -> float | None:
    """The middle of the empty hemisphere, if the longitudes lie on both sides of the meridian and fit in the other."""
    ordered = np.sort(longitudes[(longitudes >= -180) & (longitudes <= 360)])
    if len(ordered) < 2 or not 360 - NEAR < ordered[-1] - ordered[0] <= 360:
        return None
    at = int(np.diff(ordered).argmax())
    return float(ordered[at] + ordered[at + 1]) / 2 if ordered[at + 1] - ordered[at] > 180 else None


def _unwrapped(numbers: Floats, below: float) -> Floats:
    """With −179 as 181. What is no longitude, such as −999, stays as it is."""
    return np.where((numbers >= -180) & (numbers < below), numbers + 360, numbers)
