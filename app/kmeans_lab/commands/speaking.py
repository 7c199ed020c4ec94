"""`--lang`: the language in which a command writes for people."""

from pathlib import Path

from kmeans_core.support.language import ENGLISH, Language
from kmeans_lab.model.languages.offered import Languages
from kmeans_presets.refusal import Refusal


def language_asked(tag: str | None, lessons: Path | None) -> Language:
    languages = Languages(lessons)
    if tag and not languages.match(tag):
        raise Refusal(f"--lang has no {tag!r}: choose from {', '.join(languages.files)}, or add it with --lessons.")
    return languages.get(tag or ENGLISH.tag)
