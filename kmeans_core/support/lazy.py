"""A property that is computed once.

Python 3.11's `functools.cached_property` holds one lock for all instances of a class, so one visitor's slow result
would make every other visitor wait.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_property(Generic[T]):
    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]  # asked of the class, as `help` does
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value
