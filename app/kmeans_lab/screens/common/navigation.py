"""The actions that move about the lab."""

from kmeans_core.support.language import translatable
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.protocol.scene import Message
from kmeans_lab.model.protocol.screen import action
from kmeans_lab.model.state.links import read_changes
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.visit.address import after_reset, step_start
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab


@action("change")
def change(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Apply a query, such as "k=4", to the current settings."""
    _go(lab, message["value"], lab.settings)


@action("show")
def show(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Start afresh from a scenario's query. Without one, this is Reset."""
    if query := message["value"]:
        _go(lab, query, lab.settings.frame())
    else:
        lab.settings = after_reset(analysis.snapshot)
        if lab.settings.lesson:
            lab.borrow(lab.snapshot().lesson_step[0])
    lab.turn, lab.undo_label = 0, translatable("the scenario") if query else translatable("Reset")


@action("reset step", lambda analysis: bool(analysis.settings.lesson))
def reset_step(lab: Lab, analysis: Analysis, message: Message) -> None:
    lab.settings = step_start(analysis.snapshot)
    lab.turn, lab.undo_label = 0, translatable("Reset")


@action("dismiss")
def dismiss(lab: Lab, analysis: Analysis, message: Message) -> None:
    """Any action clears the notices, so this one need do no more."""


def _go(lab: Lab, query: str, base: Settings) -> None:
    changes, ignored = read_changes(query, base.view)
    lab.settings, problems = follow(lab, changes, base)
    lab.notices = [problem.notice for problem in ignored + problems]
