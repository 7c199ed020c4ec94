"""`kmeans-lab messages`: write a catalog with every message that can be translated, keeping the translations in it."""

import argparse
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import kmeans_core
import kmeans_lab
import kmeans_presets
from kmeans_lab.languages.catalogs import TERM, key_of, locale_of, read_catalog, translated
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.translating import messages_of
from kmeans_lab.outputs import write_outputs

_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
# Which arguments of each function are the context and the message's forms.
_KEYWORDS = {
    **dict.fromkeys(("tr", "translatable", "_", "gettext")),
    **dict.fromkeys(("trn", "ngettext"), (1, 2)),
    **dict.fromkeys(("trc", "pgettext"), ((1, "c"), 2)),
}


def messages(options: argparse.Namespace) -> None:
    file: Path = options.target
    tag = file.stem.replace("_", "-")
    catalog = all_messages(Course(file.parent), tag)
    if file.exists():
        earlier = read_catalog(file, tag)
        catalog.header_comment, catalog.mime_headers = earlier.header_comment, earlier.mime_headers
        wanted = {key_of(each): each for each in catalog}
        for each in translated(earlier):
            if each.context == TERM:
                catalog[each.id] = each
            elif key_of(each) in wanted:
                wanted[key_of(each)].string = each.string
            else:
                catalog.obsolete[key_of(each)] = each
    written = io.BytesIO()
    write_po(written, catalog, width=0, include_lineno=False)
    write_outputs({file: written.getvalue()})
    print(f"{file}: {len(list(translated(catalog))):,} of {len(catalog):,} messages are translated")


def all_messages(course: Course, tag: str = "en") -> Catalog:
    """Return a catalog without translations, of the messages in the source and in the course's lessons."""
    catalog = Catalog(locale_of(tag), header_comment="# k-means lab", fuzzy=False, charset="utf-8")
    for place, message, comments, context in _in_source():
        catalog.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    for name in course.sources:
        for context, text in messages_of(course.draft(name).lesson):
            catalog.add(text, context=context)
    for each in catalog:
        each.flags.clear()  # Babel takes "40% of" for a format, and `mistake_in` checks the real ones
    return catalog


def _in_source() -> Iterator[tuple[str, str | tuple[str, ...], list[str], str | None]]:
    for package in (kmeans_lab, kmeans_presets, kmeans_core):
        folder = Path(package.__path__[0])
        found = extract_from_dir(folder, _METHODS, _OPTIONS, _KEYWORDS, ["Translators:"], strip_comment_tags=True)
        for file, _, message, comments, context in found:
            yield f"{folder.name}/{file}", message, comments, context
