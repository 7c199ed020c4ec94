"""One visitor's state."""

from collections import deque
from typing import Any

import param

from kmeans_lab.model.cache import Cache
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.settings import DEFAULTS, Settings
from kmeans_lab.model.space import Space, space_for

UNDO_DEPTH = 100
_HANDMADE = ("points", "centers", "outlier")
_UNDONE = ("set", "n", "sample", "scale", "k", "start", "seeding", *_HANDMADE)


class Lab(param.Parameterized):
    """Every control, link and scenario replaces `settings` whole, so no change is ever half applied."""

    settings = param.ClassSelector(class_=Settings, default=DEFAULTS, instantiate=False, allow_None=False)
    notices = param.List(item_type=str, doc="Messages for the visitor; the next action clears them.")
    turn = param.Integer(0, doc="The center that the next click places.")
    held = param.Integer(None, allow_None=True, doc="The row of the point that is being dragged.")
    undo_saved = param.Boolean(False, doc="Whether this gesture is in the history yet: a drag is undone as a whole.")

    def __init__(self, course: Course = BUILT_IN) -> None:
        super().__init__()
        self.course = course
        self.cache = Cache(megabytes=16)
        self.history: deque[Settings] = deque(maxlen=UNDO_DEPTH)
        self.param.watch(self._record, "settings")

    @property
    def space(self) -> Space:
        return space_for(self.settings, self.cache)

    def change(self, **changes: Any) -> None:
        self.settings = self.settings.changed(**changes)

    def undo(self) -> None:
        if self.history:
            earlier = self.history.pop()
            self.param.update(undo_saved=True, turn=max(0, self.turn - 1))
            self.change(**{name: getattr(earlier, name) for name in _UNDONE})

    def _record(self, event: param.parameterized.Event) -> None:
        """Whatever alters or discards the visitor's handiwork can be undone."""
        if not self.undo_saved and any(getattr(event.old, name) != getattr(event.new, name) for name in _HANDMADE):
            self.history.append(event.old)
            self.undo_saved = True
