"""The second plot, when it shows another method, and the controls under it."""

import math
from dataclasses import dataclass, field

import numpy as np

import kmeans_core as km
from kmeans_core.alternatives.density import NOISE
from kmeans_core.support.arrays import Indices, Mask
from kmeans_core.support.language import localized, series, tr, translatable, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.compute.colors import matching_slots
from kmeans_lab.model.compute.other_methods import MOST_MIXTURE_COLUMNS, Fits, noise_apart
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part, showing
from kmeans_lab.model.state.settings import MOST_K
from kmeans_lab.model.state.vocabulary import METHODS
from kmeans_lab.model.wording import amount, exactly, signed
from kmeans_lab.screens.methods import marks as drawn
from kmeans_lab.screens.plot.plane import frame, marks, paths, point_size

SURE = 0.9  # a point's probability under its likeliest Gaussian
LESSER_SIZE = 0.55
WIDEST_RADIUS = 3  # times the opening one
LINKAGES = {
    "single": translatable("Measures two clusters by their nearest pair of points."),
    "complete": translatable("Measures two clusters by their farthest pair of points."),
    "average": translatable("Measures two clusters by the mean over pairs of points."),
    "ward": translatable("Measures two clusters by the WCSS that joining adds."),
}


@dataclass(frozen=True)
class _Result:
    found: str
    lesser: Mask | bool = False  # the points that are drawn small
    layers: Scene = field(default_factory=dict)


@part(Turn.CONTROLS)
def method_controls(analysis: Analysis) -> Scene:
    shown = analysis.settings.beside if analysis.space.n else None
    return {"method.on": shown in METHODS} | {f"method.is_{name}": shown == name for name in METHODS}


@part(Turn.ANSWER, showing(beside=METHODS))
def method(analysis: Analysis) -> Scene:
    fits, space, view = Fits(analysis), analysis.space, analysis.projection
    spots, by_kmeans = view.spots[fits.rows], analysis.slots[analysis.run.labels[fits.rows]]
    if (labels := fits.labels) is None:
        slots = np.full(len(spots), NOISE)
        result = _Result(
            tr("It takes up to {most} columns; this table has {columns:,}.", most=MOST_MIXTURE_COLUMNS, columns=space.d)
        )
    else:
        palette = _palette(labels, by_kmeans)
        slots, result = palette[labels], _RESULTS[analysis.settings.beside](fits, palette)
    is_noise = (slots == NOISE) & (labels is not None)
    sizes = point_size(len(spots)) * np.where(result.lesser, LESSER_SIZE, np.ones(len(spots)))
    title, (ours, theirs) = tr(METHODS[analysis.settings.beside]), _scores(fits, by_kmeans, labels)
    return {
        **frame("method", view, view.extent),
        "method/points": marks(spots[~is_noise], slots[~is_noise]) | {"size": sizes[~is_noise]},
        "method/noise": marks(spots[is_noise], slots[is_noise]) | {"size": 0.8 * sizes[is_noise]},
        "method/ellipses": paths([], slots),
        "method/discs": drawn.discs(spots[:0], slots[:0], 1.0),
        **result.layers,
        "beside.main": "k-means",
        "beside.main_text": f"{_clusters(analysis.k)}\n{ours}",
        "beside.title": title,
        "method.text": f"{result.found}\n{theirs}",
        "method.label": tr("The same points by {method}: {result}", method=title, result=result.found),
        "method.sample": tr(
            "This method sees a random sample: {sampled:,} of the {rows:,} rows.", sampled=len(spots), rows=space.n
        )
        if len(spots) < space.n
        else "",
    }


def _clusters(k: int) -> str:
    return trn("{n:,} cluster", "{n:,} clusters", k)


def _scores(fits: Fits, by_kmeans: Indices, labels: Indices | None) -> tuple[str, str]:
    """The match of k-means and of the other method to the true groups or, without those, to each other."""
    ours, theirs = fits.match(by_kmeans), fits.match(labels)
    if ours is not None and theirs is not None:
        match = translatable("Match to true groups: {score}")
        return tr(match, score=signed(ours)), tr(match, score=signed(theirs))
    if labels is None:
        return "", ""
    score = signed(km.adjusted_rand(by_kmeans, noise_apart(labels)))
    return tr("No true groups to match"), tr("Match to k-means: {score}", score=score)


def _palette(labels: Indices, by_kmeans: Indices) -> Indices:
    """Each label's color slot, and last that of noise. The largest clusters take their colors from k-means."""
    sizes = np.bincount(labels[labels != NOISE], minlength=MOST_K)
    ranks = np.append((-sizes).argsort(kind="stable").argsort(), len(sizes))
    slots, leads = np.arange(MOST_K), ranks[labels] < MOST_K
    if leads.any():
        matched = matching_slots(ranks[labels[leads]], by_kmeans[leads])
        slots[: len(matched)] = matched
    return np.append(slots[ranks[:-1] % MOST_K], NOISE)


def _mixture(fits: Fits, palette: Indices) -> _Result:
    spots, probabilities = fits.analysis.projection.spots[fits.rows], fits.mixture.probabilities
    unsure = probabilities.max(axis=1) < SURE
    return _Result(
        # Translators: {unsure} is a number of points.
        trn("{n:,} Gaussian, {unsure:,} in doubt", "{n:,} Gaussians, {unsure:,} in doubt", fits.k, unsure=unsure.sum()),
        unsure,
        {"method/ellipses": drawn.ellipses(spots, probabilities, palette)},
    )


def _density(fits: Fits, palette: Indices) -> _Result:
    found, space, radius = fits.density, fits.analysis.space, fits.radius
    noise = found.labels == NOISE
    reaching = found.core & (space.d == 2)  # in any other view, what looks within reach need not be
    spots = fits.analysis.projection.spots[fits.rows[reaching]]
    power = math.floor(math.log10(fits.opening_radius)) - 1
    step = f"5e{power - 1}" if fits.opening_radius < 3 * 10.0 ** (power + 1) else f"1e{power}"
    return _Result(
        # Translators: {noise} is a number of points.
        trn("{n:,} cluster, {noise:,} as noise", "{n:,} clusters, {noise:,} as noise", found.k, noise=noise.sum()),
        ~found.core & ~noise,
        {
            "method/discs": drawn.discs(spots, palette[found.labels[reaching]], radius),
            "setting.radius": radius,
            "radius.text": exactly(radius),
            "radius.step": step,
            "radius.max": max(WIDEST_RADIUS * fits.opening_radius, radius),
            "method.has_discs": space.d == 2,
        },
    )


def _linkage(fits: Fits, palette: Indices) -> _Result:
    tree, name = fits.linkage, fits.analysis.settings.linkage
    scene = drawn.dendrogram(tree, palette[tree.labels])
    sizes = series(localized(f"{size:,}") for size in sorted(np.bincount(tree.labels), reverse=True))
    height = amount(scene["dendrogram/cut"]["y"][0], 2)
    cut = trn(
        "Cut at {height}, the tree gives {n:,} cluster",
        "Cut at {height}, the tree gives {n:,} clusters",
        tree.k,
        height=height,
    )
    words = {
        "dendrogram.title": cut,
        "dendrogram.text": tr("Dendrogram. {title}. Sizes: {sizes}.", title=cut, sizes=sizes),
        "linkage.means": tr(LINKAGES[name]),
    }
    return _Result(_clusters(tree.k), layers=scene | words)


_RESULTS = {"mixture": _mixture, "density": _density, "linkage": _linkage}
