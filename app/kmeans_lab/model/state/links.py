"""Settings to and from the query string of a link."""

from collections.abc import Collection
from typing import Any
from urllib.parse import parse_qsl, urlencode

from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS, Settings
from kmeans_lab.model.state.vocabulary import PICTURE
from kmeans_lab.model.wording import shortened
from kmeans_presets.refusal import Refusal

# Written even at their defaults, so that a link is easy to read and to edit.
_ALWAYS = ("set", "n", "k", "start", "seeding")


def texts_in(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def query_in(address: str) -> str:
    """An author may paste a whole address where a query will do."""
    return address.rpartition("?")[2]


def ignored(name: str, value: object, why: object) -> str:
    """The notice for a part of a link that was left out."""
    return f"Ignored {name}={shortened(str(value))} in the link: {why}."


def as_problem(notice: str) -> str:
    """That notice as "name=value: why", where a bad value is refused and not left out."""
    return notice.removeprefix("Ignored ").replace(" in the link", "").rstrip(".")


def setting_called(name: str, view: str | None) -> str:
    return "colors" if (name, view) == ("k", PICTURE) else name


def read_changes(query: str, view: str | None = DEFAULTS.view) -> tuple[dict[str, Any], list[str]]:
    """The values that a query gives. A bad one is left out alone, with a notice; an empty one means the default.

    Unknown names are ignored, because course sites add their own. Names mean what they do in `view`, unless the query
    goes to another; with no view, they are the settings' own.
    """
    texts, changes, notices = texts_in(query), {}, []
    view = view and texts.get("view", view).lower()
    for name, text in texts.items():
        if (setting := setting_called(name, view)) in PARAMETERS:
            try:
                changes[setting] = PARAMETERS[setting].read(text) if text else getattr(DEFAULTS, setting)
            except Refusal as refusal:
                notices.append(ignored(name, text, refusal))
    return changes, notices


def read_query(query: str, base: Settings = DEFAULTS) -> tuple[Settings, list[str]]:
    changes, notices = read_changes(query, base.view)
    return changed(base, **changes), notices


def write_query(settings: Settings, only: Collection[str] = PARAMETERS) -> str:
    settings = settings.in_effect()
    unsaid = ("set", "n", "kmax") if settings.view == PICTURE else ()
    texts = {
        name: declared.parameter.write(value)
        for name, declared in settings.declarations().items()
        if (value := getattr(settings, name)) != getattr(DEFAULTS, name) or name in _ALWAYS
        if name in only and name not in unsaid and declared.in_link(settings)
    }
    return urlencode(texts, safe=",")
