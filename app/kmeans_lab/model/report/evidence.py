"""What the verdict saw: the points along the line between neighboring clusters, and the curves of the rules."""

from collections.abc import Sequence

import numpy as np

import kmeans_core as km
from kmeans_core.choosing.conclusion import Outcome
from kmeans_core.choosing.suggestion import Basis
from kmeans_core.choosing.valleys import DRAWN, SHALLOW, STOPS, Border
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr, translatable, trn
from kmeans_lab.model.compute.colors import color_of
from kmeans_lab.model.report.elements import Node, element, section
from kmeans_lab.model.wording import amount

MOST_BORDERS, MOST_DOTS = 6, 240
WIDTH, HILL, STRIP = 240, 62, 30  # of one border's drawing
CURVE_WIDTH, CURVE_HEIGHT, MARGIN = 170, 84, 12

HOW_TO_READ = translatable(
    "Each picture looks along the line from one cluster’s center to a neighbor’s. The dots are their points, and the "
    "hill is how crowded they are. Real groups have a valley between them."
)


def valleys(verdict: km.Verdict, centers: Floats, slots: Sequence[int], numbered: bool = False) -> Node:
    """Each side has the color, and if `numbered` the number, of the nearest of these centers."""
    if not (borders := verdict.borders):
        return section(tr("There are too few points to look for valleys"), "")
    found = sum(each.is_valley for each in borders)
    title = trn(
        "A valley between {found} of {n:,} pair of neighbors",
        "A valley between {found} of {n:,} pairs of neighbors",
        len(borders),
        found=found,
    )
    if found in (0, len(borders)):
        title = tr("A valley between every two neighbors") if found else tr("No valley between any two neighbors")
    # Where there is no room for all, those on either side of the threshold say most.
    shown = sorted(borders, key=lambda each: abs(each.depth - each.needed))[:MOST_BORDERS]
    figures = []
    for border in sorted(shown, key=lambda each: -each.depth):
        nearest = ((border.ends[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1).tolist()
        figures.append(_border(border, [color_of(slots[at]) for at in nearest], nearest, numbered))
    notes = [tr(HOW_TO_READ)]
    if found and verdict.k == 1 and verdict.conclusion.outcome is not Outcome.OTHER_SHAPE:
        notes.append(tr("A valley is not enough: it must cut a round group off from all the rest."))
    if len(borders) > MOST_BORDERS:
        notes.append(tr("These are the {n} that were hardest to decide.", n=MOST_BORDERS))
    return section(title, " ".join(notes), element("div.valleys", *figures))


def curves(verdict: km.Verdict, k: int) -> Node:
    """The four rules, each with its own pick and with this k marked."""
    picks = sum(rule.pick == k for rule in verdict.rules.values())
    title = tr("None of the 4 usual rules picks k = {k}", k=k)
    if picks:
        title = trn("{n} of the 4 usual rules picks k = {k}", "{n} of the 4 usual rules pick k = {k}", picks, k=k)
    if k in verdict.conclusion.level and (highest := verdict.rules["silhouette"].pick) != k:
        title = tr("The silhouette is about as high at k = {k} as at its peak, k = {highest}", k=k, highest=highest)
    notes = [
        tr(
            "The band is at k = {k}, and a diamond at each rule’s pick. They often disagree on real tables. Only "
            "the silhouette and the WCSS (the sum of squared distances to the centers) count toward the suggestion.",
            k=k,
        )
    ]
    elbow = verdict.rules["elbow"].pick or k
    if verdict.conclusion.basis is Basis.BEND and verdict.suggested == k < elbow:
        title = tr("The WCSS has its knee at k = {k}, and its elbow at k = {elbow}", k=k, elbow=elbow)
        notes.append(
            tr("The knee is where the curve lies farthest below the line between its ends. The lower k is taken.")
        )
    return section(title, " ".join(notes), element("div.curves", *(_curve(rule, k) for rule in verdict.rules.values())))


def _border(border: Border, colors: list[int], labels: list[int], numbered: bool) -> Node:
    def across(places: Floats) -> Floats:
        return np.interp(places, DRAWN[[0, -1]], [0, WIDTH])

    xs, ys = across(DRAWN), HILL - border.density / border.density.max() * (HILL - 4)
    hill = "".join(f"L{x:.0f} {y:.1f}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True))
    shapes = [element("path.hill", d=f"M0 {HILL}{hill}L{WIDTH} {HILL}z")]
    inside = np.flatnonzero((DRAWN[0] <= border.places) & (border.places <= DRAWN[-1]))
    drawn = inside[km.sample_rows(len(inside), MOST_DOTS)]
    heights = HILL + 5 + np.arange(len(drawn)) * 0.618 % 1 * (STRIP - 10)
    for side, (color, middle) in enumerate(zip(colors, across(STOPS[[0, -1]]).tolist(), strict=True)):
        own = border.sides[drawn] == side
        dots = zip(across(border.places[drawn[own]]).tolist(), heights[own].tolist(), strict=True)
        shapes.append(element("path.spots", d="".join(f"M{x:.1f} {y:.1f}h0" for x, y in dots), data_slot=color))
        shapes.append(element("path.middle", d=f"M{middle:.0f} 0V{HILL}", data_slot=color))
        if numbered:
            shapes.append(element("text", str(labels[side] + 1), x=f"{middle + 4:.0f}", y=HILL - 4))
    finding, detail = _in_words(border)
    if labels[0] == labels[1]:
        detail += " " + tr("Both ends lie in one cluster.")
    drawing = element("svg", *shapes, viewBox=f"0 0 {WIDTH} {HILL + STRIP}", aria_hidden="true")
    caption = element("figcaption", element("b", finding), " ", element("small", detail))
    return element("figure" + ".valley" * border.is_valley, drawing, caption)


def _in_words(border: Border) -> tuple[str, str]:
    if border.fall <= 1 - SHALLOW:
        return tr("No valley"), tr("The points hardly thin out.")
    depth = tr("{depth:.1f} standard errors; {needed:.1f} needed.", depth=border.depth, needed=border.needed)
    if border.is_valley:
        return tr("A valley: {share:.0%} fewer points", share=border.fall), depth
    return tr("Could be chance: {share:.0%} fewer points", share=border.fall), depth


def _curve(rule: km.Rule, k: int) -> Node:
    ks = np.flatnonzero(np.isfinite(rule.curve)) + 1
    values, step = rule.curve[ks - 1], CURVE_WIDTH / len(rule.curve)
    heights = (values - values.min(initial=np.inf)) / (np.ptp(values) or 1) if len(ks) else values
    spots = dict(
        zip(ks.tolist(), (CURVE_HEIGHT - 2 * MARGIN - heights * (CURVE_HEIGHT - 3 * MARGIN)).tolist(), strict=True)
    )
    path = "L".join(f"{(at - 0.5) * step:.1f} {y:.1f}" for at, y in spots.items())
    shapes = [
        element("rect.band", x=f"{(k - 1) * step:.1f}", y=0, width=f"{step:.1f}", height=CURVE_HEIGHT),
        element("path.line", d=f"M{path}") if path else None,
        *(
            element("text", str(at), x=f"{(at - 0.5) * step:.1f}", y=CURVE_HEIGHT - 3)
            for at in range(1, len(rule.curve) + 1, 1 + len(rule.curve) // 11)
        ),
    ]
    if rule.pick in spots:
        shapes.append(
            element("path.pick", d=f"M{(rule.pick - 0.5) * step:.1f} {spots[rule.pick] - 5:.1f}l5 5l-5 5l-5 -5z")
        )
    words = "; ".join(f"k = {at}: {amount(value, 3)}" for at, value in zip(ks.tolist(), values.tolist(), strict=True))
    drawing = element(
        "svg", *shapes, viewBox=f"0 0 {CURVE_WIDTH} {CURVE_HEIGHT}", role="img", aria_label=words or tr("No values")
    )
    name = tr("{rule} picks {k}", rule=rule.name, k=rule.pick) if rule.pick else tr("{rule} picks no k", rule=rule.name)
    return element("figure", element("figcaption", element("b", name), " ", element("small", rule.measure)), drawing)
