"""Evidence about a table is found once, and is dropped with the table."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from kmeans_presets.tables import Table

P = ParamSpec("P")
T = TypeVar("T")


def per_table(find: Callable[Concatenate[Table, P], T]) -> Callable[Concatenate[Table, P], T]:
    """Cache a function of a table. Its result must not refer to the table."""
    found: WeakKeyDictionary[Table, dict[object, T]] = WeakKeyDictionary()

    @wraps(find)
    def remembered(table: Table, /, *arguments: P.args, **named: P.kwargs) -> T:
        own, key = found.setdefault(table, {}), (arguments, tuple(named.items()))
        if key not in own:
            own[key] = find(table, *arguments, **named)
        return own[key]

    return remembered
