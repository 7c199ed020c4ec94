"""The traits that best tell each segment from the others, as codes. `naming` turns them into words."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from kmeans_core.support.arrays import Floats, Mask
from kmeans_lab.model.segments.contrasts import Contrasts

NOTABLE, MIDDLING = 0.4, 0.6  # standard deviations from the overall mean
APART = 0.5  # a separation at which three rows in four lie on the expected side
NEARLY_ALL, MOST = 0.9, 0.5  # shares of rows
FEWEST_FOR_SHARES = 20  # rows in the table
OVERALL_SHARE = 0.8  # a segment that is high in this share of the columns is high overall
NAMED_TRAITS, LISTED_TRAITS, MOST_TRAITS = 2, 3, 4  # in a name, in a summary, and in a name that would be shared
LEAST_SCORE = 0.15  # a trait's score is its mean separation from the other segments
LEAST_GAIN, NEARLY_AS_GOOD = 0.1, 0.7  # a second trait adds this much, or scores this share of the first one's score
MEDIUM_WEIGHT = 0.85  # of two traits that separate equally well, high or low says more than medium
WORD_COST = 0.01  # so that "purchases" wins a near tie with "purchases trx"


class Grade(Enum):
    HIGH = auto()
    LOW = auto()
    MEDIUM = auto()
    PRESENT = auto()  # nearly all rows are above 0, and most other rows are 0
    ABSENT = auto()  # the reverse
    # The rest only tell apart segments that would share a name.
    VERY_HIGH = auto()
    FAIRLY_HIGH = auto()
    VERY_LOW = auto()
    FAIRLY_LOW = auto()
    MEDIUM_HIGH = auto()
    MEDIUM_LOW = auto()
    HIGHER = auto()
    LOWER = auto()


# What a shared grade becomes for the lowest and the highest of the segments that share it.
_FINER = {
    Grade.HIGH: (Grade.FAIRLY_HIGH, Grade.VERY_HIGH),
    Grade.LOW: (Grade.VERY_LOW, Grade.FAIRLY_LOW),
    Grade.MEDIUM: (Grade.MEDIUM_LOW, Grade.MEDIUM_HIGH),
    Grade.PRESENT: (Grade.PRESENT, Grade.HIGH),
}


@dataclass(frozen=True)
class Trait:
    column: int | None  # None stands for all the columns together
    grade: Grade
    span: tuple[int, ...] = ()  # for a column headed by a period: the run of periods in which the trait holds


@dataclass(frozen=True)
class Traits:
    """One segment's traits, the most telling first."""

    named: tuple[Trait, ...]  # for its name
    listed: tuple[Trait, ...]  # for its summary; each has a column


def find_traits(contrasts: Contrasts) -> list[Traits]:
    """Return the traits of each segment. They do not depend on the order of rows, columns or segments."""
    if len(contrasts.sizes) == 1:
        return [Traits((), ())]
    found = [_own_traits(contrasts, segment) for segment in range(len(contrasts.sizes))]
    names = [list(each.named) for each in found]
    for _ in found:
        sharing = defaultdict(list)
        for segment in segment_order(contrasts):
            sharing[frozenset((each.span or each.column, each.grade) for each in names[segment])].append(segment)
        if not sum(_tell_apart(contrasts, names, alike) for alike in sharing.values() if len(alike) > 1):
            break
    return [
        Traits(tuple(named), _listed(contrasts, named, own.listed)) for named, own in zip(names, found, strict=True)
    ]


def segment_order(contrasts: Contrasts) -> list[int]:
    """Return the segments from the largest to the smallest. Their means settle ties, and not their numbers."""
    means = contrasts.profiles[:, contrasts.order].round(9).tolist()
    return sorted(range(len(means)), key=lambda segment: (-contrasts.sizes[segment], means[segment]))


def _own_traits(contrasts: Contrasts, segment: int) -> Traits:
    """Choose one trait at a time, each for how it separates the segments that the earlier ones left close."""
    graded, separations = _graded(contrasts, segment)
    others = np.where(np.arange(len(contrasts.sizes)) == segment, 0, contrasts.sizes)
    weights = (others / others.sum() + (others > 0) / (len(others) - 1)) / 2  # a small segment counts too
    scores = weights @ separations
    is_open = np.any(list(graded.values()), axis=0) & (scores >= LEAST_SCORE)
    costs = WORD_COST * np.array([len(words) for words in contrasts.words]).clip(max=5)
    costs += WORD_COST * (graded[Grade.LOW] & [each is not None for each in contrasts.categories])  # say what it is
    chosen: list[Trait] = []
    named, first_score, reached = 0, 0.0, np.zeros((len(weights), 1))
    while len(chosen) < LISTED_TRAITS:
        gains = weights @ (separations - reached).clip(0)
        is_worthy = (gains >= LEAST_GAIN) | (scores >= NEARLY_AS_GOOD * first_score)
        # What nearly all of its rows do, and most others do not, comes first.
        merits = gains + scores / 3 - costs + 2 * is_worthy + 2 * (graded[Grade.PRESENT] & (not chosen))
        if (column := _best(contrasts, merits, is_open, chosen)) is None:
            break
        grade = next(grade for grade, holds in graded.items() if holds[column])
        named += named == len(chosen) < NAMED_TRAITS and bool(is_worthy[column])
        chosen.append(Trait(column, grade, _span(contrasts, column, graded[grade])))
        first_score, reached = first_score or scores[column], np.maximum(reached, separations[:, [column]])
    overall = None if chosen and chosen[0].grade is Grade.PRESENT else _overall(contrasts, segment, graded)
    return Traits((Trait(None, overall),) if overall else tuple(chosen[:named]), tuple(chosen))


