"""Many named scenes in few bytes, for the page to show without asking. shell/js/scene_packs.js reads them back.

Each scene has a key "next" with a pattern for some settings, such as {"k": "blobs,*"}. The scene that a change of that
setting leads to is named by the pattern, with the new value in place of the star. A name never means another scene.

A pack lists each key's distinct values side by side, where deflate finds what they share, and has one code for each
scene: SAME as in the scene before, the NEXT of its values, that of the BASE, or FIRST plus the place of an earlier one.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from kmeans_lab.model.protocol.scene import join

SAME, NEXT, BASE, FIRST = range(4)


@dataclass
class _Track:
    """One key's distinct values, each with its index, and its code in every scene."""

    places: dict[str, int] = field(default_factory=dict)
    codes: list[int] = field(default_factory=list)


class ScenePack:
    def __init__(self, base: Mapping[str, str] | None = None) -> None:
        """`base` is what the page already has. Here and in `add`, the values are JSON."""
        self.names: list[str] = []
        self.size = 0  # of the values, in characters
        self.base = base or {}
        self._latest = dict(self.base)
        self._tracks: dict[str, _Track] = {}

    def add(self, name: str, scene: Mapping[str, str]) -> None:
        """Add a scene. A key that it leaves out keeps its value from the scene before."""
        for key, text in scene.items():
            if text != self._latest.get(key):
                self._latest[key] = text
                track = self._tracks.get(key) or self._tracks.setdefault(key, _Track())
                track.codes += [SAME] * (len(self.names) - len(track.codes)) + [self._code(key, text, track)]
        self.names.append(name)

    def to_json(self) -> str:
        values = join({key: f"[{','.join(track.places)}]" for key, track in self._tracks.items()})
        codes = {key: track.codes for key, track in self._tracks.items()}
        return join({"names": _compact(self.names), "values": values, "codes": _compact(codes)})

    def _code(self, key: str, text: str, track: _Track) -> int:
        if text == self.base.get(key):
            return BASE
        if text in track.places:
            return FIRST + track.places[text]
        track.places[text] = len(track.places)
        self.size += len(text)
        return NEXT


_compact = json.JSONEncoder(separators=(",", ":")).encode
