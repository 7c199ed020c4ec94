"""The lab as a Panel component: a Parameter for each setting, which Python and the page both change, and the result."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import panel as pn
import param

import kmeans_core as km
from kmeans_lab.model.state.links import setting_called
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.parameters import Several
from kmeans_lab.model.state.preparing import OF_COLUMNS, OF_ROWS
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.visit.following import follow
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import shortened
from kmeans_lab.publish.notebook.frame import Frame
from kmeans_lab.publish.notebook.tables import check_rows, column_numbers, held_table
from kmeans_presets.refusal import Refusal

_WithSettings: Any = param.parameterized_class("WithSettings", dict(PARAMETERS), pn.viewable.Viewer)


class LabComponent(_WithSettings):  # type: ignore[misc]  # its Parameters are declared in settings.py
    """The lab, for a notebook or any Panel layout. Set, watch or bind its parameters; they follow the page."""

    result = param.ClassSelector(class_=km.Run, constant=True, doc="The Run on show, or None without points.")

    def __init__(self, points: object = None, *, lang: str = "en", **settings: object) -> None:
        if unknown := settings.keys() - PARAMETERS.keys():
            raise TypeError(f"unknown setting {min(unknown)!r}: choose from {', '.join(PARAMETERS)}")
        super().__init__()
        self._lab = Lab()
        languages = self._lab.course.languages
        if not languages.match(lang):
            raise Refusal(f"cannot use lang={shortened(lang)}: it must be one of {', '.join(languages.files)}")
        self._lab.language = languages.get(lang)
        self._shown: dict[str, Any] = {}  # the values that the lab itself last gave the parameters
        if points is not None:
            self._lab.hold(held_table(points))
        self._change({name: value for name, value in settings.items() if value is not None})
        self._lab.opening = self._lab.settings
        self._lab.begin_afresh()
        self._frame = Frame(self._lab, self._show)
        self._show()
        self.param.watch(self._assigned, list(PARAMETERS))
        if pn.state.curdoc and pn.state.curdoc.session_context:
            pn.state.on_session_destroyed(lambda _: self._frame.close())
        else:
            pn.extension(inline=True)  # for a notebook, and not from a CDN

    def __panel__(self) -> Frame:
        return self._frame

    def _assigned(self, *events: param.parameterized.Event) -> None:
        """Values from Python go the way of a change on the page. After a refusal the parameters are as before."""
        values = {event.name: event.new for event in events if event.new is not self._shown[event.name]}
        if values:
            try:
                self._change(values)
            finally:
                self._show()
                self._frame.redraw()

    def _change(self, values: Mapping[str, Any]) -> None:
        with self._lab.gesture():
            now = self._lab.snapshot()
            changes: dict[str, Any] = {}
            for name in sorted(values, key=lambda name: name != "table"):  # columns are those of the new table
                try:
                    value, table = values[name], now.at(changed(now.settings, **changes)).table
                    if name in ("known", *OF_COLUMNS) and not _is_blank(value):
                        value = column_numbers(table, name, value)
                    setting = setting_called(name, values.get("view", now.settings.view))
                    changes[setting] = PARAMETERS[setting].accept(value)
                    if name in OF_ROWS:
                        check_rows(table, changes[setting])
                except Refusal as refusal:
                    raise Refusal(f"cannot use {name}={shortened(str(values[name]))}: {refusal}") from None
            settings, problems = follow(self._lab, changes, now.settings)
            if problems:
                raise Refusal(f"cannot use {problems[0].error}.")
            if changes.get("centers") and not now.at(settings).settings.centers:
                raise Refusal("cannot use centers: they can be placed only on two columns, and not in Your data")
            self._lab.settings = settings

    def _show(self) -> None:
        """Give the parameters the lab's values. Where the lab chooses k or the start, they hold its choice."""
        analysis = self._lab.analysis()
        settings, run = analysis.snapshot.settings, analysis.run if analysis.space.n else None
        values = {name: getattr(settings, name) for name in PARAMETERS}
        values |= {name: list(values[name]) for name, each in PARAMETERS.items() if isinstance(each, Several)}
        self.param.k.bounds = PARAMETERS[k := setting_called("k", settings.view)].bounds
        values |= {"k": analysis.k if analysis.settings.auto else values[k], "start": analysis.start}
        self._shown = values
        new = {name: value for name, value in values.items() if not np.array_equal(value, getattr(self, name))}
        with param.parameterized.edit_constant(self):
            self.param.update(new if _is_same(run, self.result) else new | {"result": run})


def _is_blank(value: Any) -> bool:
    return value is None or not np.size(np.array(value, object))


def _is_same(run: km.Run | None, other: km.Run | None) -> bool:
    if run is None or other is None:
        return run is other
    return all(np.array_equal(getattr(run, name), getattr(other, name)) for name in ("start", "centers", "labels"))
