"""`kmeans-lab site`: write the folder."""

import base64
import gzip
import hashlib
import re
import sys
from dataclasses import replace
from pathlib import Path

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.outputs import write_outputs
from kmeans_lab.publish.document import HERE, document, inline_bokeh
from kmeans_lab.publish.recorded.contents import Contents
from kmeans_lab.publish.recorded.naming import pack_name
from kmeans_lab.publish.recorded.recording import record_all
from kmeans_lab.publish.site import archives
from kmeans_lab.publish.site.archives import Files, unzipped, zipped
from kmeans_lab.publish.site.bytecode import precompiled, with_bytecode
from kmeans_lab.publish.site.licensing import licenses
from kmeans_lab.shell import page
from kmeans_presets.catalog import MAIN_SETS
from kmeans_presets.refusal import Refusal

ASSETS = "kmeans-lab-files"
FIRST_SECONDS = Contents({name: replace(DEFAULTS, set=name) for name in MAIN_SETS}, [DEFAULTS.seeding])  # recorded
_ASSET = re.compile(r"[0-9a-f]{12}-[\w.-]+")
_MARK = '<meta name="generator" content="kmeans-lab site">'
_STATUS = (
    '<p id="starting" class="notice" role="status"><span>Loading Python…</span>'
    '<progress aria-label="Loading" value="0"></progress></p>'
)
_RUNTIME = {
    "pyodide.mjs": "text/javascript",
    "pyodide.asm.mjs": "text/javascript",
    "pyodide.asm.wasm": "application/wasm",
    "pyodide-lock.json": "application/json",
    "python_stdlib.zip": "application/zip",
    "packages.zip": "application/zip",
}
_LAZY = ["kmeans_presets/data/coffee.png"]  # of the packages' files, those that are fetched only when Python reads them


def build_site(folder: Path, course: Course) -> None:
    _check_folder(folder)
    python, recordings = _python(course), record_all(FIRST_SECONDS.packs())
    print("Compressing", file=sys.stderr)
    assets: Files = {}

    def add(name: str, data: bytes) -> str:
        """Add an asset and return its address. The name holds a hash, so a browser never mixes two builds."""
        name = f"{hashlib.sha256(data).hexdigest()[:12]}-{name}"
        assets[name] = data
        return f"{ASSETS}/{name}"

    files = {}
    for name, media_type in _RUNTIME.items():
        packed = gzip.compress(python[name], 6, mtime=0)
        files[name] = {"address": add(f"{name}.bin", packed), "size": len(packed), "type": media_type}
    files |= {name: {"address": add(Path(name).name, python[name]), "isLazy": True} for name in _LAZY}
    notices = add("LICENSES.txt", python["LICENSES.txt"])
    packs = {
        name: {"base64": base64.b64encode(pack).decode()}
        if name == pack_name(FIRST_SECONDS.opening)  # the first chart waits for no second request
        else {"address": add("pack.bin", pack)}
        for name, pack in recordings.items()
    }
    # Every script is in the page, because some hosts serve .js files as plain text, which a browser will not run.
    worker = (HERE / "site" / "worker.js").read_text(encoding="utf-8")
    working = ", ".join([*FIRST_SECONDS.working_controls(), "[data-step]", "#play"])
    player = FIRST_SECONDS.player("site/site.js", packs, WORKER=worker, FILES=files, WORKING=working)
    host = [_STATUS, inline_bokeh(), player]
    _write(folder, document(f'{_MARK}<link rel="license" href="{notices}">', page.body(), "\n".join(host)), assets)
    print(f"Wrote {folder} ({sum(map(len, assets.values())) / 1e6:.1f} MB). Put it on any web server, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _python(course: Course) -> Files:
    runtime, packages = archives.runtime(), archives.packages(course)
    lazy = {name: packages.pop(name) for name in _LAZY}
    print("Precompiling", file=sys.stderr)
    bytecode = precompiled(runtime, zipped(packages))
    library = with_bytecode(unzipped(runtime["python_stdlib.zip"]), bytecode, "/lib/python314.zip")
    return runtime | {
        **lazy,
        "python_stdlib.zip": zipped(library),
        "packages.zip": zipped(with_bytecode(packages, bytecode, "/lab")),
        "LICENSES.txt": licenses(packages).encode("utf-8-sig"),  # the mark tells a browser the encoding
    }


def _check_folder(folder: Path) -> None:
    """Refuse a folder that holds someone else's files. Hidden entries and a failed build's assets are allowed."""
    index = folder / "index.html"
    if index.is_file() and _MARK.encode() in index.read_bytes():
        return
    names = {entry.name for entry in folder.iterdir()} if folder.is_dir() else set()
    if folder.is_file() or any(not name.startswith(".") for name in names - {ASSETS}):
        raise Refusal(f"{folder} holds something that this command did not write. Name a new or empty folder.")


def _write(folder: Path, html: str, assets: Files) -> None:
    """Write the assets and then the page, and remove the assets of earlier builds."""
    (folder / ASSETS).mkdir(parents=True, exist_ok=True)
    files = {folder / ASSETS / name: data for name, data in assets.items()}
    write_outputs(files | {folder / ".nojekyll": b"", folder / "index.html": html.encode()})
    for old in set((folder / ASSETS).iterdir()) - files.keys():
        if _ASSET.fullmatch(old.name):
            old.unlink()
