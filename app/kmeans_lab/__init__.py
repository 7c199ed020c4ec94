"""See, teach and question k-means. In a notebook or a Panel app, `lab(points)` shows the lab."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_lab.publish.notebook.component import LabComponent


def lab(points: object = None, *, lang: str = "en", **settings: object) -> "LabComponent":
    """The lab on an (n, d) array or a data frame, or on the built-in sets. `settings` are those of a link: `k=4`.

    It is a Panel component with a Parameter for each setting, and `result`, the Run on show.
    """
    from kmeans_lab.publish.notebook.component import LabComponent  # Panel takes over a second to import

    return LabComponent(points, lang=lang, **settings)
