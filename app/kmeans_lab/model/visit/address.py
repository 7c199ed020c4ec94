"""The page's address, and what it cannot hold."""

from dataclasses import replace

from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.lessons.setups import opening
from kmeans_lab.model.state.drawing import MOST_IN_LINK
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import DRAWN, OWN, PICTURE, TABLE


def address(now: Snapshot) -> str:
    """An untouched lesson step has a short one, which stays right when its lesson is revised."""
    settings = now.settings
    if settings.lesson and write_query(settings) == write_query(now.at(after_reset(now)).settings):
        return write_query(settings, only=("lesson", "page", "variant", "embed", "hide"))
    return write_query(settings)


def after_reset(now: Snapshot) -> Settings:
    """A lesson's set-up, or else the opening link. The whole lab stays in its view, and a table keeps its columns."""
    settings, first = now.settings, now.opening
    if settings.lesson:
        return opening(now.lesson_step[0], settings.page, settings, now.records)
    if first.lesson:
        return settings.frame()
    if first.set != TABLE:
        first = replace(replace(first, **settings.of_role("frame")), view=first.view)
    return first if settings.embed or settings.view == first.view else changed(first, view=settings.view)


def not_in_link(settings: Settings) -> str:
    """What someone who opens the link will not get, if anything."""
    if settings.view == PICTURE:
        return "Your picture is not in the link, only the settings." if settings.picture == OWN else ""
    if settings.set == TABLE and settings.table == OWN:
        return "Your table is not in the link, only the settings. Others must load the same file under Your data."
    if settings.set == DRAWN and not settings.points.fits_in_link:
        return f"Your drawing is not in the link, which holds {MOST_IN_LINK} points. Save it as CSV to pass it on."
    return ""


def has_unsaved_work(now: Snapshot) -> bool:
    """What neither the link nor the visitor's file could bring back, once the tab is closed."""
    is_named = OWN in now.names and bool(now.names[OWN].edits)
    return is_named or (now.settings.set == DRAWN and not now.settings.points.fits_in_link)
