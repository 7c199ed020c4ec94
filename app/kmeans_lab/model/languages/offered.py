"""The languages that a visitor can choose. Each is read when it is first used, so English costs nothing."""

import re
from pathlib import Path

from kmeans_core.support.language import ENGLISH, Language

BUILT_IN_FOLDER = Path(__file__).parents[2] / "languages"
TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", re.IGNORECASE)


def catalogs_in(folder: Path | None) -> dict[str, Path]:
    """Return the folder's catalogs, such as de.po and pt-BR.po, by their tags in lowercase."""
    found = sorted(folder.glob("*.po")) if folder else []
    return {file.stem.lower().replace("_", "-"): file for file in found if not file.name.startswith(".")}


class Languages:
    """The built-in catalogs, and those in an instructor's folder, whose translations come first."""

    def __init__(self, folder: Path | None = None) -> None:
        built_in, self.own = catalogs_in(BUILT_IN_FOLDER), catalogs_in(folder)
        self.files = {
            tag: [file for file in (built_in.get(tag.partition("-")[0]), self.own.get(tag)) if file]
            for tag in (ENGLISH.tag, *built_in, *self.own)
        }
        self._read: dict[str, Language] = {}

    def match(self, wanted: str) -> str | None:
        """Return the tag on offer for a wanted one: itself, or its language without a region."""
        tag = wanted.lower().replace("_", "-")
        return next((each for each in (tag, tag.partition("-")[0]) if each in self.files), None)

    def get(self, wanted: str) -> Language:
        """Return the language for a tag, or English if it is not on offer."""
        tag = self.match(wanted) or ENGLISH.tag
        if tag not in self._read:
            self._read.setdefault(tag, self._load(tag))
        return self._read[tag]

    def _load(self, tag: str) -> Language:
        if not self.files[tag]:
            return ENGLISH
        from kmeans_lab.languages.catalogs import language_from  # Babel is slow to import

        return language_from(tag, self.files[tag])
