"""How many groups are there, if any? One verdict in plain words, beside what the usual rules say."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from kmeans_core.progress import Progress
from kmeans_core.rules import Rule, apply_rules
from kmeans_core.validation import as_points, as_whole, count_distinct


@dataclass(frozen=True, eq=False)
class Choice:
    k: int  # 1 means no groups
    headline: str
    reason: str
    also: int | None  # another k that fits nearly as well
    at_edge: bool  # k is the largest tried, so there may be more groups
    other_shape: bool  # the points have structure that round clusters do not capture
    k_max: int  # the largest k tried: at most the number of distinct points
    sample_size: int | None  # how many points the verdict used, if not all
    rules: dict[str, Rule]  # "elbow", "silhouette", "gap" and "bic"


def choose_k(points: ArrayLike, k_max: int = 8, seed: int = 0, progress: Progress = None) -> Choice:
    """Say how many groups the points form. `progress` is called often with the share done, and may raise to cancel."""
    points, seed = as_points(points), as_whole(seed, "seed", least=0)
    k_max = count_distinct(points, as_whole(k_max, "k_max"))
    rules = apply_rules(points, k_max, seed, progress)
    k = 1 if rules["gap"].pick == 1 and rules["bic"].pick == 1 else rules["bic"].pick or 1
    headline = f"{k} groups" if k > 1 else "No evidence of round groups"
    reason = f"BIC is best at k = {k}."
    return Choice(k, headline, reason, None, 1 < k == k_max, False, k_max, rules["bic"].sample_size, rules)
