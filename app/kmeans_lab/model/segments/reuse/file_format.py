"""The saved segmentation as a JSON file. People keep these, so every version must stay readable.

The keys are spelled out here, and never taken from the names in the code. docs/segments.md describes them.
"""

import json
import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_lab.model.segments.filling import MOST_COMPONENTS, Filling
from kmeans_lab.model.segments.names import LONGEST_NAME
from kmeans_lab.model.segments.preparation import Feature, Preparation
from kmeans_lab.model.segments.reuse.saved import Saved, SavedSegment
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import check_size
from kmeans_presets.tables.wording import count, distinct, one_line

FORMAT, VERSION = "kmeans-lab segmentation", 1
LARGEST_FITTED = 1e5  # of a filling's means and weights; far above any real one
_FINGERPRINT = re.compile(r"[0-9a-f]{16}([0-9a-f]{8})?")


def write_saved(saved: Saved) -> bytes:
    """One line for each column and each segment, so that a person can read it, and edit a name."""
    columns = [
        {"name": each.column, "level": each.level, "unit": saved.units.get(each.column), "wrap_below": each.wrap_below}
        | _scale_keys(each)
        for each in saved.preparation.features
    ]
    segments = [
        {"name": each.name, "rows": each.rows, "reach": each.reach, "tie_rank": each.tie_rank, "center": each.center}
        for each in saved.segments
    ]
    whole = {
        "format": FORMAT,
        "version": VERSION,
        "columns": columns,
        "segments": segments,
        "name_column": saved.name_column,
        "named_totals": saved.named_totals,
        "set_aside": sorted(saved.fingerprints),
    }
    if filling := saved.filling:
        pairs = zip(filling.standard.features, filling.weights.tolist(), strict=True)
        whole["fill_columns"] = [{"name": each.column, **_scale_keys(each), "weights": own} for each, own in pairs]
        kinds = zip(filling.shares.tolist(), filling.kinds.tolist(), strict=True)
        whole["fill_kinds"] = [{"share": share, "mean": mean} for share, mean in kinds]
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def written(value: object) -> str:
        is_list = value and isinstance(value, list)
        return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]" if is_list else encode(value)  # type: ignore[call-overload]

    return ("{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in whole.items()) + "\n}\n").encode()


def _scale_keys(feature: Feature) -> dict[str, float | None]:
    return {
        "log_floor": feature.floor,
        "center": feature.center,
        "scale": feature.scale,
        "lowest": feature.lowest if math.isfinite(feature.lowest) else None,
        "highest": feature.highest if math.isfinite(feature.highest) else None,
    }


def read_saved(data: bytes) -> Saved:
    """Raises a Refusal that says what is wrong with the file."""
    check_size(len(data))
    whole = _Object(_parsed(data), "the file")
    if (version := whole.get("version", "a whole number from 1", lambda value: _is_count(value) and value)) > VERSION:
        raise Refusal(f"It is in version {version} of the format, and this lab reads {VERSION}. Upgrade k-means lab.")
    columns, segments = whole.objects("columns", "column"), whole.objects("segments", "segment")
    features = tuple(map(_feature, columns))
    if len({(each.column, each.level) for each in features}) < len(features):
        raise Refusal("It is damaged: a column is listed twice.")
    units = {each.text("name"): each.text("unit", optional=True) for each in columns}
    names = distinct(one_line(each.text("name"))[: 4 * LONGEST_NAME] for each in segments)
    marks = whole.get("set_aside", "a list of fingerprints", lambda value: _is_list(value, _is_fingerprint))
    return Saved(
        Preparation(features),
        {name: unit for name, unit in units.items() if unit},
        tuple(_segment(each, name, len(features)) for each, name in zip(segments, names, strict=True)),
        whole.text("name_column", optional=True),
        whole.get("named_totals", "true or false", lambda value: isinstance(value, bool)),
        frozenset(marks),
        _filling(whole, features) if "fill_columns" in whole or "fill_kinds" in whole else None,
    )


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        whole = json.loads(data)
    except (ValueError, RecursionError) as error:
        if not data.strip():
            raise Refusal("It is empty.") from None
        if FORMAT.encode() not in data:
            raise Refusal("It is not a saved segmentation, which is a JSON file.") from None
        where = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"It is damaged or cut short: its JSON breaks off{where}.") from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Refusal("It is JSON, but not a saved segmentation. The page saves those, and so does `run --save`.")
    return whole


