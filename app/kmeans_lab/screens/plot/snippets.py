"""Python and R code that repeats the current run from its starting centers."""

import textwrap

import numpy as np

from kmeans_core.iteration import MAX_ITERATIONS
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import ENGLISH, speaking
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.compute.timeline import depends_on_convention
from kmeans_lab.model.segments import Preparation
from kmeans_lab.model.segments.preparing.steps.categories import CATEGORY
from kmeans_lab.model.segments.preparing.steps.logs import LOGGED, LogScale
from kmeans_lab.model.segments.preparing.steps.places import MAP_SCALE
from kmeans_lab.model.wording import amount

CSV_NAME = "k-means-points.csv"
MOST_NUMBERS = 1000  # a larger set is read from the CSV download

_OWN_RULES = "# This run meets a tie or an empty cluster, which libraries settle in different ways."
_PYTHON_LOGS = "{x} = np.log(np.maximum({x}, {number}))", "{x} = np.sign({x}) * np.log1p(abs({x}) / {number})"
_R_LOGS = "{x} <- log(pmax({x}, {number}))", "{x} <- sign({x}) * log1p(abs({x}) / {number})"
_R_LOOP = """\
gaps <- function(center) colSums((t(points) - center)^2)
labels <- NULL
repeat {
  distances <- matrix(apply(centers, 1, gaps), nrow(points))
  nearest <- max.col(distances <= apply(distances, 1, min) * (1 + 1e-12), "first")
  if (identical(nearest, labels)) break
  labels <- nearest
  for (j in unique(labels)) centers[j, ] <- colMeans(points[labels == j, , drop = FALSE])
  errors <- rowSums((points - centers[labels, , drop = FALSE])^2)
  for (j in setdiff(seq_len(nrow(centers)), labels)) {
    centers[j, ] <- points[which.max(errors >= max(errors) * (1 - 1e-12)), ]
    errors <- pmin(errors, gaps(centers[j, ]))
  }
}
wcss <- sum((points - centers[labels, , drop = FALSE])^2)"""


def python_snippet(analysis: Analysis) -> str:
    space, run, d = analysis.space, analysis.run, analysis.space.points.shape[1]
    plain = _is_reproducible(analysis)
    lines = ["import numpy as np", "from sklearn.cluster import KMeans" if plain else "import kmeans_core", ""]
    if space.points.size <= MOST_NUMBERS:
        lines.append(f"points = np.array([\n{_numbers(space.data.points)}\n]).reshape(-1, {d})")
    else:
        lines.append("# Download the points as CSV first.")
        options = f'delimiter=",", skiprows=1, usecols=range({d}), ndmin=2, encoding="utf-8"'
        lines.append(f'points = np.loadtxt("{CSV_NAME}", {options})')
    if space.preparation and _does_more(space):
        logs, center, scale = _steps(space.preparation)
        lines += [_logged(_PYTHON_LOGS, f"points[:, {at}]", log) for at, log in logs]
        lines.append(f"points = (points - [\n{center}\n]) / [\n{scale}\n]")
    elif space.scaled:
        standard = "(points - points.mean(axis=0)) / points.std(axis=0, ddof=1)"
        lines.append(f"points = {standard if plain else 'kmeans_core.standardize(points)'}")
    lines += [f"centers = np.array([\n{_numbers(run.start)}\n]).reshape(-1, {d})", ""]
    if plain:
        lines.append(
            f"run = KMeans({analysis.k}, init=centers, n_init=1, tol=0, max_iter={MAX_ITERATIONS}).fit(points)"
        )
    else:
        lines += [_OWN_RULES, "run = kmeans_core.lloyd(points, centers)"]
    return "\n".join([*lines, f"print(run.{'inertia_' if plain else 'wcss'})  {_expected(run.wcss)}", ""])


def r_snippet(analysis: Analysis) -> str:
    space, run, d = analysis.space, analysis.run, analysis.space.points.shape[1]
    if space.points.size <= MOST_NUMBERS:
        lines = [f"points <- matrix(c(\n{_numbers(space.data.points)}\n), ncol = {d}, byrow = TRUE)"]
    else:
        lines = ["# Download the points as CSV first.", f'points <- as.matrix(read.csv("{CSV_NAME}")[1:{d}])']
    if space.preparation and _does_more(space):
        logs, center, scale = _steps(space.preparation)
        lines += [_logged(_R_LOGS, f"points[, {at + 1}]", log) for at, log in logs]
        lines.append(f"points <- scale(points, c(\n{center}\n), c(\n{scale}\n))")
    elif space.scaled:
        lines.append("points <- scale(points)")
        if _has_constant_column(analysis):
            lines.append(f"points[, c({', '.join(map(str, 1 + np.flatnonzero(~space.points.any(axis=0))))})] <- 0")
    lines += [f"centers <- matrix(c(\n{_numbers(run.start)}\n), ncol = {d}, byrow = TRUE)", ""]
    if _is_reproducible(analysis) and run.start.size > 1:  # R reads a single number as k
        lines.append("# R uses Hartigan-Wong unless told otherwise.")
        lines.append(f'wcss <- kmeans(points, centers, iter.max = {MAX_ITERATIONS}, algorithm = "Lloyd")$tot.withinss')
    else:
        lines += [_OWN_RULES, _R_LOOP]
    return "\n".join([*lines, f"print(wcss, digits = 12)  {_expected(run.wcss)}", ""])


def _expected(wcss: float) -> str:
    """Return a comment with the number that the code prints, which has a decimal point in every language."""
    with speaking(ENGLISH):
        return f"# WCSS {amount(wcss)}"


def _does_more(space: Space) -> bool:
    """Whether the points are more than each column standardized."""
    return bool(space.selection and any(map(space.selection.found, (LOGGED, CATEGORY, MAP_SCALE))))


def _steps(preparation: Preparation) -> tuple[list[tuple[int, LogScale]], str, str]:
    """The place and scale of each column on a log scale, and then the centers and the scales, as text."""
    center, scale = np.array(preparation.scales).T
    return [(at, log) for at, log in enumerate(preparation.log_scales) if log], _numbers(center), _numbers(scale)


def _logged(templates: tuple[str, str], column: str, log: LogScale) -> str:
    return templates[log.floor is None].format(x=column, number=repr(log.floor or log.knee))


def _is_reproducible(analysis: Analysis) -> bool:
    """Return whether any correct k-means repeats this run, because no step depends on a convention."""
    return not (
        _has_constant_column(analysis) or depends_on_convention(analysis.space, analysis.run, analysis.progress)
    )


def _has_constant_column(analysis: Analysis) -> bool:
    return analysis.space.scaled and not analysis.space.points.any(axis=0).all()


def _numbers(values: Floats) -> str:
    text = ", ".join(map(repr, values.ravel().tolist()))
    return textwrap.fill(text, 88, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)
