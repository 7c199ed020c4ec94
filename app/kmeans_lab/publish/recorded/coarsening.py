"""Scenes as short JSON. Text and points stay exact; other marks are rounded to less than a pixel."""

import json
import math
from typing import Any

import numpy as np

from kmeans_lab.model.protocol.scene import Scene, flatten

FINENESS = 1000  # a position is kept to about this fraction of its chart's frame
_AXIS_OF = {
    **{f"scatter/{model}/{name}": axis for model in ("centers", "origins") for axis, name in enumerate("xy")},
    **{f"scatter/{model}/{name}s": axis for model in ("territories", "trails") for axis, name in enumerate("xy")},
    **{f"trace/{model}/wcss": 1 for model in ("past", "now")},
}
_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=lambda value: value.tolist()).encode


class Coarsener:
    def __init__(self) -> None:
        self._latest: dict[str, object] = {}

    def changes(self, scene: Scene) -> dict[str, str]:
        """Return, as JSON by key, the scene's values that differ from those in earlier calls."""
        changed = {}
        for key, value in flatten(scene).items():
            identity = value.tobytes() if isinstance(value, np.ndarray) else value
            if key not in self._latest or identity != self._latest[key]:
                self._latest[key], changed[key] = identity, _to_json(_coarse(key, value, scene))
        return changed


def _coarse(key: str, value: Any, scene: Scene) -> Any:
    if key == "scatter/points/size":
        return value.round().astype(int) if len(set(value.tolist())) > 1 else value
    if key == "scatter/points/share":
        return value.round(4)
    if key not in _AXIS_OF:
        return value
    frame, axis = scene[f"{key.partition('/')[0]}/frame"], _AXIS_OF[key]
    return _rounded(value, math.ceil(math.log10(FINENESS / (frame["high"][axis] - frame["low"][axis])) - 0.2))


def _rounded(value: Any, decimals: int) -> Any:
    return round(value, decimals) if isinstance(value, float) else [_rounded(item, decimals) for item in value]
