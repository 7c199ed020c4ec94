"""A cache for results that hold words."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from kmeans_core.support.language import current_language

F = TypeVar("F", bound=Callable[..., Any])


def per_language(function: F) -> F:
    """As `functools.lru_cache`, but one language's result is never given to the reader of another."""
    cached = lru_cache(maxsize=256)(lambda _language, *arguments: function(*arguments))
    return cast(F, wraps(function)(lambda *arguments: cached(current_language(), *arguments)))
