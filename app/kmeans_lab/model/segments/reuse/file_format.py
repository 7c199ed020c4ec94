"""The saved segmentation as a JSON file. People keep these, so every version must stay readable."""

import json
from typing import Any

import msgspec

from kmeans_core.support.language import tr
from kmeans_lab.model.segments.names import LONGEST_NAME
from kmeans_lab.model.segments.reuse.saved import Saved
from kmeans_lab.model.segments.reuse.version_1 import Version1
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import check_size
from kmeans_presets.tables.wording import distinct, one_line

FORMAT, VERSION = "kmeans-lab segmentation", 2


def write_saved(saved: Saved) -> bytes:
    """The file, with a line for each column, step and segment, so that a person can read it and edit a name."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def written(value: object) -> str:
        if value and isinstance(value, tuple | list):
            return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        return encode(value)

    lines = (f'  "{key}": {written(value)}' for key, value in msgspec.to_builtins(saved).items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_saved(data: bytes) -> Saved:
    """The segmentation in a file of any version so far. Raises a Refusal that says what is wrong with the file."""
    check_size(len(data))
    whole = _parsed(data)
    if isinstance(version := whole.get("version"), int) and version > VERSION:
        raise Refusal(
            # Translators: in this and the next six, "it" is a file.
            tr(
                "It is in version {version} of the format, and this lab reads {known}. Upgrade k-means lab.",
                version=version,
                known=VERSION,
            )
        )
    try:
        text = json.dumps(whole)
        saved = (
            msgspec.json.decode(text, type=Version1).upgraded()
            if version == 1
            else msgspec.json.decode(text, type=Saved)
        )
    except (msgspec.DecodeError, ValueError) as error:
        raise Refusal(tr("It is damaged: {details}.", details=one_line(str(error))[:300])) from None
    names = distinct(one_line(each.name)[: 4 * LONGEST_NAME] for each in saved.segments)
    named = (msgspec.structs.replace(each, name=name) for each, name in zip(saved.segments, names, strict=True))
    return msgspec.structs.replace(saved, segments=tuple(named))


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        whole = json.loads(data, parse_constant=str)  # so that NaN is refused with its place
    except (ValueError, RecursionError) as error:
        if not data.strip():
            raise Refusal(tr("It is empty.")) from None
        if FORMAT.encode() not in data:
            raise Refusal(tr("It is not a saved segmentation, which is a JSON file.")) from None
        if isinstance(error, json.JSONDecodeError):
            raise Refusal(
                tr(
                    "It is damaged or cut short: its JSON breaks off at line {line}, column {column}.",
                    line=error.lineno,
                    column=error.colno,
                )
            ) from None
        raise Refusal(tr("It is damaged or cut short: its JSON breaks off.")) from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Refusal(tr("It is JSON, but not a saved segmentation. The page saves those, and so does `run --save`."))
    return whole
