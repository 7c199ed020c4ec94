"""`kmeans-lab site`: write the folder."""

import base64
import gzip
import hashlib
import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from kmeans_core.support.language import ENGLISH, current_language, speaking
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.outputs import write_outputs
from kmeans_lab.publish.document import HERE, document, packed_bokeh
from kmeans_lab.publish.recorded.contents import Contents
from kmeans_lab.publish.recorded.links import link_jobs
from kmeans_lab.publish.recorded.naming import pack_name
from kmeans_lab.publish.recorded.recording import in_parallel, record
from kmeans_lab.publish.site import archives, status
from kmeans_lab.publish.site.archives import Files, unzipped, zipped
from kmeans_lab.publish.site.bytecode import precompiled, with_bytecode
from kmeans_lab.publish.site.licensing import licenses
from kmeans_lab.publish.site.splitting import Split, split
from kmeans_lab.shell.menu import language_menu
from kmeans_presets.catalog import MAIN_SETS
from kmeans_presets.refusal import Refusal

ASSETS = "kmeans-lab-files"
FIRST_SECONDS = Contents({name: replace(DEFAULTS, set=name) for name in MAIN_SETS}, [DEFAULTS.seeding])  # recorded
_OPENING = pack_name(FIRST_SECONDS.opening)
_ASSET = re.compile(r"[0-9a-f]{12}-[\w.-]+")
_MARK = '<meta name="generator" content="kmeans-lab site">'
_RUNTIME = {  # in the order in which they are downloaded
    "pyodide.mjs": "text/javascript",
    "pyodide-lock.json": "application/json",
    "pyodide.asm.mjs": "text/javascript",
    "pyodide.asm.wasm": "application/wasm",
}
_FOLDERS = ("/lib/python314.zip", "/lab")  # where Pyodide has the standard library, and the packages


def build_site(folder: Path, course: Course, every_language: bool = False) -> None:
    """Write the site in the reader's language, or with a page for each language on offer."""
    _check_folder(folder)
    tags = course.languages.files if every_language else [current_language().tag]
    languages = [course.languages.get(tag) for tag in tags]
    runtime, packages = archives.runtime(), archives.packages(course, languages)
    python = _split(runtime, packages)
    print("Compressing", file=sys.stderr)
    assets: Files = {}

    def add(name: str, data: bytes) -> str:
        """Add an asset and return its address. The name holds a hash, so a browser never mixes two builds."""
        name = f"{hashlib.sha256(data).hexdigest()[:12]}-{name}"
        assets[name] = data
        return f"{ASSETS}/{name}"

    files = {}
    for when, group in [
        ("start", {name: runtime[name] for name in _RUNTIME} | _zips(python.at_start)),
        ("idle", _zips(python.when_idle)),
        ("needed", _zips(python.when_needed)),
    ]:
        for name, data in group.items():
            packed, media_type = gzip.compress(data, 6, mtime=0), _RUNTIME.get(name, "application/zip")
            files[name] = {"address": add(f"{name}.bin", packed), "size": len(packed), "type": media_type, "when": when}
    notices = add("LICENSES.txt", licenses(packages).encode("utf-8-sig"))  # the mark tells a browser the encoding
    # Every script is in the page, because some hosts serve .js files as plain text, which a browser will not run.
    worker = (HERE / "site" / "worker.js").read_text(encoding="utf-8")
    head = f'{_MARK}<link rel="license" href="{notices}">{packed_bokeh()}'
    menu, pages = language_menu(course.languages, _page_of) if every_language else (), {}
    for language in languages:
        with speaking(language):
            packs = {
                name: {"base64": base64.b64encode(pack).decode()}
                if name == _OPENING  # the first chart waits for no second request
                else {"address": add("pack.bin", pack)}
                for name, pack in _recordings(course, only_links=language is not languages[0]).items()
            }
            player = FIRST_SECONDS.player("site/site.js", packs, WORKER=worker, FILES=files, WORDS=status.words())
            name = "index.html" if language is languages[0] else _page_of(language.tag)
            pages[name] = document(head, f"{status.notice()}\n{player}", menu).encode()
    _write(folder, pages, assets)
    print(f"Wrote {folder} ({sum(map(len, assets.values())) / 1e6:.1f} MB). Put it on any web server, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _split(runtime: Files, packages: Files) -> Split:
    print("Precompiling", file=sys.stderr)
    bytecode, paths = precompiled(runtime, zipped(packages))
    names = {path.removeprefix(f"{folder}/") for path in paths or () for folder in _FOLDERS}
    library = with_bytecode(unzipped(runtime["python_stdlib.zip"]), bytecode, _FOLDERS[0])
    opened = None if paths is None else names | {f"{name}c" for name in names}
    return split(library, with_bytecode(packages, bytecode, _FOLDERS[1]), opened)


def _zips(contents: dict[str, Files]) -> Files:
    return {name: zipped(files) for name, files in contents.items()}


def _recordings(course: Course, only_links: bool) -> Files:
    """Return the packs. The other point sets and k are most of them, so only the site's first language has those."""
    packs = {name: each for name, each in FIRST_SECONDS.packs().items() if name == _OPENING or not only_links}
    return in_parallel({name: partial(record, settings) for name, settings in packs.items()} | link_jobs(course))


def _page_of(tag: str) -> str:
    return "index.html" if tag == ENGLISH.tag else f"{tag}.html"


def _check_folder(folder: Path) -> None:
    """Refuse a folder that holds someone else's files. Hidden entries and a failed build's assets are allowed."""
    index = folder / "index.html"
    if index.is_file() and _MARK.encode() in index.read_bytes():
        return
    names = {entry.name for entry in folder.iterdir()} if folder.is_dir() else set()
    if folder.is_file() or any(not name.startswith(".") for name in names - {ASSETS}):
        raise Refusal(f"{folder} holds something that this command did not write. Name a new or empty folder.")


def _write(folder: Path, pages: Files, assets: Files) -> None:
    """Write the assets and then the pages, and remove those of earlier builds."""
    (folder / ASSETS).mkdir(parents=True, exist_ok=True)
    files = {folder / ASSETS / name: data for name, data in assets.items()}
    write_outputs(files | {folder / name: data for name, data in {".nojekyll": b"", **pages}.items()})
    for old in folder.glob("*.html"):
        if old.name not in pages and _MARK.encode() in old.read_bytes():
            old.unlink()
    for old in set((folder / ASSETS).iterdir()) - files.keys():
        if _ASSET.fullmatch(old.name):
            old.unlink()
