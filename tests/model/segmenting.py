"""Segmentations made without a page."""

from kmeans_lab.model import segments as sg


def segmented(table, k, **wishes):
    selection = sg.select(table, None, sg.Wishes(**wishes))
    return sg.Segmentation.of(selection, sg.cluster(selection, k).as_found)


def saved_of(found):
    return sg.read_saved(sg.write_saved(sg.to_saved(found)))
