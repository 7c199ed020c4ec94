"""The languages that a page offers."""

from collections.abc import Callable
from typing import NamedTuple

from kmeans_lab.languages.catalogs import name_of
from kmeans_lab.model.languages.offered import Languages


class MenuItem(NamedTuple):
    tag: str
    name: str
    page: str  # its address, if each language has a file of its own


Menu = tuple[MenuItem, ...]


def language_menu(languages: Languages, page_of: Callable[[str], str] = lambda tag: "") -> Menu:
    return tuple(MenuItem(tag, name_of(tag), page_of(tag)) for tag in languages.files)