def _graded(contrasts: Contrasts, segment: int) -> tuple[dict[Grade, Mask], Floats]:
    """Return the columns that have each grade, and how well that grade separates this segment from each other one."""
    above, profile = contrasts.separations(segment), contrasts.profiles[segment].round(9)
    is_level = np.array([category is not None for category in contrasts.categories])
    share, sizes = contrasts.nonzero[segment], contrasts.sizes
    rest = ((sizes @ contrasts.nonzero - sizes[segment] * share) / (sizes.sum() - sizes[segment])).round(9)
    has_shares = ~is_level & (sizes.sum() >= FEWEST_FOR_SHARES)
    present = has_shares & (share >= NEARLY_ALL) & (rest <= MOST)
    absent = has_shares & (share <= round(1 - NEARLY_ALL, 9)) & (rest >= MOST)
    is_above, is_below = above.max(axis=0) >= APART, above.min(axis=0) <= -APART
    medium = ~contrasts.is_flag & ~present & ~absent & is_above & is_below & (abs(profile) < MIDDLING)
    is_plain = contrasts.agrees[segment] & ~present & ~absent & ~medium
    # A large segment is near the overall mean because it makes that mean, yet it may lie beyond all the others.
    high = is_plain & (profile > 0) & ((profile >= NOTABLE) | (is_above & (above.min(axis=0) >= 0)))
    low = is_plain & (profile < 0) & ((profile <= -NOTABLE) | (is_below & (above.max(axis=0) <= 0)))
    graded = {Grade.PRESENT: present, Grade.ABSENT: absent, Grade.MEDIUM: medium, Grade.HIGH: high, Grade.LOW: low}
    more_often = share - contrasts.nonzero
    separations = [more_often, -more_often, MEDIUM_WEIGHT * abs(above), above, -above]
    return graded, np.select(list(graded.values()), separations).clip(0)


def _best(contrasts: Contrasts, merits: Floats, is_open: Mask, said: list[Trait]) -> int | None:
    """Return the open column of most merit that repeats nothing already said."""
    spanned = {column for trait in said for column in trait.span}
    ranked = np.lexsort((contrasts.ranks, -merits.round(9)))
    for column in map(int, ranked[is_open[ranked]]):
        earlier = (trait.column for trait in said if trait.column is not None)
        if column not in spanned and not any(contrasts.repeats(column, other) for other in earlier):
            return column
    return None


def _overall(contrasts: Contrasts, segment: int, graded: dict[Grade, Mask]) -> Grade | None:
    """Return the grade that nearly all the columns share, if there is one."""
    profile = contrasts.profiles[segment].round(9)
    if len(profile) > 1 and graded[Grade.MEDIUM].mean() >= OVERALL_SHARE:
        return Grade.MEDIUM
    if len(profile) <= NAMED_TRAITS or any(category is not None for category in contrasts.categories):
        return None
    for grade, own in ((Grade.HIGH, profile), (Grade.LOW, -profile)):
        holds = (own >= NOTABLE) & contrasts.agrees[segment] & ~graded[Grade.MEDIUM] | graded[grade]
        if holds.mean() >= OVERALL_SHARE and own.min() > -NOTABLE:
            return grade
    return None


def _span(contrasts: Contrasts, column: int, holds: Mask) -> tuple[int, ...]:
    """Return the run of periods around this column in which its grade holds. Other columns have none."""
    periods = contrasts.periods
    if column not in periods:
        return ()
    first = last = periods.index(column)
    while first > 0 and holds[periods[first - 1]]:
        first -= 1
    while last + 1 < len(periods) and holds[periods[last + 1]]:
        last += 1
    return tuple(periods[first : last + 1])


def _tell_apart(contrasts: Contrasts, names: list[list[Trait]], alike: list[int]) -> bool:
    """Mark the two segments at the ends of the widest difference among these. Return False if there is none."""
    shared, profiles = names[alike[0]], contrasts.profiles[alike]

    def means(column: int | None) -> Floats:
        return np.asarray(profiles.mean(axis=1) if column is None else profiles[:, column]).round(9)

    # A finer grade for what the name already says keeps it short, so it counts double.
    options = [(2 * np.ptp(means(each.column)), each.column) for each in shared if each.grade in _FINER]
    gaps = np.ptp(profiles, axis=0).round(9)
    if len(shared) < MOST_TRAITS and (new := _best(contrasts, gaps, gaps > 0, shared)) is not None:
        options.append((gaps[new], new))
    gap, column = max(options, key=lambda option: option[0], default=(0, None))
    if not gap:
        return False
    ends = alike[int(means(column).argmin())], alike[int(means(column).argmax())]
    if (old := next((each for each in shared if each.column == column), None)) is None:
        span = (column,) if column is not None and column in contrasts.periods else ()
        for segment, grade in zip(ends, (Grade.LOWER, Grade.HIGHER), strict=True):
            names[segment].append(Trait(column, grade, span))
        return True
    for segment, grade in zip(ends, _FINER[old.grade], strict=True):
        if len(alike) > 2 or grade not in (Grade.FAIRLY_HIGH, Grade.FAIRLY_LOW):
            names[segment] = [
                replace(each, grade=grade) if (each.span or each.column) == (old.span or old.column) else each
                for each in names[segment]
            ]
    return True


def _listed(contrasts: Contrasts, named: list[Trait], own: tuple[Trait, ...]) -> tuple[Trait, ...]:
    """Return the traits for a summary: those of the name, and then others while there is room."""
    listed = [trait for trait in named if trait.column is not None]
    for trait in own:
        pairs = ((trait.column, each.column) for each in listed)
        is_new = not any(one is None or other is None or contrasts.repeats(one, other) for one, other in pairs)
        if is_new and len(listed) < LISTED_TRAITS:
            listed.append(trait)
    return tuple(listed)
