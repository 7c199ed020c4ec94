"""The words for traits and their evidence: a segment's suggested name, and its summary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from kmeans_core.support.language import all_of, localized, series, tr, translatable, trc
from kmeans_lab.model.segments.contrasts import Contrasts
from kmeans_lab.model.segments.evidence import Evidence, Statistic
from kmeans_lab.model.segments.punctuation import as_sentence, clauses
from kmeans_lab.model.segments.traits import Grade, Trait, segment_order
from kmeans_lab.model.wording import amount
from kmeans_presets.tables.wording import distinct, quoted

QUOTED_LENGTH = 26

# For each grade, the phrase for some columns, for some periods, and for all columns together.
_PHRASES = {
    Grade.HIGH: (
        # Translators: this and the phrases after it are parts of a segment's name: "Low income, high age and debt".
        # {columns} is one heading or several from the user's table, of unknown gender and number, so let no word agree
        # with it: "nivel alto de {columns}". After "in", it is a period, such as 2019–2021. "Overall" means in all
        # columns. Begin in lower case, and keep it short.
        translatable("high {columns}"),
        translatable("high in {columns}"),
        translatable("high overall"),
    ),
    Grade.LOW: (translatable("low {columns}"), translatable("low in {columns}"), translatable("low overall")),
    Grade.MEDIUM: (
        translatable("medium {columns}"),
        translatable("medium in {columns}"),
        translatable("medium overall"),
    ),
    Grade.PRESENT: (
        translatable("with {columns}"),
        translatable("above zero in {columns}"),
        translatable("above zero overall"),
    ),
    Grade.ABSENT: (translatable("without {columns}"), translatable("zero in {columns}"), translatable("zero overall")),
    Grade.VERY_HIGH: (
        translatable("very high {columns}"),
        translatable("very high in {columns}"),
        translatable("very high overall"),
    ),
    Grade.FAIRLY_HIGH: (
        translatable("fairly high {columns}"),
        translatable("fairly high in {columns}"),
        translatable("fairly high overall"),
    ),
    Grade.VERY_LOW: (
        translatable("very low {columns}"),
        translatable("very low in {columns}"),
        translatable("very low overall"),
    ),
    Grade.FAIRLY_LOW: (
        translatable("fairly low {columns}"),
        translatable("fairly low in {columns}"),
        translatable("fairly low overall"),
    ),
    Grade.MEDIUM_HIGH: (
        translatable("medium-high {columns}"),
        translatable("medium-high in {columns}"),
        translatable("medium-high overall"),
    ),
    Grade.MEDIUM_LOW: (
        translatable("medium-low {columns}"),
        translatable("medium-low in {columns}"),
        translatable("medium-low overall"),
    ),
    Grade.HIGHER: (
        translatable("higher {columns}"),
        translatable("higher in {columns}"),
        translatable("higher overall"),
    ),
    Grade.LOWER: (translatable("lower {columns}"), translatable("lower in {columns}"), translatable("lower overall")),
}
# For columns that say yes or no, which are never medium.
_FLAG_PHRASES = {
    Grade.PRESENT: translatable("with {columns}"),
    Grade.ABSENT: translatable("without {columns}"),
    # Translators: in these parts of a segment's name, {columns} are headings of yes-or-no columns: "often smoker".
    Grade.HIGH: translatable("often {columns}"),
    Grade.LOW: translatable("seldom {columns}"),
    Grade.VERY_HIGH: translatable("very often {columns}"),
    Grade.FAIRLY_HIGH: translatable("fairly often {columns}"),
    Grade.VERY_LOW: translatable("very seldom {columns}"),
    Grade.FAIRLY_LOW: translatable("fairly seldom {columns}"),
    Grade.HIGHER: translatable("more often {columns}"),
    Grade.LOWER: translatable("less often {columns}"),
}
_SHARES = {
    # Translators: in this and the next eight, {own} is a segment's figure and {overall} is that of all rows. {column}
    # is a heading of unknown gender and number, so let no word agree with it. Begin in lower case.
    Statistic.FLAG_SHARE: translatable("{column} in {own} of rows ({overall} overall)"),
    Statistic.ZERO_SHARE: translatable("{column} is 0 in {own} of rows ({overall} overall)"),
    Statistic.NONZERO_SHARE: translatable("{column} is above 0 in {own} of rows ({overall} overall)"),
}
# For a segment that is lower, medium and higher.
_AMOUNTS = {
    Statistic.MEAN: (
        translatable("lower {column} (mean {own} against {overall} overall)"),
        translatable("medium {column} (mean {own} against {overall} overall)"),
        translatable("higher {column} (mean {own} against {overall} overall)"),
    ),
    Statistic.MEDIAN: (
        translatable("lower {column} (median {own} against {overall} overall)"),
        translatable("medium {column} (median {own} against {overall} overall)"),
        translatable("higher {column} (median {own} against {overall} overall)"),
    ),
}


def suggest_names(contrasts: Contrasts, traits: Sequence[Sequence[Trait]]) -> list[str]:
    """Return a name for each segment, from its traits. No two are alike."""
    if len(traits) == 1:
        return [tr("All rows")]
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
    if not subjects:
        return trc("a segment’s name", "Typical")
    # Commas part the phrases, so "and" stands between all the columns of one.
    columns = (reduce(lambda *pair: all_of(pair), own) if own else "" for own in subjects.values())
    return series(phrase.format(columns=own) for phrase, own in zip(_opening(subjects), columns, strict=True))


def _opening(patterns: Iterable[str]) -> list[str]:
    """Return the translated patterns, the first with a capital. A heading that begins it keeps its case."""
    first, *others = map(tr, patterns)
    return [capitalized(first), *others]


def summary(headings: Sequence[str], evidence: Sequence[Evidence]) -> str:
    """Return one sentence that gives the figures for a segment's traits. A heading keeps its case."""
    if not evidence:
        return tr("Near the middle in every column.")
    patterns, owns, overalls = zip(*map(_clause, evidence), strict=True)
    filled = (
        pattern.format(column=headings[each.column], own=own, overall=overall)
        for pattern, each, own, overall in zip(_opening(patterns), evidence, owns, overalls, strict=True)
    )
    return as_sentence(clauses(filled))


def _clause(evidence: Evidence) -> tuple[str, str, str]:
    """Return the pattern, the segment's figure and the overall one."""
    own, overall = evidence.own, evidence.overall
    if evidence.statistic in _SHARES:
        return _SHARES[evidence.statistic], _share(own), _share(overall)
    lower, medium, higher = _AMOUNTS[evidence.statistic]
    pattern = medium if evidence.is_medium else higher if own > overall else lower
    if evidence.statistic is Statistic.MEDIAN and _is_count(own) and _is_count(overall):
        return pattern, localized(f"{own:,.0f}"), localized(f"{overall:,.0f}")
    return pattern, *told_apart(own, overall)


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
    return localized(">99%" if 0.995 <= share < 1 else "<1%" if 0 < share <= 0.005 else f"{abs(share):.0%}")


def _is_count(value: float) -> bool:
    return value.is_integer() and abs(value) < 1e12
