"""The rows and their centers as a still picture, for where there is no Bokeh."""

from collections.abc import Iterator, Sequence

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr, translatable
from kmeans_lab.model.compute.colors import color_of, slots_by_position
from kmeans_lab.model.compute.projection import component_titles
from kmeans_lab.model.report.elements import Node, element
from kmeans_lab.model.segments import Preparation
from kmeans_lab.model.wording import amount, shortened

MOST_DOTS, MOST_NAMED = 3000, 60
WIDTH, HEIGHT, MARGIN = 680, 400, 22
LETTER, LINE = 5.8, 11  # the room that a row's name takes
_AXIS, _LOG_AXIS = translatable("{column}: {low} to {high}"), translatable("{column}: {low} to {high}, log scale")
# One outline for each color, around the current position, so that the picture also reads in gray.
_SHAPES = (
    "m-{r} 0a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0 -{d} 0",
    "m-{r} -{r}h{d}v{d}h-{d}z",
    "m0 -{r}l{r} {d}h-{d}z",
    "m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z",
    "m0 {r}l{r} -{d}h-{d}z",
)


class Plane:
    """Two columns as they are, or the principal components of more."""

    def __init__(self, preparation: Preparation, points: Floats, components: km.Components | None = None) -> None:
        self._features, self._preparation = preparation.features, preparation
        self._components = (components or km.principal_components(points)) if points.shape[1] > 2 else None

    def flatten(self, positions: Floats, spread: bool = False) -> Floats:
        if self._components:
            return self._components.project(positions)
        if positions.shape[1] == 2:
            return positions
        return np.column_stack([positions, (np.arange(len(positions)) * 0.618 % 1 - 0.5) * spread])

    def titles(self, low: Floats, high: Floats) -> list[str]:
        if self._components:
            return component_titles(self._components)
        ends = self._preparation.original(np.array([low, high])[:, : len(self._features)]).T.tolist()
        titles = [
            tr(_LOG_AXIS if log else _AXIS, column=shortened(each.name, 32), low=amount(least, 3), high=amount(most, 3))
            for each, log, (least, most) in zip(self._features, self._preparation.log_scales, ends, strict=True)
        ]
        return [*titles, tr("spread out to be seen")][:2]


def still_plot(plane: Plane, points: Floats, labels: Indices, centers: Floats, names: Sequence[str] = ()) -> Node:
    """A point whose label is −1 is drawn as a cross."""
    spots, middles = plane.flatten(points, spread=True), plane.flatten(centers)
    across, up = plane.titles(spots.min(axis=0), spots.max(axis=0))
    low, size = np.vstack([spots, middles]).min(axis=0), np.ptp(np.vstack([spots, middles]), axis=0)
    room = np.array([WIDTH, HEIGHT]) - 3 * MARGIN
    scales = room / np.where(size > 0, size, 1)
    if points.shape[1] > 1 and scales.max() < 4 * scales.min():
        scales[:] = scales.min()

    def pixels(flat: Floats) -> Floats:
        offsets: Floats = (flat - low - size / 2) * scales * [1, -1] + [(WIDTH + MARGIN) / 2, (HEIGHT - MARGIN) / 2]
        return offsets.round(1)

    spots, middles, radius = pixels(spots), pixels(middles), round(float(np.clip(14 / len(spots) ** 0.3, 1.4, 4)), 1)
    slots, marks = slots_by_position(centers).tolist(), []
    for label, slot in enumerate(slots):
        shape = _SHAPES[slot % len(_SHAPES)].format(r=radius, d=2 * radius)
        marks.append(element("path.dots", d=_stamped(spots[labels == label], shape), data_slot=color_of(slot)))
    marks.append(element("path.crosses", d=_stamped(spots[labels < 0], "m-3.5 -3.5l7 7m0 -7l-7 7")))
    for number, ((x, y), slot) in enumerate(zip(middles.tolist(), slots, strict=True), 1):
        marks.append(element("circle.center", cx=x, cy=y, r=10, data_slot=color_of(slot)))
        marks.append(element("text.number", str(number), x=x, y=y + 4))
    return element(
        "svg.still",
        element("rect.frame", x=MARGIN, y=1, width=WIDTH - MARGIN - 1, height=HEIGHT - MARGIN - 1),
        element("text.axis", across, x=(WIDTH + MARGIN) / 2, y=HEIGHT - 5),
        element("text.axis", up, transform=f"translate(13 {(HEIGHT - MARGIN) / 2}) rotate(-90)"),
        *marks,
        *_labels(spots, middles, names),
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="img",
        aria_label=tr("Scatter plot of the rows by segment. Across: {across}. Up: {up}.", across=across, up=up),
    )


def _stamped(spots: Floats, shape: str) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in spots.tolist())


def _labels(spots: Floats, centers: Floats, names: Sequence[str]) -> Iterator[Node]:
    """Each name goes on the first side of its point that is free, or is left out."""
    taken = [(x - reach, y - reach, x + reach, y + reach) for own, reach in ((spots, 3), (centers, 11)) for x, y in own]
    for (x, y), name in zip(spots.tolist(), (shortened(name, 20) for name in names), strict=False):
        width = LETTER * len(name)
        for left, top in ((x + 6, y - 5), (x - 6 - width, y - 5), (x - width / 2, y - 16), (x - width / 2, y + 5)):
            right, bottom = left + width, top + LINE
            is_free = not any(left < c and a < right and top < d and b < bottom for a, b, c, d in taken)
            if name and is_free and left > MARGIN and right < WIDTH:
                taken.append((left, top, right, bottom))
                yield element("text.name", name, x=f"{left + width / 2:.1f}", y=f"{bottom - 2.5:.1f}")
                break
