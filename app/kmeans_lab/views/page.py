"""The page's HTML, style and script, put together once for each process."""

import json
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kmeans_core import SEEDINGS
from kmeans_lab.charts import chart_documents
from kmeans_lab.model import settings
from kmeans_lab.model.scenarios import scenarios
from kmeans_lab.model.segments.names import LONGEST_NAME
from kmeans_lab.model.thumbnails import preset_thumbnail
from kmeans_lab.model.wording import seeding_name
from kmeans_presets import catalog, preset, tables

HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import .*?"\./(.+?)"\n', re.MULTILINE)


@cache
def head() -> str:
    sheets = sorted((HERE / "css").glob("*.css"))  # each declares its cascade layer, so their order does not matter
    return _render("head.html", style="".join(sheet.read_text(encoding="utf-8") for sheet in sheets))


@cache
def body() -> str:
    """Everything but BokehJS, which must load first, and the host's script, which calls `kmeansLab.connect`."""
    return _render(
        "body.html",
        settings=settings,
        catalog=catalog,
        families=preset,
        tables=tables,
        longest_name=LONGEST_NAME,
        thumbnail=preset_thumbnail,
        seedings={name: seeding_name(name) for name in SEEDINGS},
        scenarios=scenarios(),
        charts=json.dumps(chart_documents(), separators=(",", ":")).replace("<", "\\u003c"),
        script=_script("main.js", set()),
    )


def _script(name: str, included: set[str]) -> str:
    """A module after the ones that it imports, as one plain script. Their top-level names must differ."""
    if name in included:
        return ""
    included.add(name)
    text = (HERE / "js" / name).read_text(encoding="utf-8")
    needed = "".join(_script(other, included) for other in _IMPORT.findall(text))
    return needed + re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)


def _render(template: str, **values: object) -> str:
    loader = FileSystemLoader(HERE / "html")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return pages.get_template(template).render(values)
