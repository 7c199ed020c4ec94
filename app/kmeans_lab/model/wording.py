"""Numbers and names as the page writes them."""

import math

from kmeans_core.support.language import localized, tr, translatable
from kmeans_presets.tables.wording import count, shortened

__all__ = ["amount", "coordinate", "count", "exactly", "percent", "position", "seeding_name", "shortened", "signed"]

SEEDING_NAMES = {
    "random": translatable("Random"),
    "greedy-k-means++": translatable("Greedy k-means++"),
    "farthest": translatable("Farthest point"),
}


def seeding_name(seeding: str) -> str:
    return tr(SEEDING_NAMES.get(seeding, seeding))


def amount(value: float, digits: int = 5) -> str:
    """A measured number, such as a WCSS, to about `digits` significant digits."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e12:
        return localized(f"{value:.{digits - 1}e}")
    return localized(f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}")


def exactly(value: float) -> str:
    """A typed number, with every digit that it has and no more."""
    return localized(repr(value).removesuffix(".0"))


def coordinate(value: float, decimals: int) -> str:
    return localized(f"{round(value, decimals) + 0.0:,.{max(0, decimals)}f}").replace("-", "−")


def position(x: str, y: str) -> str:
    # Translators: a point's coordinates. With a decimal comma, put a semicolon between them.
    return tr("({x}, {y})", x=x, y=y)


def signed(value: float) -> str:
    """An index between −1 and 1."""
    return localized(f"{round(value, 2) + 0.0:.2f}").replace("-", "−")


def percent(share: float) -> str:
    if math.isinf(share):
        return "∞"
    if 0 < share < 0.001:
        return localized("<0.1%")
    return localized(f"{share:,.0%}" if share == 0 or share >= 10 else f"{share:.1%}")
