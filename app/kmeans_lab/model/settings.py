"""Everything that the visitor has chosen, in one frozen value. This table is also the link format."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from kmeans_core import SEEDINGS
from kmeans_lab.model.drawing import BLANK, DRAWING, Drawing
from kmeans_lab.model.options import FLAG, Option, Spot, choice, several, spots, whole
from kmeans_presets.catalog import CATALOG, DEFAULT_SIZE, FEWEST_POINTS, MOST_POINTS

STARTS = 24
K_MAX_RANGE = (3, 20)
DRAWN = "drawn"  # the point set that the visitor edits

VIEWS = {"explore": "Explore", "choose": "Choose k"}
PANELS = {"overview": "Overview", "answers": "Answers", "restarts": "Seedings and restarts"}
TABS = {"rules": "Four rules", "scoreboard": "Scoreboard", "study": "Seeding study"}
TOOLS = {"centers": "Centers", "add": "Add", "brush": "Brush", "move": "Move", "erase": "Erase"}
# What `hide=` can remove; each is a data-piece of the page.
PIECES = (
    *("header", "scenarios", "set", "k", "start", "seeding", "more"),
    *("steer", "layers", "save", "steps", "readout", "fix", "panels", "spread", "elbow"),
    *("verdict", "rules", "silhouettes"),
)


def _setting(default: Any, option: Option, *, frame: bool = False) -> Any:
    """A `frame` setting says where the lab is shown, so a reset or a scenario leaves it alone."""
    return field(default=default, metadata={"option": option, "frame": frame})


@dataclass(frozen=True)
class Settings:
    view: str = _setting("explore", choice(VIEWS), frame=True)

    set: str = _setting("blobs", choice([*CATALOG, DRAWN]))
    n: int = _setting(DEFAULT_SIZE, whole(FEWEST_POINTS, MOST_POINTS))
    sample: int = _setting(1, whole(1, 10**9))
    scale: bool | None = _setting(None, FLAG)  # None: standardize if the set has unlike units
    outlier: tuple[Spot, ...] = _setting((), spots(most=1))

    k: int = _setting(3, whole(1, K_MAX_RANGE[1]))
    kmax: int = _setting(8, whole(*K_MAX_RANGE))
    start: int = _setting(1, whole(1, STARTS))
    seeding: str = _setting("random", choice(SEEDINGS))
    centers: tuple[Spot, ...] = _setting((), spots(most=K_MAX_RANGE[1]))  # placed by hand, in place of the seeding's
    fix: bool = _setting(False, FLAG)
    step: int | None = _setting(None, whole(0, 10**6))  # None: the end

    territories: bool = _setting(True, FLAG)
    trails: bool = _setting(True, FLAG)
    lines: bool = _setting(False, FLAG)
    unlabeled: bool = _setting(False, FLAG)
    beside: str = _setting("none", choice(["none", "truth", "scaling"]))
    panel: str = _setting("overview", choice(PANELS))
    tab: str = _setting("rules", choice(TABS))
    tool: str = _setting("none", choice(["none", *TOOLS]))

    embed: bool = _setting(False, FLAG, frame=True)
    hide: tuple[str, ...] = _setting((), several(PIECES), frame=True)

    points: Drawing = _setting(BLANK, DRAWING)  # noqa: RUF009 (last, since it is by far the longest part of a link)

    def changed(self, **changes: Any) -> "Settings":
        """These settings after a change. What depended on a changed setting goes back to its default."""
        implied = {name: getattr(DEFAULTS, name) for cause in changes for name in _OUTDATES.get(cause, ())}
        if "k" not in changes and changes.get("kmax", self.k) < self.k:
            return self.changed(k=changes["kmax"], **changes)
        if changes.get("set") == DRAWN and changes.get("points", self.points) is BLANK:
            implied["tool"] = "brush"
        result = replace(self, **(implied | changes))
        k = len(result.centers) or result.k
        return replace(result, k=k, kmax=max(result.kmax, k))

    def frame(self) -> "Settings":
        """The defaults, in the same view and frame."""
        return Settings(**{each.name: getattr(self, each.name) for each in fields(self) if each.metadata["frame"]})


DEFAULTS = Settings()
OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Settings)}

_RUN = ("fix", "step")
_OUTDATES: dict[str, tuple[str, ...]] = {
    "set": ("sample", "scale", "outlier", "centers", *_RUN),
    **dict.fromkeys(("scale", "k", "start", "seeding"), ("centers", *_RUN)),
    **dict.fromkeys(("n", "sample", "outlier", "points", "centers"), _RUN),
    "view": ("tool", "step", "beside", "unlabeled"),
    "fix": ("step",),
    "step": ("unlabeled",),
}
