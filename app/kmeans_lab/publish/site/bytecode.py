"""Compiling ahead of time what the browser's Python would otherwise compile at every start."""

import base64
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kmeans_lab.publish.document import HERE
from kmeans_lab.publish.site.archives import Files


def precompiled(runtime: Files, packages_zip: bytes) -> tuple[Files, list[str] | None]:
    """Return bytecode by the path of its source, and the paths that a first visit opens, if they could be found.

    Only Pyodide's own Python can write the bytecode, so Node.js runs that.
    """
    cause = "Node.js was not found"
    if node := shutil.which("node"):
        with tempfile.TemporaryDirectory() as folder:
            script = (HERE / "site" / "precompile.js").read_bytes()
            for name, data in (runtime | {"packages.zip": packages_zip, "precompile.mjs": script}).items():
                Path(folder, name).write_bytes(data)
            ran = subprocess.run([node, "precompile.mjs"], cwd=folder, capture_output=True, text=True, check=False)
            if ran.returncode == 0:
                found = json.loads(Path(folder, "report.json").read_bytes())
                return {name: base64.b64decode(text) for name, text in found["bytecode"].items()}, found["opened"]
            cause = f"Node.js failed ({ran.stderr.strip()[-300:]})"
    print(f"{cause}, so nothing is precompiled. The site works, but starts more slowly.", file=sys.stderr)
    return {}, None


def with_bytecode(files: Files, bytecode: Files, folder: str) -> Files:
    """Return `files` with bytecode in place of each source that has some. `folder` is where Pyodide puts them."""
    return dict(
        (f"{name}c", bytecode[path]) if (path := f"{folder}/{name}") in bytecode else (name, data)
        for name, data in files.items()
    )
