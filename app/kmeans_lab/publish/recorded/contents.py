"""What is recorded, and so which links can be opened and which controls work without Python."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

from kmeans_lab.model.protocol.scene import Scene, encode
from kmeans_lab.model.state.links import read_query
from kmeans_lab.model.state.settings import DEFAULTS, DISPLAY, PARAMETERS, Settings
from kmeans_lab.model.state.vocabulary import PIECES, THEMES
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.publish.document import script
from kmeans_lab.publish.recorded.naming import AXES, pack_name, scene_name
from kmeans_lab.publish.recorded.recording import scene_of
from kmeans_lab.screens import all_screens
from kmeans_lab.screens.common.scenarios import scenarios

FRAMINGS = [
    *(f"embed={flag}" for flag in ("0", "1", "false", "true")),
    *(f"hide={piece}" for piece in PIECES),
    *(f"theme={name}" for name in THEMES),
]
LIMITS = {"step": "step.last"}  # the key whose value a setting is held to, without a notice


@dataclass(frozen=True)
class Contents:
    sets: dict[str, Settings]  # how each point set opens; the first one opens the page
    seedings: list[str]

    @property
    def opening(self) -> Settings:
        return next(iter(self.sets.values()))

    def packs(self) -> dict[str, Settings]:
        each = (
            replace(settings, seeding=seeding, k=k)
            for settings in self.sets.values()
            for seeding in self.seedings
            for k in range(1, settings.kmax + 1)
        )
        return {pack_name(settings): settings for settings in each}

    def player(self, host: str, packs: Mapping[str, Mapping[str, str]], **constants: object) -> str:
        """Return the script element of a host that uses player.js. Each pack has a "base64" or an "address"."""
        recorded = {
            "packs": packs,
            "first": scene_name(self.opening),
            "settings": list(dict.fromkeys([*AXES, *PARAMETERS])),
            "framings": DISPLAY,
            "limits": LIMITS,
            "effects": self._fixed() | {pair: _effect(pair) for pair in FRAMINGS},
        }
        return script(host, RECORDED=recorded, **constants)

    def working_controls(self) -> list[str]:
        """Return the CSS selectors of the controls that work from the recordings."""
        working = [f'[data-setting="{name}"]' for name in ("k", "start", "step")]
        for name, values in (("set", list(self.sets)), ("seeding", self.seedings)):
            working += [f'[data-setting="{name}"][value="{value}"]' for value in values if len(values) > 1]
        return working

    def scenarios(self) -> list[str]:
        """Return the queries of the scenarios that are recorded. There are none unless the page opens as by default."""
        if self.opening != Settings(kmax=self.opening.kmax):
            return []
        return [
            query
            for query in scenarios().values()
            if pack_name(read_query(query)[0]) in self.packs()
            and all(name in AXES or f"{name}={text}" in self._fixed() for name, text in parse_qsl(query))
        ]

    def _fixed(self) -> dict[str, Scene]:
        """Return the `name=value` pairs that every recording already has, each with an empty effect."""
        return {
            f"{name}={parameter.write(value)}".lower(): {}
            for settings in self.sets.values()
            for name, parameter in PARAMETERS.items()
            if name not in AXES and (value := getattr(settings, name)) is not None
        }


def _effect(pair: str) -> Scene:
    """Return the scene keys that one `name=value` pair changes, apart from the link itself."""

    def scene(settings: Settings) -> dict[str, str]:
        lab = Lab()
        lab.settings = settings
        return encode(scene_of(analysis := lab.analysis(), all_screens().parts_for(analysis)))

    before, after = scene(DEFAULTS), scene(read_query(pair)[0])
    return {key: json.loads(text) for key, text in after.items() if text != before.get(key) and key != "link"}
