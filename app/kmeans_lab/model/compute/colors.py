"""Which color and shape each cluster gets. The model deals in slots; the theme says what a slot looks like."""

import numpy as np

from kmeans_core.support.arrays import Floats, Indices

UNLABELED = -1
BLANK_PIXEL = -2  # in an image, where there is no point
COLORS = 8  # slots past these reuse a color with another shape


def slots_by_position(centers: Floats) -> Indices:
    """Number the centers from left to right, so that one answer looks the same whichever start found it."""
    # A slanted direction, so that centers in one column do not depend on rounding.
    along = (centers - centers.min(axis=0)) @ (1 / np.pi) ** np.arange(centers.shape[1])
    slots: Indices = along.argsort(kind="stable").argsort()
    return slots


def matching_slots(labels: Indices, reference: Indices) -> Indices:
    """Slots for `labels` that reuse the slot in `reference` with which each cluster overlaps most."""
    count = max(labels.max(), reference.max()) + 1
    overlap = np.bincount(labels * count + reference, minlength=count * count).reshape(count, count)
    slots = np.empty(count, dtype=np.intp)
    for _ in range(count):
        label, slot = divmod(int(overlap.argmax()), count)
        slots[label] = slot
        overlap[label, :] = overlap[:, slot] = -1
    return slots


def color_of(slot: int) -> int:
    """The value of a data-slot attribute, which gives an element this slot's color."""
    return int(slot) % COLORS
