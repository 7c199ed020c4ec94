"""Closing rows that are a statistic of the rows above them, such as their mean or their standard deviation."""

import math
import re

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.segments.inspecting.columns import measures
from kmeans_lab.model.segments.row_names import cells_at
from kmeans_presets.tables import Table

MOST_FOOTERS, MOST_CHECKED = 12, 8  # rows, and columns
FEWEST_ABOVE = 2
AGREEING = 2 / 3  # of a row's numbers; a footer may hold something else in a column or two
BY_CHANCE = 2e-4  # that ordinary rows would match as well; without a label, a footer must be less likely than this
MANY_ROWS = 2000
SUM, MEAN, DEVIATION = 1, 2, 3  # places among the statistics

_LABEL = re.compile(
    r"\b(totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt|average|avg|mean|median|std|stdev|sd|deviation"
    r"|var|variance|min|minimum|max|maximum|count|quartile)\b|(25|50|75)%|итого|合计|合計",
    re.I,
)


def footer_rows(table: Table, rows: Indices) -> list[int]:
    """The last of these rows that are statistics of the others. A label alone, such as Total, proves nothing."""
    columns = [numbers[rows] for numbers in list(measures(table).values())[:MOST_CHECKED]]
    if not columns or (len(rows) > MANY_ROWS and not _may_end_in_one(columns)):
        return []
    last: list[int] = rows[-MOST_FOOTERS:].tolist()
    labels = zip(*(cells_at(column, last) for column in table.columns[:MOST_CHECKED]), strict=True)
    is_labeled = [any(map(_LABEL.search, cells)) for cells in labels]
    for count in range(min(MOST_FOOTERS, len(rows) - FEWEST_ABOVE), 0, -1):
        above = [_present(column[:-count]) for column in columns]
        statistics = np.array([_statistics(values) for values in above])
        chances = []
        for back in range(1, count + 1):
            row = np.array([column[-back] for column in columns])
            if not is_labeled[-back] and _is_repeated(row, columns):
                break
            if (chance := _chance_of_match(row, statistics, above, is_labeled[-back])) is None:
                break
            chances.append(chance)
        # Each row must add evidence, or an ordinary row above a footer would be taken along.
        if len(chances) == count and math.prod(chances) < BY_CHANCE and max(chances) < 0.01:
            return last[-count:]
    return []


def _is_repeated(row: Floats, columns: list[Floats]) -> bool:
    return bool(np.all([column == value for column, value in zip(columns, row, strict=True)], axis=0).sum() > 1)


def _may_end_in_one(columns: list[Floats]) -> bool:
    """A quick look for a long table, whose statistics hardly depend on its last rows."""
    filled = [column for column in columns if not np.isnan(column[-1])]
    left = len(filled)  # that may still agree
    for column in filled:
        statistics = _statistics(_present(column[:-MOST_FOOTERS]))
        left -= not np.isclose(statistics, column[-1], 0.02, statistics[DEVIATION] / 50).any()
        if left < AGREEING * len(filled):
            return False
    return True


def _chance_of_match(row: Floats, statistics: Floats, above: list[Floats], is_labeled: bool) -> float | None:
    """The chance that an ordinary row would match a statistic as this one does. None if it matches none."""
    slack = np.array([_rounding(value) for value in row.tolist()])
    matches = np.abs(statistics - row[:, None]) <= slack[:, None]
    if is_labeled:  # it may hold the sum of one column and the mean of another
        matches[:, SUM] |= matches[:, MEAN]
    agreeing = matches[:, matches.sum(axis=0).argmax()]
    if agreeing.sum() < max(1, AGREEING * np.count_nonzero(~np.isnan(row))):
        return None
    if is_labeled:
        return 0.0
    shares = sorted(_share_near(above[at], row[at], slack[at]) for at in agreeing.nonzero()[0])
    # Columns go together, so only the three rarest values count. Each column that disagrees was a try of its own.
    return float(math.prod(shares[:3]) * 10 ** np.count_nonzero(~agreeing & ~np.isnan(row)))


def _share_near(values: Floats, value: float, slack: float) -> float:
    """About what share of ordinary rows would have this value."""
    seen = (np.count_nonzero(np.abs(values - value) <= slack) + 1) / len(values)
    return float(max(seen, min(1, 2 * slack / (np.ptp(values) or 1))))


def _statistics(values: Floats) -> Floats:
    if len(values) < FEWEST_ABOVE:
        return np.full(12, np.nan)
    with np.errstate(over="ignore", invalid="ignore"):
        variances = values.var() * np.array([len(values) / (len(values) - 1), 1])
    ordered, (shares, places) = np.sort(values), np.modf(np.linspace(0, len(values) - 1, 5))
    below, above = (ordered.take(places.astype(np.intp) + step, mode="clip") for step in (0, 1))
    quartiles = below + shares * (above - below)  # as np.quantile has them, in a fraction of its time
    return np.array([len(values), values.sum(), values.mean(), *np.sqrt(variances), *variances, *quartiles])


def _rounding(value: float) -> float:
    """Half of the number's last digit."""
    decimals = next((at for at in range(10) if round(value, at) == value), 10)
    return 0.5001 * 10.0**-decimals + 1e-9 * abs(value)


def _present(values: Floats) -> Floats:
    return values[~np.isnan(values)]
