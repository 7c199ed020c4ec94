"""Settings to and from the query string of a link."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from kmeans_core.support.language import tr
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS, Settings
from kmeans_lab.model.state.vocabulary import PICTURE
from kmeans_lab.model.wording import shortened
from kmeans_presets.refusal import Refusal

# Written even at their defaults, so that a link is easy to read and to edit.
_ALWAYS = ("set", "n", "k", "start", "seeding")


@dataclass(frozen=True)
class LinkProblem:
    """A setting in a link that cannot be used."""

    name: str
    value: str
    reason: str

    @property
    def notice(self) -> str:
        """The sentence for a visitor, whose link opens without that setting."""
        setting = f"{self.name}={shortened(self.value)}"
        # Translators: the reason is a whole clause about the setting, such as "it must be 0 or 1".
        return tr("Ignored {setting} in the link: {reason}.", setting=setting, reason=self.reason)

    @property
    def error(self) -> str:
        """The message for an author or a program, whose link is refused."""
        return f"{self.name}={shortened(self.value)}: {self.reason}"


def texts_in(query: str) -> dict[str, str]:
    """The text of each value in a query, by name."""
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def query_in(address: str) -> str:
    """The query of an address, or the text itself if it is only a query."""
    return address.rpartition("?")[2]


def setting_called(name: str, view: str | None) -> str:
    """The setting that a name in a link stands for. In Pictures, k is the number of colors."""
    return "colors" if (name, view) == ("k", PICTURE) else name


def read_changes(query: str, view: str | None = DEFAULTS.view) -> tuple[dict[str, Any], list[LinkProblem]]:
    """The values that a query gives, and a problem for each bad one. An empty value means the default.

    Unknown names are ignored, because course sites add their own. Names mean what they do in `view`, unless the query
    goes to another; with no view, they are the settings' own.
    """
    texts, changes, problems = texts_in(query), {}, []
    view = view and texts.get("view", view).lower()
    for name, text in texts.items():
        if (setting := setting_called(name, view)) in PARAMETERS:
            try:
                changes[setting] = PARAMETERS[setting].read(text) if text else getattr(DEFAULTS, setting)
            except Refusal as refusal:
                problems.append(LinkProblem(name, text, str(refusal)))
    return changes, problems


def read_query(query: str, base: Settings = DEFAULTS) -> tuple[Settings, list[LinkProblem]]:
    changes, problems = read_changes(query, base.view)
    return changed(base, **changes), problems


def write_whole(settings: Settings, only: Collection[str] = PARAMETERS) -> str:
    """A query for the browser to keep. Unlike a link, it leaves out nothing but the drawing."""
    names = (name for name in only if name != "points" and getattr(settings, name) != getattr(DEFAULTS, name))
    return urlencode({name: PARAMETERS[name].write(getattr(settings, name)) for name in names}, safe=",")


def read_whole(query: str) -> Settings:
    """The settings that `write_whole` wrote."""
    return Settings(**read_changes(query, view=None)[0])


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


def write_changes(changes: Mapping[str, Any]) -> str:
    """Return the query that makes these changes. None stands for a setting's default."""
    texts = {name: "" if value is None else PARAMETERS[name].write(value) for name, value in changes.items()}
    return urlencode(texts, safe=",")
