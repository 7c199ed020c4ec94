"""A made-up language, added as an instructor would add one. It is a third longer than English, runs right to left, and
has no Latin letters, so any English that shows was not marked for translation."""

import re
import string

from babel.messages.pofile import write_po

from kmeans_core.support.language import FIXED
from kmeans_lab.commands.messages import all_messages
from kmeans_lab.languages.catalogs import forms
from kmeans_lab.model.lessons.course import BUILT_IN

TAG = "he"
_LETTERS = str.maketrans(string.ascii_letters, "אבגדהוזחטיךכלםמןנסעףפץצקרש" * 2)
_WORD = re.compile(rf"({FIXED.pattern}|&\w+;)|[A-Za-z]{{2,}}")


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


# Names that stay as they are in every language: of products, methods and files, and the words of the sample tables.
_NAMES = re.compile(r"k-means(\+\+| lab)?|DBSCAN|BIC|WCSS|PC\d")


def english_in(texts, own=()):
    """The texts that have a word in Latin letters, apart from names and the user's `own` words."""
    return [text for text in texts if set(re.findall(r"[A-Za-z]{3,}", _NAMES.sub("", text))) - set(own)]
