"""A static site's languages. They are read when it is built, and a visitor's Python downloads the one in use."""

import pickle
from collections.abc import Iterable
from pathlib import Path

from kmeans_core.support.language import ENGLISH, Language
from kmeans_lab.model.languages.offered import Languages

FOLDER = "site_languages"


def packed(languages: Iterable[Language]) -> dict[str, bytes]:
    """Return a file for each language but plain English, and one that lists them."""
    files = {each.tag: pickle.dumps(each) for each in languages if each is not ENGLISH}
    return {f"{FOLDER}/{tag}.pickle": data for tag, data in files.items()} | {
        f"{FOLDER}/tags": " ".join(files).encode()
    }


class SiteLanguages(Languages):
    def __init__(self, root: Path) -> None:
        super().__init__()
        tags = (root / FOLDER / "tags").read_text(encoding="utf-8").split()
        self.files = {ENGLISH.tag: [], **{tag: [root / FOLDER / f"{tag}.pickle"] for tag in tags}}

    def _load(self, tag: str) -> Language:
        return pickle.loads(self.files[tag][0].read_bytes()) if self.files[tag] else ENGLISH
