"""What a screen is made of: parts, which fill the scene, and actions, which change the lab."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TypeAlias

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.state.vocabulary import LESSONS, PICTURE
from kmeans_lab.model.visit.hiding import hidden_pieces
from kmeans_lab.model.visit.lab import Lab

Condition: TypeAlias = Callable[[Analysis], bool]
Draw: TypeAlias = Callable[[Analysis], Scene]
Act: TypeAlias = Callable[[Lab, Analysis, Message], Scene | None]  # the analysis is of the lab before the action


class Turn(IntEnum):
    """Parts are computed in this order, so that the controls and the plot never wait for a slow chart."""

    CONTROLS = auto()
    TEXT = auto()
    PLOT = auto()
    PLOT_CONTROLS = auto()
    ANSWER = auto()
    CHARTS = auto()
    SLOW = auto()
    SLOWEST = auto()


@dataclass(frozen=True)
class Part:
    """A function that draws a share of the scene. Its name is also its data-part on the page."""

    draw: Draw
    turn: Turn
    when: Sequence[Condition]
    sent_at_once: Condition | None

    @property
    def name(self) -> str:
        return self.draw.__name__

    def is_on_show(self, analysis: Analysis) -> bool:
        return all(holds(analysis) for holds in self.when)


@dataclass(frozen=True)
class Action:
    name: str
    act: Act
    when: Sequence[Condition]

    def __call__(self, lab: Lab, analysis: Analysis, message: Message) -> Scene | None:
        return self.act(lab, analysis, message) if all(holds(analysis) for holds in self.when) else None


def part(turn: Turn, *when: Condition, sent_at_once: Condition | None = None) -> Callable[[Draw], Part]:
    """Declare a function's share of the scene, which is on show when all the conditions hold."""
    return lambda draw: Part(draw, turn, when, sent_at_once)


def action(name: str, *when: Condition) -> Callable[[Act], Action]:
    """Declare what a message does. It may return extra scene, and refuses with a Refusal.

    The message is ignored unless the conditions hold, since a click can arrive after the view has changed.
    """
    return lambda act: Action(name, act, when)


def has_plot(analysis: Analysis) -> bool:
    view = analysis.settings.view
    if analysis.snapshot.is_applying:
        return False
    return view not in (LESSONS, PICTURE) and (view != "data" or analysis.snapshot.table is not None)


def shows_picture(analysis: Analysis) -> bool:
    return analysis.settings.view == PICTURE


def showing(**wanted: str | Collection[str]) -> Condition:
    """Return the condition that the plot has points, and each named setting has one of the given values."""
    allowed = {name: [value] if isinstance(value, str) else value for name, value in wanted.items()}
    return lambda analysis: (
        all(getattr(analysis.settings, name) in values for name, values in allowed.items())
        and has_plot(analysis)
        and analysis.space.n > 0
    )


def unhidden(piece: str) -> Condition:
    return lambda analysis: piece not in hidden_pieces(analysis.snapshot)


@dataclass(frozen=True)
class Screens:
    parts: Sequence[Part]  # in the order in which they are drawn
    actions: Mapping[str, Act]

    def parts_for(self, analysis: Analysis) -> list[Part]:
        return [each for each in self.parts if each.is_on_show(analysis)]
