"""The page's address, what it cannot hold, and the link that Reset returns to."""

from dataclasses import replace

from kmeans_core.support.language import ENGLISH, current_language, tr
from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.lessons.setups import opening, set_up
from kmeans_lab.model.state.drawing import MOST_IN_LINK
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import DISPLAY, Settings
from kmeans_lab.model.state.vocabulary import DRAWN, OWN, PICTURE, TABLE
from kmeans_lab.model.visit.work import lesson_page


def address(now: Snapshot) -> str:
    """The query for the address bar. An untouched lesson step has a short one, which outlasts a revised lesson."""
    if now.settings.lesson and _shows(now, step_start(now)):
        return write_query(now.settings, only=("lesson", "page", "variant", *DISPLAY)) + in_language()
    return write_query(now.settings) + in_language()


def in_language() -> str:
    """The end of a query that pins the reader's language. A link that names none is English."""
    tag = current_language().tag
    return "" if tag == ENGLISH.tag else f"&lang={tag}"


def unshared(now: Snapshot) -> list[str]:
    """The settings that Share leaves out: a tool that would edit the points at the recipient's first click."""
    tool = now.settings.tool
    is_harmless = tool in ("none", "centers") or (now.settings.lesson and tool == step_start(now).tool)
    return [] if is_harmless else ["tool"]


def step_start(now: Snapshot) -> Settings:
    """The settings with which the lesson's step on show begins."""
    return opening(now.lesson_step[0], now.settings.page, now.settings, now.records)


def after_reset(now: Snapshot) -> Settings:
    """The settings that Reset leads to. In a frame, they are those of the opening link.

    The whole lab stays in its view or lesson step, and a table that the link did not name keeps its columns.
    """
    settings, first = now.settings, now.opening
    if settings.embed or (settings.lesson and lesson_page(settings) == lesson_page(first)):
        then = now.at(first)
        is_plain_step = first.lesson and _shows(then, set_up(then.lesson_step[0], first.page, first))
        return step_start(then) if is_plain_step else first
    if settings.lesson:
        return step_start(now)
    if first.lesson:
        first = replace(settings.frame(), picture=first.picture)
    elif first.set != TABLE:
        first = replace(replace(first, **settings.of_role("frame")), view=first.view, picture=first.picture)
    return first if settings.view == first.view else changed(first, view=settings.view)


def _shows(now: Snapshot, settings: Settings) -> bool:
    """Whether these settings have the same link as the ones on show."""
    return write_query(now.settings) == write_query(now.at(settings).settings)


def not_in_link(settings: Settings) -> str:
    """A sentence on what the link leaves out, or "" if it holds everything."""
    if settings.view == PICTURE:
        return tr("Your picture is not in the link, only the settings.") if settings.picture == OWN else ""
    if settings.set == TABLE and settings.table == OWN:
        return tr("Your table is not in the link, only the settings. Others must load the same file under Your data.")
    if settings.set == DRAWN and not settings.points.fits_in_link:
        return tr(
            "Your drawing is not in the link, which holds {most} points. Save it as CSV to share it.", most=MOST_IN_LINK
        )
    return ""


def has_unsaved_work(now: Snapshot) -> bool:
    """Whether closing the tab would lose a drawing, because it is too large for the link."""
    return now.settings.set == DRAWN and not now.settings.points.fits_in_link
