"""Which encoding a text file has, by chardet, and the note that lets a user check the guess."""

import codecs
import re
from collections.abc import Iterable
from itertools import islice
from string import ascii_letters

import chardet

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.notes import EncodingGuessed, Note

# What spreadsheets save. A table has too few words to tell these from rarer look-alikes.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030", "big5"),
)


def guess_encoding(data: bytes) -> str:
    encoding = chardet.detect(_sample_for_guess(data), include_encodings=ENCODINGS)["encoding"]
    if not encoding:
        raise Refusal(tr("This is not a table that can be read. Save it as CSV or as an .xlsx workbook."))
    return encoding


def _sample_for_guess(data: bytes) -> bytes:
    """Return the bytes from which to guess: the words beyond ASCII, or the start of a UTF-16 or binary file."""
    if b"\0" in data[:2000] or data.isascii():
        return data[:2000]
    words = []
    for match in islice(re.finditer(rb"[\x80-\xff](?:[@-z\x80-\xff]|[0-9{|}~](?=[\x80-\xff]))*[@-~]?", data), 2000):
        before = data[max(0, match.start() - 20) : match.start()]
        words.append(before[len(before.rstrip(ascii_letters.encode())) :] + match[0])
    return b" ".join(dict.fromkeys(words))


def note_guess(encoding: str, lines: Iterable[str]) -> list[Note]:
    """Return a note that shows the first letters beyond ASCII, or no note for Unicode, which is never a guess."""
    if codecs.lookup(encoding).name.startswith(("utf", "ascii")):
        return []
    line, text = next(((line, text) for line, text in enumerate(lines, 1) if not text.isascii()), (1, ""))
    start = max(0, next((at for at, character in enumerate(text) if not character.isascii()), 0) - 30)
    return [EncodingGuessed(encoding, line, "…" * bool(start) + text[start:])]
