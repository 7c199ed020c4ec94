"""See, teach and question k-means. In a notebook, `lab(points)` shows the lab."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_lab.publish.notebook import NotebookLab


def lab(points: object = None, **settings: object) -> "NotebookLab":
    """The lab on an (n, d) array or a data frame, or on the built-in sets. `settings` are those of a link: `k=4`."""
    from kmeans_lab.publish.notebook import notebook_lab  # Panel takes over a second to import

    return notebook_lab(points, settings)
