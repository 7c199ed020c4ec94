"""The files that the server hands out. They are the same for every visitor, so each is built and compressed once."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache

from kmeans_core.support.language import speaking
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.languages.offered import Languages
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.publish.document import document, linked_script, opening_picture, script
from kmeans_lab.shell.internals import BOKEH_JS, PANEL_OPTIONS, TOKEN, panel_scripts
from kmeans_lab.shell.menu import language_menu


@dataclass(frozen=True)
class Asset:
    media_type: str
    caching: str
    plain: bytes
    gzipped: bytes
    fingerprint: str

    @staticmethod
    def of(content: bytes, media_type: str, caching: str) -> "Asset":
        return Asset(media_type, caching, content, gzip.compress(content, 6), hashlib.sha256(content).hexdigest()[:16])


@cache
def assets() -> dict[str, Asset]:
    """Return each script by its path."""
    scripts = {}
    for path in (BOKEH_JS, *panel_scripts()):
        asset = Asset.of(path.read_bytes(), "text/javascript", "public, max-age=31536000, immutable")
        scripts[f"static/{asset.fingerprint}/{path.name}"] = asset
    return scripts


def page_for(course: Course, tag: str = "") -> Asset:
    with speaking(course.languages.get(tag)):
        return _page(course.languages)


@per_language
def _page(languages: Languages) -> Asset:
    bokeh, *others = assets()
    host = [
        opening_picture(),
        '<div id="panel-root" hidden></div>',
        PANEL_OPTIONS,
        *(f'<link rel="preload" as="script" fetchpriority="low" href="{address}">' for address in others),
        script("server/server.js", TOKEN=TOKEN),
    ]
    html = document(linked_script(bokeh), "\n".join(host), language_menu(languages))
    return Asset.of(html.encode(), "text/html", "no-cache")