class _Object:
    """A JSON object whose values are checked as they are taken."""

    def __init__(self, values: dict[str, Any], title: str) -> None:
        self._values, self._title = values, title

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, wanted: str, fits: Callable[[Any], object], optional: bool = False) -> Any:
        if key not in self._values:  # even where it may be null: a lost "log_floor" would change every label
            raise Refusal(f"It is damaged: {self._title} has no “{key}”.")
        if not ((value := self._values[key]) is None and optional) and not fits(value):
            raise Refusal(f"It is damaged: “{key}” of {self._title} must be {wanted}.")
        return value

    def text(self, key: str, optional: bool = False) -> Any:
        return self.get(key, "text that is not blank", _is_text, optional)

    def positive(self, key: str, optional: bool = False) -> Any:
        return self.get(key, "a number above 0", lambda value: _is_number(value) and value > 0, optional)

    def numbers(self, key: str, length: int, why: str, most: float) -> tuple[float, ...]:
        def fits(value: Any) -> bool:
            return _is_list(value, lambda each: _is_number(each) and abs(each) <= most) and len(value) == length

        return tuple(map(float, self.get(key, f"{count(length, 'number')}, {why}", fits)))

    def objects(self, key: str, noun: str) -> list["_Object"]:
        found = self.get(key, f"a list of {key}", lambda value: value and _is_list(value, lambda x: type(x) is dict))
        return [_Object(each, f"{noun} {number}") for number, each in enumerate(found, 1)]


def _feature(column: _Object) -> Feature:
    wrap_below = column.get("wrap_below", "a number or null", _is_number, optional=True)
    return replace(_scale(column), level=column.text("level", optional=True), wrap_below=wrap_below)


def _filling(whole: _Object, features: tuple[Feature, ...]) -> Filling:
    columns, kinds = whole.objects("fill_columns", "fill column"), whole.objects("fill_kinds", "fill kind")
    standard = Preparation(tuple(map(_scale, columns)))
    if [each.column for each in standard.features] != [each.column for each in features if each.level is None]:
        raise Refusal("It is damaged: “fill_columns” must list the columns of numbers, in their order.")
    wanted = f"a list of 1 to {MOST_COMPONENTS} numbers"
    rank = len(columns[0].get("weights", wanted, lambda own: type(own) is list and 0 < len(own) <= MOST_COMPONENTS))
    return Filling(
        standard,
        np.array([each.numbers("mean", len(columns), "one for each column", LARGEST_FITTED) for each in kinds]),
        np.array([each.positive("share") for each in kinds], dtype=np.float64),
        np.array([each.numbers("weights", rank, "as in the first", LARGEST_FITTED) for each in columns]),
    )


def _scale(column: _Object) -> Feature:
    lowest = column.get("lowest", "a number or null", _is_number, optional=True)
    lowest = -math.inf if lowest is None else lowest
    highest = column.get("highest", "no less than “lowest”", lambda value: _is_number(value) and value >= lowest, True)
    return Feature(
        column.text("name"),
        None,
        column.positive("log_floor", optional=True),
        column.get("center", "a number", _is_number),
        column.positive("scale"),
        lowest,
        math.inf if highest is None else highest,
    )


def _segment(segment: _Object, name: str, width: int) -> SavedSegment:
    return SavedSegment(
        name,
        segment.get("rows", "a whole number from 1", lambda value: _is_count(value) and value),
        segment.numbers("center", width, "one for each column", LARGEST_VALUE),
        segment.get("reach", "a number from 0", lambda value: _is_number(value) and value >= 0),
        segment.get("tie_rank", "a whole number from 0", _is_count),
    )


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1.79e308


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**31


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and not re.search(r"[\ud800-\udfff]", value)


def _is_fingerprint(value: Any) -> bool:
    return isinstance(value, str) and _FINGERPRINT.fullmatch(value) is not None


def _is_list(value: Any, fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(fits, value))
