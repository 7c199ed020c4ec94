"""A scene is what the page shows, as plain data under flat keys.

- "chart/model" holds the columns of a Bokeh data source, or the properties of another named model.
- Any other key holds text, a flag or a list of rows for the page's data-… bindings.
"""

import base64
import json
from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from kmeans_lab.model.visit.transfers import Download

Scene: TypeAlias = dict[str, Any]
Message: TypeAlias = dict[str, Any]  # what the page sends: {"action": name, …}. Without an action, it only redraws.

# The keys that are events, not state, and so are sent every time.
EVENTS = ("answered", "download", "chunk", "more", "wanted", "asked", "loaded", "said", "animation")
CHUNK_BYTES = 1_500_000  # a file travels in chunks, which every host can carry and which keep nobody else waiting


def download(name: str, media_type: str, content: bytes) -> Scene:
    """Return the scene that makes the browser save a file. A large one becomes a Download, sent in chunks."""
    *earlier, last = starts = range(0, len(content) or 1, CHUNK_BYTES)

    def chunk(start: int) -> str:
        return base64.b64encode(content[start : start + starts.step]).decode()

    scene: Scene = {"download": {"name": name, "type": media_type, "after": len(earlier), "base64": chunk(last)}}
    chunks = ({"chunk": {"index": index, "base64": chunk(start)}} for index, start in enumerate(earlier))
    return {"chunks": Download(name, chain(chunks, [scene]), len(starts))} if earlier else scene


def flatten(scene: Scene) -> Scene:
    """Return the scene with a key for each column of a chart, so that unchanged ones need not be sent again."""
    flat: Scene = {}
    for key, value in scene.items():
        if key.count("/") == 1:
            flat |= {f"{key}/{column}": item for column, item in value.items()}
        else:
            flat[key] = value
    return flat


def encode(scene: Scene) -> dict[str, str]:
    """Return the flattened scene with each value as JSON."""
    return {
        key: _flag_to_json(value) if value is None or isinstance(value, int) else _to_json(value)
        for key, value in flatten(scene).items()
    }


def emptied(encoded: dict[str, str], apart_from: set[str]) -> Scene:
    """Return an empty value for each text, list and array, except for these keys and the charts' axis ranges."""
    blanks = {'"': "", "[": [], '{"dtype"': []}
    keys = (key for key in encoded.keys() - apart_from if "/frame/" not in key)
    return {key: blank for key in keys for start, blank in blanks.items() if encoded[key].startswith(start)}


def join(encoded: dict[str, str]) -> str:
    """Return one JSON object from values that are JSON already."""
    return "{" + ",".join(f'"{key}":{value}' for key, value in encoded.items()) + "}"


def _pack(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"a scene cannot hold {type(value).__name__}")
    dtype = "int8" if value.dtype == np.int8 else "float64"
    packed = base64.b64encode(np.asarray(value, dtype).tobytes()).decode()
    return {"dtype": dtype, "shape": value.shape, "base64": packed}


_to_json = json.JSONEncoder(default=_pack, separators=(",", ":"), allow_nan=False).encode
_flag_to_json = lru_cache(maxsize=128, typed=True)(_to_json)  # half of all values, and each call sets up an encoder
