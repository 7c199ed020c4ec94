"""The source of the engine's two steps. It is read when the page is built, since the site ships only bytecode."""

import inspect
import re

from kmeans_core.iteration import assign, move


def steps_of_the_loop() -> dict[str, str]:
    """Return each function's source without its docstring."""
    docstring = re.compile(r' *""".*?"""\n', re.DOTALL)
    return {step.__name__: docstring.sub("", inspect.getsource(step)).rstrip() for step in (assign, move)}
