"""What the page can ask for. An action changes the lab, may return extra scene, and refuses with a ValueError."""

from collections.abc import Callable
from dataclasses import replace

from kmeans_lab.model import loading, segmenting, steering, takeaway
from kmeans_lab.model.analysis import Analysis
from kmeans_lab.model.lessons import actions as lessons
from kmeans_lab.model.scene import Message, Scene
from kmeans_lab.model.settings import DEFAULTS


def open_link(analysis: Analysis, message: Message) -> None:
    analysis.lab.settings, analysis.lab.notices = lessons.follow(analysis.lab, message["value"], DEFAULTS)
    analysis.lab.history.clear()


def change(analysis: Analysis, message: Message) -> None:
    """Apply a query, such as "k=4", to the current settings."""
    analysis.lab.settings, analysis.lab.notices = lessons.follow(analysis.lab, message["value"], analysis.settings)


def show(analysis: Analysis, message: Message) -> None:
    """Start afresh from a query, as a scenario or a reset does."""
    lab, query = analysis.lab, message["value"]
    fresh = lessons.reopened(lab) if lab.settings.lesson and not query else lab.settings.frame()
    lab.settings, lab.notices = lessons.follow(lab, query, fresh)
    lab.turn = 0


def fix(analysis: Analysis, message: Message) -> None:
    """Go to the moment before the first swap, ready to play."""
    lab = analysis.lab
    lab.change(fix=False)
    lab.settings = replace(lab.settings, fix=True, unlabeled=False, step=len(analysis.moments) - 1)


ACTIONS: dict[str, Callable[[Analysis, Message], Scene | None]] = {
    "open": open_link,
    "change": change,
    "show": show,
    "fix": fix,
    "dismiss": lambda analysis, message: None,
    "drag": steering.drag_handle,
    "stroke": steering.stroke,
    "clear": steering.clear_points,
    "undo": lambda analysis, message: analysis.lab.undo(),
    "csv": takeaway.labeled_points,
    "snippets": takeaway.snippets,
    "upload": loading.announce,
    "piece": loading.receive,
    "clarify": loading.answer,
    "reread": loading.reread,
    "cancel": loading.cancel,
    "remove": loading.remove,
    "column": segmenting.choose_column,
    "rename": segmenting.rename,
    "export": segmenting.export,
    "answer": lessons.answer,
    "solve": lessons.solve,
    "start over": lessons.start_over,
    "progress": lessons.restore,
}
