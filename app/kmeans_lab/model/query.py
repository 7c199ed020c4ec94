"""Settings to and from the query string of a link."""

from collections.abc import Collection
from typing import Any
from urllib.parse import parse_qsl, urlencode

from kmeans_lab.model.drawing import MOST_IN_LINK
from kmeans_lab.model.settings import DEFAULTS, DRAWN, OPTIONS, OWN, TABLE, Settings
from kmeans_lab.model.wording import shortened

# Written even at their defaults, so that a link is easy to read and to edit.
_ALWAYS = ("set", "n", "k", "start", "seeding")


def read_query(query: str, base: Settings = DEFAULTS) -> tuple[Settings, list[str]]:
    """Apply a query to `base`. A bad value is left out alone, with a notice; an empty one means the default.

    Unknown names are ignored, because course sites add their own.
    """
    changes: dict[str, Any] = {}
    notices = []
    for name, text in dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True)).items():
        if name in OPTIONS:
            try:
                changes[name] = OPTIONS[name].read(text) if text else getattr(DEFAULTS, name)
            except ValueError as error:
                notices.append(f"Ignored {name}={shortened(text)} in the link: {error}.")
    return base.changed(**changes), notices


def write_query(settings: Settings, only: Collection[str] = OPTIONS) -> str:
    values = {
        name: option.write(value)
        for name, option in OPTIONS.items()
        if (value := getattr(settings, name)) != getattr(DEFAULTS, name) or name in _ALWAYS
    }
    unwanted = {
        "points": settings.set != DRAWN,
        **dict.fromkeys(("table", "columns", "known", "axes"), settings.set != TABLE),
        "n": settings.set == TABLE,
        "k": settings.auto,
        "start": settings.best,
        "centers": settings.set == TABLE and settings.table == OWN,  # those not yet moved sit on rows of the table
    }
    values = {name: value for name, value in values.items() if name in only and not unwanted.get(name)}
    return urlencode(values, safe=",")


def not_in_link(settings: Settings) -> str:
    """What someone who opens the link will not get, if anything."""
    if settings.set == TABLE and settings.table == OWN:
        return "Your table is not in the link, only the settings. Others must load the same file under Your data."
    if settings.set == DRAWN and not settings.points.fits_in_link:
        return f"Your drawing is not in the link, which holds {MOST_IN_LINK} points. Save it as CSV to pass it on."
    return ""
