"""Wishes as the options of `kmeans-lab run`, so that a result can be repeated."""

import csv
import io
import shlex
from dataclasses import asdict

from kmeans_lab.model.segments.preparing.pipeline import OPTIONS
from kmeans_lab.model.segments.preparing.wishes import EVERY_ROW, Changes, Takes
from kmeans_presets.tables import ReadOptions

ALL = "all"


def run_command(file: str, k: int, reading: ReadOptions, wishes: Changes) -> str:
    """The command that gives the same segments."""
    words = ["kmeans-lab", "run", f"./{file}" if file.startswith("-") and file != "-" else file, "-k", str(k)]
    for name, value in asdict(reading).items():
        if value is not None and value is not False:
            words += [f"--{name}"] if value is True else _option(f"--{name}", str(value))
    return f"{shlex.join(words)} {as_options(wishes)}".strip()


def as_options(wishes: Changes) -> str:
    """The options, as typed in a shell, that make these wishes."""
    words = ["--plain"] * (wishes.get("prepare") is False) + ["--no-scale"] * (wishes.get("scale") is False)
    words += _option("--compare", wishes["known"]) if wishes.get("known") else []
    words += _option("--columns", _joined(wishes["columns"])) if wishes.get("columns") else []
    for name, option in OPTIONS.items():
        value = wishes.get(name, option.default)
        if option.takes is not Takes.SWITCH:
            words += _option(option.flag, ALL if EVERY_ROW in value else _joined(value)) if value else []
        elif value != option.default:
            words += [option.flag, *(word for word, meaning in option.words.items() if meaning == value)]
    return shlex.join(words)


def _option(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _joined(items: tuple[object, ...]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(items)
    return text.getvalue()
