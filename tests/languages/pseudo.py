"""A made-up language, added as an instructor would add one. It is a third longer than English, runs right to left, and
has no Latin letters, so any English that shows was not marked for translation."""

import csv
import re
import string
from functools import cache
from importlib.resources import files

from babel.messages.pofile import write_po

from kmeans_core.support.language import FIXED
from kmeans_lab.commands.messages import all_messages
from kmeans_lab.languages.catalogs import forms
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_presets.tables.samples import SAMPLES

TAG = "he"
SPOKEN = ["aria-label", "aria-valuetext", "title", "placeholder", "alt", "label"]  # attributes that hold words
_LETTERS = str.maketrans(string.ascii_letters, "אבגדהוזחטיךכלםמןנסעףפץצקרש" * 2)
_LATIN = re.compile("[A-Za-z]{2,}")
_WORD = re.compile(rf"({FIXED.pattern}|&\w+;)|{_LATIN.pattern}")


def pseudo(text):
    def longer(found):
        return found[1] or (found[0] + found[0][: round(len(found[0]) * 0.4)]).translate(_LETTERS)

    return _WORD.sub(longer, text)


def write_catalog(folder):
    """Returns the folder, which `Course` and `--lessons` take."""
    catalog = all_messages(BUILT_IN, TAG)
    for each in catalog:
        one, many = pseudo(forms(each.id)[0]), pseudo(forms(each.id)[-1])
        each.string = (one, *[many] * (catalog.num_plurals - 1)) if each.pluralizable else one
    with (folder / f"{TAG}.po").open("wb") as file:
        write_po(file, catalog, width=0)
    return folder


# What stays as it is in every language: names of products, methods and encodings, symbols, colors and code.
_PRODUCTS = r"k-means( lab)?|Python|Canvas|Quarto|reveal\.js|Sphinx"
_NAMES = rf"{_PRODUCTS}|Ward|DBSCAN|BIC|ASCII|UTF|PC\d|#[0-9a-f]{{6}}|`[^`]+`"


def words_of(data):
    """The headings and cells of a CSV file that have letters, also as a segment's name shortens them."""
    cells = {cell for row in csv.reader(data.decode().splitlines()) for cell in row if _LATIN.search(cell)}
    return cells | {" ".join(cell.split("_")[:2]) for cell in cells}


@cache
def _words_of_samples():
    tables = {f"{name}.csv": files("kmeans_presets").joinpath("data", f"{name}.csv") for name in SAMPLES}
    return set(tables).union(*(words_of(each.read_bytes()) for each in tables.values()))


def english_in(texts, own=()):
    """The texts that have a word in Latin letters, apart from names, the sample tables and the user's `own` words."""
    data = map(re.escape, sorted({*own, *_words_of_samples()}, key=len, reverse=True))
    known = re.compile(rf"(?<![A-Za-z])({'|'.join(data)}|{_NAMES})(?![A-Za-z])")
    return [text for text in texts if _LATIN.search(known.sub("", text))]
