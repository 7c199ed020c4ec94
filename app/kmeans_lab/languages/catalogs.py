"""From gettext catalogs to a language. A translation that would change a value, a link or a tag is left out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from kmeans_core.support.language import ENGLISH, FIXED, Language, Translation, message_key
from kmeans_presets.refusal import Refusal

TERM = "term"  # the context of an entry that replaces a word in every message
_FORMULA_WORDS = re.compile(r"\\text\{[^{}]*\}")
_COUNT = re.compile(r"\{n(:[^{}]*)?\}|%\(n\)s")


def locale_of(tag: str) -> Locale:
    try:
        return Locale.parse(tag, sep="-")
    except (ValueError, UnknownLocaleError):
        raise Refusal(f"“{tag}” is not a language; name the file by a tag, such as de.po or pt-BR.po") from None


def name_of(tag: str) -> str:
    """Return what the language calls itself."""
    name = locale_of(tag).get_display_name() or tag
    return name[0].upper() + name[1:]


def read_catalog(file: Path, tag: str) -> Catalog:
    locale = locale_of(tag)
    try:
        return read_po(file.read_text(encoding="utf-8-sig").split("\n"), locale, abort_invalid=True)
    except UnicodeDecodeError:
        raise Refusal(f"{file.name} must be saved as UTF-8, and is not") from None
    except (PoFileError, ValueError) as error:
        raise Refusal(f"{file.name} is not a gettext catalog: {error}") from None


def language_from(tag: str, files: Sequence[Path]) -> Language:
    """Return the language that the catalogs give. A later file's translations replace an earlier one's."""
    locale, catalogs = locale_of(tag), [read_catalog(file, tag) for file in files]
    usable = [(each, home.plural_expr) for home in catalogs for each in translated(home) if not mistake_in(each, home)]
    symbols = locale.number_symbols["latn"]
    # CLDR's American lists have a comma before "and", which the lab's English does not.
    lists = Locale("en", "GB").list_patterns if locale.language == ENGLISH.tag else locale.list_patterns
    return Language(
        tag=tag,
        name=name_of(tag),
        direction=locale.text_direction,
        messages={key_of(each): Translation(forms(each.string), plural) for each, plural in usable},
        terms={forms(each.id)[0]: forms(each.string)[0] for each, _ in usable if each.context == TERM},
        decimal=symbols["decimal"],
        group=symbols["group"],
        before_percent=re.sub(r"\S", "", locale.percent_formats[None].suffix[0]),
        comma=lists["standard"]["middle"],
        last_and=lists["standard"]["end"],
    )


def translated(catalog: Catalog) -> Iterator[Message]:
    return (each for each in catalog if each.id and any(forms(each.string)) and not each.fuzzy)


def key_of(message: Message) -> str:
    return message_key(*forms(message.id), context=message.context or "")


def forms(text: str | Sequence[str] | None) -> list[str]:
    """Return a message's singular and plural forms, or its only one."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def mistake_in(message: Message, catalog: Catalog) -> str:
    """Return why a translation cannot be used, or "" if it can. One form may leave out the count, as "a row" does."""
    written = forms(message.string)
    if message.pluralizable and (len(written) != catalog.num_plurals or not all(written)):
        return f"it needs {catalog.num_plurals} plural forms"
    english = [_fixed_parts(each) for each in forms(message.id)]
    allowed, needed = set.union(*english), set.intersection(*english)
    if message.pluralizable:
        needed = {each for each in needed if not _COUNT.fullmatch(each)}
    for parts in map(_fixed_parts, written):
        if extra := parts - allowed:
            return f"the English has no {min(extra)}"
        if lacking := needed - parts:
            return f"it lacks {min(lacking)}"
    return ""


def _fixed_parts(text: str) -> set[str]:
    """Return what a translation must keep, and any brace that belongs to no value. A formula's words are free."""
    parts = {_FORMULA_WORDS.sub(r"\\text{}", " ".join(each.split())) for each in FIXED.findall(text)}
    return parts | set(re.findall(r"[{}]", FIXED.sub("", text)))
