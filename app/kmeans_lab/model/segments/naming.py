"""The words for traits and their evidence: a segment's suggested name, and its summary."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kmeans_lab.model.segments.contrasts import Contrasts
from kmeans_lab.model.segments.evidence import Evidence, Statistic
from kmeans_lab.model.segments.traits import Grade, Trait, segment_order
from kmeans_lab.model.wording import amount
from kmeans_presets.tables.wording import distinct, quoted

QUOTED_LENGTH = 26

# For each grade, the phrase for some columns, for some periods, and for all columns together.
_PHRASES = {
    Grade.HIGH: ("high {columns}", "high in {columns}", "high overall"),
    Grade.LOW: ("low {columns}", "low in {columns}", "low overall"),
    Grade.MEDIUM: ("medium {columns}", "medium in {columns}", "medium overall"),
    Grade.PRESENT: ("with {columns}", "above zero in {columns}", "above zero overall"),
    Grade.ABSENT: ("without {columns}", "zero in {columns}", "zero overall"),
    Grade.VERY_HIGH: ("very high {columns}", "very high in {columns}", "very high overall"),
    Grade.FAIRLY_HIGH: ("fairly high {columns}", "fairly high in {columns}", "fairly high overall"),
    Grade.VERY_LOW: ("very low {columns}", "very low in {columns}", "very low overall"),
    Grade.FAIRLY_LOW: ("fairly low {columns}", "fairly low in {columns}", "fairly low overall"),
    Grade.MEDIUM_HIGH: ("medium-high {columns}", "medium-high in {columns}", "medium-high overall"),
    Grade.MEDIUM_LOW: ("medium-low {columns}", "medium-low in {columns}", "medium-low overall"),
    Grade.HIGHER: ("higher {columns}", "higher in {columns}", "higher overall"),
    Grade.LOWER: ("lower {columns}", "lower in {columns}", "lower overall"),
}
# For columns that say yes or no, which are never medium.
_FLAG_PHRASES = {
    Grade.PRESENT: "with {columns}",
    Grade.ABSENT: "without {columns}",
    Grade.HIGH: "often {columns}",
    Grade.LOW: "seldom {columns}",
    Grade.VERY_HIGH: "very often {columns}",
    Grade.FAIRLY_HIGH: "fairly often {columns}",
    Grade.VERY_LOW: "very seldom {columns}",
    Grade.FAIRLY_LOW: "fairly seldom {columns}",
    Grade.HIGHER: "more often {columns}",
    Grade.LOWER: "less often {columns}",
}
_SHARES = {
    Statistic.FLAG_SHARE: "{column} in {own} of rows ({overall} overall)",
    Statistic.ZERO_SHARE: "{column} is 0 in {own} of rows ({overall} overall)",
    Statistic.NONZERO_SHARE: "{column} is above 0 in {own} of rows ({overall} overall)",
}
# For a segment that is lower, medium and higher.
_AMOUNTS = {
    Statistic.MEAN: (
        "lower {column} (mean {own} against {overall} overall)",
        "medium {column} (mean {own} against {overall} overall)",
        "higher {column} (mean {own} against {overall} overall)",
    ),
    Statistic.MEDIAN: (
        "lower {column} (median {own} against {overall} overall)",
        "medium {column} (median {own} against {overall} overall)",
        "higher {column} (median {own} against {overall} overall)",
    ),
}


def suggest_names(contrasts: Contrasts, traits: Sequence[Sequence[Trait]]) -> list[str]:
    """Return a name for each segment, from its traits. No two are alike."""
    if len(traits) == 1:
        return ["All rows"]
    headings, order = set_off(_without_units(contrasts.columns)), segment_order(contrasts)
    names = dict(zip(order, distinct(_name(contrasts, headings, traits[at]) for at in order), strict=True))
    return [names[segment] for segment in range(len(traits))]


def _name(contrasts: Contrasts, headings: list[str], traits: Sequence[Trait]) -> str:
    def place(trait: Trait) -> tuple[bool, bool, int]:
        """Columns go by heading, so that the names of two segments are easy to compare."""
        rank = -1 if trait.column is None else int(contrasts.ranks[trait.column])
        return trait.grade is not Grade.PRESENT, trait.grade in (Grade.HIGHER, Grade.LOWER), rank

    subjects: dict[str, list[str]] = defaultdict(list)
    for trait in sorted(traits, key=place):
        of_columns, of_periods, of_all = _PHRASES[trait.grade]
        if trait.column is None:
            subjects[of_all] = []
        elif contrasts.is_flag[trait.column] and not trait.span:
            subjects[_FLAG_PHRASES[trait.grade]].append(headings[trait.column])
        elif trait.span:
            subjects[of_periods].append("–".join(headings[at] for at in dict.fromkeys((trait.span[0], trait.span[-1]))))
        else:
            subjects[of_columns].append(headings[trait.column])
    phrases = (phrase.format(columns=" and ".join(own)) for phrase, own in subjects.items())
    return capitalized(", ".join(phrases)) if subjects else "Typical"


def summary(headings: Sequence[str], evidence: Sequence[Evidence]) -> str:
    """Return one sentence that gives the figures for a segment's traits. A heading keeps its case."""
    clauses: list[str] = []
    for each in evidence:
        if each.statistic in _SHARES:
            clause, own, overall = _SHARES[each.statistic], _share(each.own), _share(each.overall)
        else:
            lower, medium, higher = _AMOUNTS[each.statistic]
            clause = medium if each.is_medium else higher if each.own > each.overall else lower
            own, overall = told_apart(each.own, each.overall)
            if each.statistic is Statistic.MEDIAN and all(_is_count(value) for value in (each.own, each.overall)):
                own, overall = f"{each.own:,.0f}", f"{each.overall:,.0f}"
        clause = clause if clauses else capitalized(clause)
        clauses.append(clause.format(column=headings[each.column], own=own, overall=overall))
    return "; ".join(clauses) + "." if clauses else "Near the middle in every column."


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Return two numbers as text, with enough digits to differ."""
    digits = next((digits for digits in range(4, 13) if amount(one, digits) != amount(other, digits)), 4)
    return amount(one, digits), amount(other, digits)


def set_off(columns: Sequence[str]) -> list[str]:
    """Return the headings, with those that are sentences in quotes, and cut short if that confuses no two."""
    whole, short = (
        [quoted(name, most or len(name)) if "?" in name or name.count(" ") > 4 else name for name in columns]
        for most in (None, QUOTED_LENGTH)
    )
    return short if len(set(short)) == len(short) else whole


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _without_units(columns: Sequence[str]) -> list[str]:
    """Return the headings with spaces for underscores, and without units unless those tell them apart."""
    words = [name.replace("_", " ") for name in columns]
    short = [re.sub(r"(?<=\S) ?(\([^()]*\)|\[[^][]*\])$|(?<=\S) (mm|cm|km|kg|g)$", "", name) for name in words]
    return short if len(set(short)) == len(short) else words


def _share(share: float) -> str:
    """Return a whole percentage. Only all rows are 100%, and only none are 0%."""
    share = round(share, 9)
    return "over 99%" if 0.995 <= share < 1 else "under 1%" if 0 < share <= 0.005 else f"{abs(share):.0%}"


def _is_count(value: float) -> bool:
    return value.is_integer() and abs(value) < 1e12
