"""One folder for each screen. Its modules declare parts and actions; its view/ holds figures, HTML, CSS and scripts."""

import pkgutil
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from kmeans_lab.model.protocol.screen import Action, Part, Screens
from kmeans_lab.model.protocol.session import Session
from kmeans_lab.model.visit.lab import Lab

T = TypeVar("T")

NAMES = ("common", "work", "plot", "methods", "explore", "choose", "data", "picture", "lessons", "lecture")


def new_session(send: Callable[[str], None], lab: Lab | None = None, **options: Any) -> Session:
    return Session(send, lab or Lab(), all_screens(), **options)


@cache
def all_screens() -> Screens:
    parts = sorted(declared(Part), key=lambda part: part.turn)
    return Screens(parts, {action.name: action for action in declared(Action)})


def declared(kind: type[T], within: str = "") -> list[T]:
    """Everything of a kind in the modules of each screen, or of a folder within each."""
    found = {id(each): each for name in NAMES for each in _members(f"{__name__}.{name}{within}")}
    return [each for each in found.values() if isinstance(each, kind)]


def _members(package: str) -> Iterator[object]:
    for module in pkgutil.iter_modules(import_module(package).__path__):
        if not module.ispkg:
            yield from vars(import_module(f"{package}.{module.name}")).values()
