"""The scenes that a slider would lead to, sent before it moves, so that a drag need not wait for the network.

Each is made by sending the real message to a copy of the lab. One slider's scenes form a series, which stays valid
while only that slider moves. Any other message renames every series, so the page can no longer find the old scenes.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.jobs import Outdated, Report
from kmeans_lab.model.protocol.scene import Message, Scene, encode
from kmeans_lab.model.protocol.scene_pack import ScenePack
from kmeans_lab.model.protocol.screen import Screens, showing, unhidden
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.visit.lab import Lab

MOST_BYTES = 200_000  # of one pack, before compression; it stops at the scene that passes this
MOST_POINTS = 1000  # a larger set's scenes would hold up the answers on a slow line
SLIDERS = ("start", "k", "step")


@dataclass
class _Series:
    name: str = field(default_factory=lambda: secrets.token_hex(6))
    offered: set[str] = field(default_factory=set)  # the messages that the slider can send, once that is known
    sent: set[str] = field(default_factory=set)

    @property
    def pattern(self) -> str:
        return f"{self.name}/*"


class Lookahead:
    def __init__(self) -> None:
        self._series = {slider: _Series() for slider in SLIDERS}
        self._moving: list[str] = []

    def note(self, message: Message) -> Scene:
        """Return the name pattern of each slider's scenes, with a new name where this message outdates them."""
        change = message.get("value") if message.get("action") == "change" else None
        self._moving = [slider for slider in SLIDERS if str(change).startswith(f"{slider}=")]
        self._series = {
            slider: series if str(change) in series.offered else _Series() for slider, series in self._series.items()
        }
        return {"next": {slider: series.pattern for slider, series in self._series.items()}}

    def pack(self, lab: Lab, screens: Screens, shown: Mapping[str, str], progress: Report, reach: float) -> ScenePack:
        """Return the scenes that the page lacks, nearest first.

        They are all those of the slider in use, and those of the other sliders that are at most `reach` moves away.
        """
        pack = ScenePack(shown)
        with suppress(Outdated):  # the scenes made so far are still worth sending
            moves = sorted(_moves(lab.analysis(progress)))
            for _, slider, value in moves:
                self._series[slider].offered.add(f"{slider}={value}")
            for distance, slider, value in moves:
                series, is_wanted = self._series[slider], distance <= reach or slider in self._moving
                if is_wanted and (name := f"{series.name}/{value}") not in series.sent and pack.size < MOST_BYTES:
                    progress(0)
                    scene = _after(f"{slider}={value}", lab.fork(), screens, progress)
                    pack.add(name, {**shown, **scene, **encode({"next": {slider: series.pattern}})})
        for series in self._series.values():
            series.sent.update(name for name in pack.names if name.startswith(series.name))
        return pack


def _moves(analysis: Analysis) -> Iterator[tuple[int, str, int]]:
    """Yield (distance, slider, value) for every value of the visible sliders. The distance counts moves.

    A slider's present value has a distance of 2, because the visitor must move away from it and then back.
    """
    if not showing()(analysis) or analysis.space.n > MOST_POINTS:
        return
    if unhidden("k")(analysis):
        yield from ((abs(k - analysis.k) or 2, "k", k) for k in range(1, analysis.k_max + 1))
    if unhidden("start")(analysis) and showing(view=("explore", "choose"))(analysis):
        yield from ((abs(start - analysis.start) or 2, "start", start) for start in range(1, STARTS + 1))
    if unhidden("steps")(analysis) and showing(view="explore")(analysis):
        count, now = len(analysis.moments), analysis.step  # Play goes from the last step to the first
        yield from ((min((step - now) % count, abs(step - now)) or 2, "step", step) for step in range(count))


def _after(change: str, lab: Lab, screens: Screens, progress: Report) -> Mapping[str, str]:
    """Make the change in this lab, and return its whole scene as JSON values."""
    with lab.gesture():
        screens.actions["change"](lab, lab.analysis(progress), {"action": "change", "value": change})
    analysis = lab.analysis(progress)
    return encode({key: value for part in screens.parts_for(analysis) for key, value in part.draw(analysis).items()})
