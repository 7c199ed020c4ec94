"""Suggested names: short, readable, and no two alike."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_presets.tables.wording import distinct, quoted

NOTABLE = 0.4  # standard deviations from the overall mean
NAMED_TRAITS, MOST_PHRASES = 2, 4
LEAST_BESIDE = 1 / 3  # of the strongest trait; a weaker one stays out of the name
OVERALL_SHARE = 0.8  # a segment that is high in this share of the columns is high overall
QUOTED_LENGTH = 26
_PERIOD = re.compile(r"(19|20)\d\d([-/ ]?Q?\d\d?){0,2}")

Grades: TypeAlias = dict[int, str]  # words such as "very high", by column; one past the last stands for them all


def suggest_names(columns: Sequence[str], profiles: Floats, levels: set[int]) -> list[str]:
    """`profiles` are the segments' means in standard deviations. `levels` are the columns of a category's values."""
    if len(profiles) == 1:
        return ["All rows"]
    words, overall = set_off(_as_words(columns)), len(columns)
    grades = [_grades(profile, has_overall=overall > 2 and not levels) for profile in profiles]
    _tell_apart(grades, np.column_stack([profiles, profiles.mean(axis=1)]))

    def name(own: Grades, profile: Floats) -> str:
        subjects: dict[str, list[str]] = defaultdict(list)
        for column, word in own.items():
            if column in levels:
                subjects["often" if "high" in word else "seldom"].append(words[column])
            elif column == overall:
                subjects[f"{word} overall"] = []
            elif not _PERIOD.fullmatch(words[column]):
                subjects[word].append(words[column])
            elif (span := _span(words, profile, column, word)) not in subjects[f"{word} in"]:
                subjects[f"{word} in"].append(span)
        phrases = (f"{word} {' and '.join(own)}".strip() for word, own in subjects.items())
        return capitalized(", ".join(phrases) or "typical")

    return distinct(map(name, grades, profiles))


def strongest(profile: Floats, most: int) -> tuple[int, ...]:
    """Up to `most` columns that set a segment apart, the most telling first."""
    order = np.argsort(-np.abs(profile).round(9), kind="stable")[:most]
    return tuple(int(column) for column in order if abs(profile[column]) >= NOTABLE)


def set_off(columns: Sequence[str]) -> list[str]:
    """A heading that is a sentence, as a survey's are, goes in quotes, and is cut short if that confuses no two."""
    whole, short = (
        [quoted(name, most or len(name)) if "?" in name or name.count(" ") > 4 else name for name in columns]
        for most in (None, QUOTED_LENGTH)
    )
    return short if len(set(short)) == len(short) else whole


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _as_words(columns: Sequence[str]) -> list[str]:
    """Without their units, unless it is the units that tell them apart."""
    words = [name.replace("_", " ") for name in columns]
    short = [re.sub(r"(?<=\S) ?(\([^()]*\)|\[[^][]*\])$|(?<=\S) (mm|cm|km|kg|g)$", "", name) for name in words]
    return short if len(set(short)) == len(short) else words


def _grades(profile: Floats, has_overall: bool) -> Grades:
    for word, sign in (("high", 1), ("low", -1)):
        if has_overall and np.mean(sign * profile >= NOTABLE) >= OVERALL_SHARE and (sign * profile).min() > -NOTABLE:
            return {len(profile): word}
    least = LEAST_BESIDE * np.abs(profile).max()
    named = (column for column in strongest(profile, NAMED_TRAITS) if abs(profile[column]) >= least)
    return {column: "high" if profile[column] > 0 else "low" for column in sorted(named)}


def _tell_apart(grades: list[Grades], profiles: Floats) -> None:
    """Of segments that would share a name, the two at the ends of their widest difference get a word for it."""
    overall = profiles.shape[1] - 1
    for _ in grades:
        sharing = defaultdict(list)
        for index, own in enumerate(grades):
            sharing[frozenset(own.items())].append(index)
        for alike in (each for each in sharing.values() if len(each) > 1):
            shared = dict(grades[alike[0]])
            gaps = np.ptp(profiles[alike], axis=0)
            # Regrading what the name already says keeps it short.
            weights = np.full(len(gaps), float(len(shared) < MOST_PHRASES))
            weights[overall] = 0
            for column, word in shared.items():
                weights[column] = 2 * (word in ("high", "low"))
            if not (gaps * weights).any():
                continue
            column = int((gaps * weights).round(9).argmax())
            alike.sort(key=lambda index: profiles[index, column])
            if (grade := shared.get(column)) is None:
                grades[alike[0]][column], grades[alike[-1]][column] = "lower", "higher"
                continue
            mildest, *_, furthest = alike if grade == "high" else alike[::-1]
            grades[furthest][column] = f"very {grade}"
            if len(alike) > 2:
                grades[mildest][column] = f"fairly {grade}"


def _span(words: list[str], profile: Floats, column: int, word: str) -> str:
    """The run of years around this one in which the segment stays on the same side."""
    sign, ends = 1 if "high" in word else -1, [column, column]
    for side, step in enumerate((-1, 1)):
        while 0 <= (at := ends[side] + step) < len(words) and _PERIOD.fullmatch(words[at]):
            if sign * profile[at] < NOTABLE or word.endswith("er"):
                break
            ends[side] = at
    return "–".join(words[at] for at in dict.fromkeys(ends))
