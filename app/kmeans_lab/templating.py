"""Jinja for the page and for homework: escaped by default, and in the reader's language."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kmeans_core.support.language import current_language, localized, tr


def environment(folders: Sequence[Path]) -> Environment:
    """Return an environment with `{% trans %}`, `_`, `ngettext` and `pgettext`. `tr` shows a constant."""
    pages = Environment(
        loader=FileSystemLoader(folders),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    language = current_language()
    pages.policies["ext.i18n.trimmed"] = True
    pages.install_gettext_callables(  # type: ignore[attr-defined]  # the extension adds it
        gettext=lambda message: _for_jinja(language.text(message)),
        ngettext=lambda one, many, n: _for_jinja(language.text_for(one, many, n)),
        pgettext=lambda context, message: _for_jinja(language.text(message, context)),
        newstyle=True,
    )
    pages.globals |= {"tr": tr, "localized": localized, "language": language}
    return pages


def _for_jinja(text: str) -> str:
    """Jinja takes a translation as HTML and as a % format, so escape the quotation marks and percent signs in it."""
    return re.sub(r'(<[^>]*>|%\(\w+\)s)|(")|%%?', lambda found: found[1] or ("&quot;" if found[2] else "%%"), text)
