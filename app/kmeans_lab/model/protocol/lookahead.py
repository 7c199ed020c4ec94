"""The scenes that a slider would lead to, sent before it moves, so that a drag need not wait for the network.

Each is what the real message does to a copy of the lab. One slider's scenes make a row, which holds for as long as only
that slider moves. Any other message gives every row a new name, and the page can no longer find the old scenes.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.jobs import Outdated, Report
from kmeans_lab.model.protocol.reel import Reel
from kmeans_lab.model.protocol.scene import Message, Scene, encode
from kmeans_lab.model.protocol.screen import Screens, showing, unhidden
from kmeans_lab.model.state.settings import STARTS
from kmeans_lab.model.visit.lab import Lab

MOST_BYTES = 200_000  # of one reel, before compression; it stops at the scene that passes this
MOST_POINTS = 1000  # a larger set's scenes would hold up the answers on a slow line
SLIDERS = ("start", "k", "step")


@dataclass
class _Row:
    name: str = field(default_factory=lambda: secrets.token_hex(6))
    offered: set[str] = field(default_factory=set)  # the messages that the slider can send, once that is known
    sent: set[str] = field(default_factory=set)

    @property
    def pattern(self) -> str:
        return f"{self.name}/*"


class Lookahead:
    def __init__(self) -> None:
        self._rows = {slider: _Row() for slider in SLIDERS}
        self._moving: list[str] = []

    def hear(self, message: Message) -> Scene:
        """The rows that hold after this message."""
        change = message.get("value") if message.get("action") == "change" else None
        self._moving = [slider for slider in SLIDERS if str(change).startswith(f"{slider}=")]
        self._rows = {slider: row if str(change) in row.offered else _Row() for slider, row in self._rows.items()}
        return {"next": {slider: row.pattern for slider, row in self._rows.items()}}

    def reel(self, lab: Lab, screens: Screens, shown: Mapping[str, str], progress: Report, reach: float) -> Reel:
        """The scenes that the page lacks, nearest first. All for the slider in use; for others, `reach` moves away."""
        reel = Reel(shown)
        with suppress(Outdated):  # what there is by then may be just what the next message needs
            moves = sorted(_moves(lab.analysis(progress)))
            for _, slider, value in moves:
                self._rows[slider].offered.add(f"{slider}={value}")
            for distance, slider, value in moves:
                row, is_wanted = self._rows[slider], distance <= reach or slider in self._moving
                if is_wanted and (name := f"{row.name}/{value}") not in row.sent and reel.size < MOST_BYTES:
                    progress(0)
                    scene = _after(f"{slider}={value}", lab.fork(), screens, progress)
                    reel.add(name, {**shown, **scene, **encode({"next": {slider: row.pattern}})})
        for row in self._rows.values():
            row.sent.update(name for name in reel.names if name.startswith(row.name))
        return reel


def _moves(analysis: Analysis) -> Iterator[tuple[int, str, int]]:
    """Each value of each slider on show, after the moves that lead to it. The present one takes two: there and back."""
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
    with lab.gesture():
        screens.actions["change"](lab, lab.analysis(progress), {"action": "change", "value": change})
    analysis = lab.analysis(progress)
    return encode({key: value for part in screens.parts_for(analysis) for key, value in part.draw(analysis).items()})
