"""How each segment differs from each other one, column by column. Traits are chosen from these numbers."""

import re
from dataclasses import dataclass, field

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask
from kmeans_core.support.lazy import cached_property

NOISE = 0.05  # a variance added to every comparison, so that a tiny gap between two constant segments counts little
FEWEST_TO_CORRELATE = 10  # rows, beyond one for each segment
# Two columns say one thing from this correlation up, if the words of one heading are all in the other, if the headings
# share a word, or if they share none.
SAME_IF_CONTAINED, SAME_IF_RELATED, SAME_ANYWAY = 0.4, 0.7, 0.9
SAME_WITHIN = 0.7  # the last kind must also have this correlation inside the segments
_PERIOD = re.compile(r"(19|20)\d\d([-/ ]?Q?\d\d?){0,2}")


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Tables of figures have a row for each segment and a column for each of the dataset's columns."""

    columns: tuple[str, ...]
    categories: tuple[str | None, ...]  # for a column that marks one value of a category, that category
    is_flag: Mask  # whether a column says only yes or no, as 1 or 0; all that mark a category's value do
    points: Floats  # on the scale that was clustered
    members: Indices  # each point's segment, with no number unused
    centers: Floats  # the points' means
    deviations: Floats  # and their standard deviations, with infinity for a constant column
    profiles: Floats  # the segments' means on that scale, in standard deviations from the overall mean
    agrees: Mask  # whether the mean in original units lies on the same side of the overall mean
    nonzero: Floats  # the share of rows that are not 0; 1 throughout a column whose lowest value is not 0
    _repeats: dict[tuple[int, int], bool] = field(default_factory=dict)

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.members)

    @cached_property
    def order(self) -> list[int]:
        """The columns by heading, with numbers in numeric order. It settles ties, which the file's order must not."""

        def key(column: int) -> tuple[list[str], str]:
            heading = self.columns[column]
            return [part.zfill(20) if part.isdecimal() else part for part in self.words[column]], heading

        return sorted(range(len(self.columns)), key=key)

    @cached_property
    def ranks(self) -> Indices:
        """Each column's place in `order`."""
        return np.argsort(self.order)

    @cached_property
    def words(self) -> list[list[str]]:
        """The words of each heading, in lower case."""
        spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading) for heading in self.columns)
        return [re.findall(r"[^\W_]+", heading.casefold()) for heading in spaced]

    @cached_property
    def periods(self) -> list[int]:
        """The columns that are headed by a year, quarter, month or day, in order of time."""
        return [column for column in self.order if _PERIOD.fullmatch(self.columns[column].replace("_", " "))]

    def separations(self, segment: int) -> Floats:
        """Return how far this segment lies above each one, from −1 (wholly below) through 0 (alike) to 1.

        It is about P(above) − P(below) for one row drawn from each, if both are normally distributed.
        """
        spreads = np.sqrt(self._variances[segment] + self._variances + NOISE)
        return np.asarray(np.tanh(0.85 * (self.profiles[segment] - self.profiles) / spreads))

    def repeats(self, one: int, other: int) -> bool:
        """Return whether two columns say the same thing, so that a name needs only one of them."""
        pair = min(one, other), max(one, other)
        if pair not in self._repeats:
            self._repeats[pair] = one == other or self._say_the_same(*pair)
        return self._repeats[pair]

    def _say_the_same(self, one: int, other: int) -> bool:
        if self.categories[one] is not None and self.categories[one] == self.categories[other]:
            return True
        if len(self.members) - len(self.sizes) < FEWEST_TO_CORRELATE:
            return False
        first, second = self._standardized(one), self._standardized(other)
        correlation = round(abs(float(first @ second)) / (len(first) - 1), 9)
        own, others = set(self.words[one]), set(self.words[other])
        if own <= others or others <= own:
            return bool(correlation >= SAME_IF_CONTAINED)
        if any(len(word) > 2 and word.isalpha() for word in own & others):  # not a unit, such as mm
            return bool(correlation >= SAME_IF_RELATED)
        if correlation < SAME_ANYWAY:
            return False
        # Groups that lie far apart correlate any two columns. Repeats also go together inside each segment.
        first, second = first - self.profiles[self.members, one], second - self.profiles[self.members, other]
        return bool(abs(first @ second) >= SAME_WITHIN * np.sqrt((first @ first) * (second @ second)))

    def _standardized(self, column: int) -> Floats:
        offsets: Floats = self.points[:, column] - self.centers[column]
        offsets /= self.deviations[column]
        return offsets

    @cached_property
    def _variances(self) -> Floats:
        squares = [np.bincount(self.members, self._standardized(at) ** 2) for at in range(len(self.columns))]
        return np.asarray((np.array(squares) / self.sizes).T - self.profiles**2).clip(0)
