"""Runs in Pyodide under Node.js while the site is built, for precompile.js."""

import sys
from typing import Any

from kmeans_lab.publish.site.lazy_files import on_open

# What should work with no further download: Explore, a sample table, and lessons with formulas and answers.
FIRST_MESSAGES = [
    ("open", ""),
    ("change", "k=4&step=1"),
    ("open", "set=table&table=penguins"),
    ("open", "lesson=summary"),
    ("open", "lesson=play-first&page=3"),
    ("answer", "time"),
]


def report() -> str:
    """Return JSON with the paths that a first visit opens, and the base 64 bytecode of all that the lab imports."""
    opened: set[str] = set()
    on_open(opened.add)
    import json

    from kmeans_lab.publish.site.worker import Host

    host = Host(lambda changes: None, lambda: None)
    for action, value in FIRST_MESSAGES:
        host.post(json.dumps([{"action": action, "value": value}]))
        host.work()
    return json.dumps({"opened": [*opened, *_sources()], "bytecode": _bytecode()})


def _sources() -> dict[str, Any]:
    """Return the spec of each imported module that has a source file, by that file's path."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin: spec for spec in specs if spec and str(spec.origin).endswith(".py")}


def _bytecode() -> dict[str, str]:
    import base64
    import importlib.util
    import marshal
    import pkgutil
    from contextlib import suppress

    for package in ("kmeans_presets", "kmeans_lab.model", "kmeans_lab.screens"):
        for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            with suppress(ModuleNotFoundError):  # a few serve only the build, and need Babel or Jinja
                importlib.import_module(found.name)
    header = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # unchecked against the source (PEP 552)
    return {
        path: base64.b64encode(header + marshal.dumps(spec.loader.get_code(spec.name))).decode()
        for path, spec in _sources().items()
    }
